#pragma once

#include "ops/fleet/fleet.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

/// The settings in which `theirs` contradicts `ours`. One that either leaves open does not.
[[nodiscard]] std::vector<Setting> differences(const SharedSettings& ours, const SharedSettings& theirs);

/// The settings in which a live writer contradicts the fleet's. Writers may differ in those that change no badge.
[[nodiscard]] std::vector<Setting> differences(const Config& config, const Announcement& writer);

/// How the fleet's record and its writers contradict the fleet as it is open. `ignored` is not compared.
[[nodiscard]] std::vector<Mismatch> findServerMismatches(Fleet& fleet, const FleetFacts& facts,
                                                         std::optional<Setting> ignored = {});

} // namespace unread::ops
