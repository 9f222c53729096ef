#pragma once

#include "ops/jobs/log/job_log.h"

namespace unread::ops {

/// Keeps a running job's entry in the fleet's log fresh, and passes other operators' requests to its control.
/// A log that cannot be written never stops the job.
class JobHeartbeat {
public:
    /// `undone` is the job that an undo takes back.
    JobHeartbeat(Fleet& fleet, const JobReport& report, JobControl& control,
                 const std::optional<JobReport>& undone = {});

    /// Enters the outcome. The report learns who cancelled the job, or that it is not in the log.
    void finish(JobReport& report);
    /// For a job that ends without having changed anything.
    void withdraw();

private:
    void beat();

    JobLog log_;
    JobControl& control_;
    JobSummary entry_;
    std::optional<std::string> cancelledBy_;
    std::jthread thread_;
};

} // namespace unread::ops
