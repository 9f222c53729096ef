#pragma once

#include "ops/jobs/contract/job_context.h"

namespace unread::ops {

/// What a job will do on one instance, in the terms that its time and the servers' memory depend on.
struct PlannedWork {
    std::int64_t items = 0;
    std::int64_t smallSets = 0; ///< Of the items: those that go the short way.
    std::int64_t smallSetMembers = 0;
    std::int64_t editedLists = 0; ///< Of the items: those that ListEditor saves and changes.
    std::int64_t savedMembers = 0;
    std::int64_t hashedLists = 0;
    std::int64_t hashedIds = 0;
    std::vector<WorkItem> someEdited{}; ///< The first few of them.
    std::int64_t pagedSets = 0;
    std::int64_t pagedMembers = 0;
    std::int64_t journalBytes = 0;

    std::int64_t newCounters = 0;
    std::int64_t newFilters = 0;
    std::int64_t newPackedValues = 0;
    std::int64_t keysRemoved = 0;
    std::int64_t bigSetBytes = 0; ///< Freed of sets that are hash tables.

    /// `firstOfUser` is set for the item that starts its user's packed value.
    void add(const WorkItem& item, bool firstOfUser, const JobContext& context);
};

} // namespace unread::ops
