#pragma once

#include "ops/fleet/fleet.h"

namespace unread::ops {

/// Opens a fleet with the settings that its servers add to `given`. What this machine has filed under its addresses
/// moves to its id. Servers that do not answer add nothing, and it throws only for a spec that is not valid.
[[nodiscard]] std::shared_ptr<Fleet> openFleet(const FleetSpec& given);

/// The spec with the id that the fleet had when it was last opened here. Asks no server.
[[nodiscard]] FleetSpec withRememberedId(FleetSpec given);

} // namespace unread::ops
