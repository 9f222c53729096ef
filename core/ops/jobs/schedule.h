#pragma once

#include "ops/jobs/job_plan.h"

namespace unread::ops {

/// What a job will do if its lists stay as they were found.
struct Outlook {
    JobTotals totals{};
    std::map<std::string, std::int64_t> freedByInstance{};
    std::int64_t journalBytes = 0;
    std::vector<ListRemark> remarks{};
};

/// Puts the findings in order and has the plan review them. A running job also stores them, as its chunks.
Outlook schedule(Findings& findings, JobPlan& plan, JobContext& context);

} // namespace unread::ops
