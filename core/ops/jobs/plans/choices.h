#pragma once

#include "ops/jobs/contract/job_plan.h"

// What a migration does to pins and to the fleet's default. Each change is in the records before it is made.
// What fails goes into the report.
#include <set>

namespace unread::ops {

/// For all lists, it makes the target the default, removes every pin, and waits until all writers can have followed.
/// For named users, it pins them to the target, or unpins them if that is the default.
[[nodiscard]] SetupStep choiceOfScheme(JobContext& context);

/// For the preview of a job that forgets the ids of lists in those schemes: says what becomes of filters and timed
/// lists.
void noteFateOfLists(JobContext& context, const std::set<Scheme>& schemes);

/// Says in the report what restoreChoices() puts back.
void describeChoices(JobContext& context, JobRecords& saved);
/// Puts back what the job with those records replaced, except where it has been replaced again since. Gives whether
/// it got through them all.
bool restoreChoices(JobContext& context, JobRecords& saved);

} // namespace unread::ops
