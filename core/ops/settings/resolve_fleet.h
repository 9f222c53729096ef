#pragma once

#include "ops/fleet/fleet.h"

namespace unread::ops {

/// Moves what this machine has filed under a fleet's addresses to its id.
using Refile = std::function<void(const FleetResolution&, const FleetSpec&)>;

/// Gives the fleet with the settings that its servers add to `given`. Servers that do not answer add nothing, and it
/// throws only for a spec that is not valid. With `refile`, this machine also remembers the fleet's record.
[[nodiscard]] std::shared_ptr<Fleet> resolveFleet(const FleetSpec& given, const Refile& refile = {});

/// The latest copy that this machine has seen of the record of the fleet with that FleetSpec::identity().
[[nodiscard]] std::optional<FleetRecord> rememberedRecord(const std::string& identity);
/// Keeps it, unless this machine has a later one. A home folder that cannot be written is no failure.
void rememberRecord(const FleetSpec& given, FleetRecord record);

/// The spec with the id that the fleet had when it was last opened here. Asks no server.
[[nodiscard]] FleetSpec withRememberedId(FleetSpec given);

} // namespace unread::ops
