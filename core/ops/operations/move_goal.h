#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job.h"

#include <stop_token>

namespace unread::ops {

/// What an operator wants a fleet to become.
struct MoveGoal {
    FleetSpec servers{};            ///< Only its `[servers]` and their passwords matter.
    std::optional<Scheme> scheme{}; ///< Empty to keep the fleet's.
    bool ourKeys = false;           ///< In place of the service's key names. Its own code's always give way.
};

/// One primary of the new fleet.
struct ServerFit {
    MemoryChange memory{};                  ///< `after` is what it holds while both fleets are written.
    std::optional<std::int64_t> atTheEnd{}; ///< Once the old keys are dropped.
    bool inOldFleet = false;
};

struct GoalPreview {
    FleetSpec spec{}; ///< Of the new fleet.
    /// Set if only the scheme changes. That needs no move.
    std::optional<JobSpec> migration{};
    std::vector<Phrase> changes{};
    std::vector<Phrase> warnings{};
    std::vector<ServerFit> servers{};
    std::int64_t bytesNow = 0;  ///< Of the lists, from a sample.
    std::int64_t bytesThen = 0; ///< By the planner's model.
};

/// Tests the new servers and estimates what they would hold. Writes nothing. Throws if the goal cannot be reached.
[[nodiscard]] GoalPreview previewGoal(Fleet& fleet, const MoveGoal& goal, const std::stop_token& stop = {});

} // namespace unread::ops
