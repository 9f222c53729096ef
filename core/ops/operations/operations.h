#pragma once

#include "ops/jobs/replay/replay.h"
#include "ops/lists/census/census.h"

namespace unread::ops {

/// A job as the window or the command line asks for it.
struct JobRequest {
    JobSpec spec{};
    bool journalled = true;
    std::optional<JobId> resumes{}; ///< Goes on with that job instead of starting `spec`.
    QString log{};                  ///< The file of a replay.

    /// Whether the same request without a journal would get past that refusal.
    [[nodiscard]] bool couldSkipJournal(const Error& refusal) const {
        return refusal.kind() == ErrorKind::Storage && journalled && !resumes && spec.kind != JobKind::Undo;
    }
};

struct JobList {
    std::vector<JobReport> jobs{}; ///< Newest first.
    std::int64_t usedBytes = 0;    ///< Of the whole journal.
    std::int64_t limitBytes = 0;
};

/// The operations on an open fleet that need this machine's files. It decides which are opened, and what happens if
/// one cannot be. Every call blocks, so give a worker a copy.
class Operations {
public:
    explicit Operations(std::shared_ptr<Fleet> fleet) : fleet_(std::move(fleet)) {}

    [[nodiscard]] JobReport preview(const JobSpec& spec, JobControl& control) const;
    [[nodiscard]] ReplayReport previewReplay(const QString& log, JobControl& control) const;
    /// Throws if the job cannot start, and then nothing has changed. Once it has started, trouble is in the report.
    JobReport run(const JobRequest& request, JobControl& control) const;
    /// The same, with a replay's own figures.
    ReplayReport runReplay(const JobRequest& request, JobControl& control) const;

    [[nodiscard]] JobList jobs(std::size_t most = 200) const;
    /// With up to that many of the lists that it failed on or skipped.
    [[nodiscard]] JobReport job(JobId id, std::size_t mostRemarks) const;

    /// Adds its totals to the history.
    void keep(const Census& census) const;

private:
    std::shared_ptr<Fleet> fleet_;
};

} // namespace unread::ops
