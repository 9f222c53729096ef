#pragma once

#include "ops/settings/fleet_check.h"

namespace unread::ops {

/// What publishing a fleet's settings on its servers would do, or did.
struct Publication {
    FleetRecord record{};
    bool first = true; ///< The fleet has not been published before.
    bool applied = false;
    std::map<Setting, SettingOrigin> origins{};
    std::vector<Phrase> changes{}; ///< Each setting that changes, and what that does to stored lists.
    FleetCheck check{};            ///< Those of its mismatches that refuse a write refuse this too.
};

/// Changes nothing. Throws if no server answers.
[[nodiscard]] Publication previewPublication(Fleet& fleet);

/// Writes the record to every shard. Throws ReadOnly, Mismatch, or the failure of a shard.
Publication publishFleet(Fleet& fleet);

} // namespace unread::ops
