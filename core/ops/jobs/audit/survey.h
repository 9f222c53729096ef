#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/audit/judge.h"

namespace unread::ops {

/// What a first look has shown of a list.
struct Glance {
    Scheme scheme = Scheme::Set;
    std::int64_t count = 0; ///< -1 if a fault hides it.
    std::int64_t fingerprintSum = 0;
    Timestamp lastMessage{}; ///< At the earliest.
};

/// An audit's first look at Redis.
struct Survey {
    Spill<Glance> lists{}; ///< Those that have a badge. One may be in it twice, and then the later record counts.
    std::int64_t changedSinceExport = 0;
    std::int64_t changedSinceNewestRow = 0;
    bool hasUntimed = false;
    std::vector<Error> failures{};
};

/// Looks up those users, or with none named scans the fleet.
[[nodiscard]] std::unique_ptr<Survey> surveyLists(Fleet& fleet, const JobSpec& spec, std::span<const std::string> users,
                                                  const ExportFacts* exported, JobControl& control);

} // namespace unread::ops
