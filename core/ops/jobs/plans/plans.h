#pragma once

#include "ops/jobs/contract/job_plan.h"

namespace unread::ops {

// The traits of each kind of job.
[[nodiscard]] JobTraits clearJob(const JobSpec& spec);
[[nodiscard]] JobTraits migrationJob(const JobSpec& spec);
[[nodiscard]] JobTraits cleanupJob(const JobSpec& spec);
[[nodiscard]] JobTraits moveCountersJob(const JobSpec& spec);
[[nodiscard]] JobTraits undoJob(const JobSpec& spec);
[[nodiscard]] JobTraits markReadJob(const JobSpec& spec);
[[nodiscard]] JobTraits replayJob(const JobSpec& spec);
[[nodiscard]] JobTraits keyEditJob(const JobSpec& spec);
[[nodiscard]] JobTraits copyJob(const JobSpec& spec);
[[nodiscard]] JobTraits dropOldJob(const JobSpec& spec);
[[nodiscard]] JobTraits repairJob(const JobSpec& spec);
[[nodiscard]] JobTraits auditJob(const JobSpec& spec);

/// For the jobs that change lists through changeLists().
[[nodiscard]] std::unique_ptr<Reverser> makeListReverser(JobContext& context, const JobSpec& done, JobRecords saved);

} // namespace unread::ops
