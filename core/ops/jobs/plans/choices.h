#pragma once

#include "ops/jobs/job_context.h"

// What a migration does to pins and to the fleet's default. Each change is in the records before it is made.
// In a preview these only count. What fails goes into the report.
namespace unread::ops {

/// Makes the target the default and removes every pin. Returns once all writers have had time to follow.
void chooseForFleet(JobContext& context);

/// Pins the selection's users to the target, or unpins them if it is the default.
void chooseForUsers(JobContext& context);

/// For the preview of a job that drops filters: says so if their lists would go on as sets, which have no bound.
void noteFateOfFilters(JobContext& context);

/// Puts back what the job with those records replaced, except where it has been replaced again since.
void restoreChoices(JobContext& context, JobRecords& saved);

} // namespace unread::ops
