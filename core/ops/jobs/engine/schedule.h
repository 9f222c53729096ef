#pragma once

#include "ops/jobs/contract/job_plan.h"
#include "ops/jobs/engine/planned_work.h"

namespace unread::ops {

/// What a job will do if its lists stay as they were found.
struct JobEstimate {
    JobTotals totals{};
    std::map<std::string, std::int64_t> freedByInstance{};
    std::map<std::string, std::int64_t> largestGrowth{}; ///< Of one list, by instance.
    std::int64_t journalBytes = 0;
    std::vector<ListRemark> remarks{};
    std::map<std::string, PlannedWork> work{};          ///< By instance, and only in a preview.
    std::map<std::size_t, std::int64_t> byNameLength{}; ///< The lists that change, by the bytes of user and type.
};

/// Has the plan find its items, while the servers take no write from it.
void find(JobPlan& plan, Findings& findings);

/// Puts the findings in order and has the plan review them. With `records` it also stores them there, as chunks.
JobEstimate schedule(Findings& findings, JobPlan& plan, JobContext& context, JobRecords* records);

/// Fills in each instance's `after`, and gives a sentence for each that has no room for the job.
std::vector<Phrase> estimateMemory(const JobEstimate& expected, std::vector<MemoryChange>& memory, JobContext& context);

} // namespace unread::ops
