#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/lists/census/census.h"

namespace unread::ops {

/// What the jobs that keep every badge could free on one instance, by a census.
struct FreeableMemory {
    std::int64_t byCleanup = 0;
    std::map<Scheme, std::int64_t> byMigration{};
    InstanceCensus instance{};
    bool fromEveryList = true;
    bool onlyByMove = false; ///< The lists are in a shape.

    /// Gives a concern that needs room the job that would free the most, or none if none would free anything.
    [[nodiscard]] Concern appliedTo(Concern concern) const;
};

/// Empty if the census did not reach that instance.
[[nodiscard]] std::optional<FreeableMemory> findFreeableMemory(const Census& census, const Keyspace& keyspace,
                                                               const std::string& instance);

} // namespace unread::ops
