#pragma once

#include "ops/jobs/job_control.h"

namespace unread::ops {

/// A job as every operator sees it, or another change of theirs, such as to an instance's limit.
struct JobSummary {
    std::string name{};
    std::string kind{}; ///< One of `jobKindNames`, "set-limit", "correct", "acknowledge", "compare" or "move".
    Phrase title{};
    std::string who{};
    std::string reason{};
    Timestamp started{};
    Millis duration{0};
    JobState state = JobState::Done;
    JobSubject subject = JobSubject::Lists;
    JobProgress progress{}; ///< Its totals are kept once the job has ended.
    std::string undoes{};   ///< The name of that job.
    Phrase remark{};
    std::string steeredBy{}; ///< Who last paused, resumed or cancelled it from another process.
    std::string fleet{};     ///< The id of a published fleet, since two can share a server.
    /// The whole report, if this journal has the job.
    std::optional<JobReport> report{};

    /// Its number in this journal, or else its name.
    [[nodiscard]] std::string label() const { return report && report->id ? std::to_string(*report->id) : name; }
    [[nodiscard]] const JobTotals& totals() const { return progress.totals; }

    /// Without the name and the report.
    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static JobSummary fromJson(const QJsonObject& json);
};

/// With the report in it.
[[nodiscard]] JobSummary summaryOf(JobReport report);

/// The job's title, with counts in place of the users, keys and files that it names.
[[nodiscard]] Phrase titleWithoutNames(const JobSpec& spec);

/// A journal's jobs and the log's, each once, newest first. A job that anyone has undone shows as undone.
[[nodiscard]] std::vector<JobSummary> mergeJobs(std::vector<JobReport> local, std::vector<JobSummary> logged);

} // namespace unread::ops
