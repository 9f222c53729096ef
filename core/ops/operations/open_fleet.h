#pragma once

#include "ops/settings/resolve_fleet.h"

namespace unread::ops {

/// How the programs open a fleet: as resolveFleet() does, and its journal, history and rules follow it to its id.
/// After a move it has the old fleet's history and rules too.
[[nodiscard]] std::shared_ptr<Fleet> openFleet(const FleetSpec& given);

} // namespace unread::ops
