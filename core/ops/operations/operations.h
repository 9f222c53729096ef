#pragma once

#include "ops/health/doctor/doctor.h"
#include "ops/health/history/traffic.h"
#include "ops/health/watch/health_watcher.h"
#include "ops/jobs/journal.h"
#include "ops/jobs/log/job_log.h"
#include "ops/lists/census/census.h"
#include "ops/operations/erase.h"
#include "ops/operations/explain.h"
#include "ops/operations/memory_limit.h"
#include "ops/operations/publish.h"
#include "ops/operations/user.h"

namespace unread::ops {

/// A job as the window or the command line asks for it.
struct JobRequest {
    JobSpec spec{};
    bool journalled = true;
    std::optional<JobId> resumes{}; ///< Goes on with that job instead of starting `spec`.

    /// Whether the same request without a journal would get past that refusal.
    [[nodiscard]] bool couldSkipJournal(const Error& refusal) const {
        return refusal.kind() == ErrorKind::Storage && journalled && !resumes && !spec.undoes;
    }
};

struct JobList {
    std::vector<JobSummary> jobs{}; ///< Newest first.
    std::int64_t usedBytes = 0;     ///< Of the whole journal.
    std::int64_t limitBytes = 0;
    std::optional<Phrase> gap{}; ///< Why other operators' jobs are missing.
};

struct UserJobs {
    std::vector<JobSummary> touched{}; ///< By this journal, newest first.
    /// Other operators' jobs that changed lists within the retention. The fleet's log does not say whose.
    std::vector<JobSummary> others{};
};

struct ReportRequest {
    QString file{};
    Millis since = std::chrono::hours(2);
    Millis until{0}; ///< Like `since`, how long ago.
    Phrase::Language language{};

    /// Throws InvalidInput.
    void validate() const;
};

/// What an operator says of an alert or a finding.
struct SilenceRequest {
    std::string subject{};
    std::string instance{};         ///< Empty for all.
    std::optional<Millis> length{}; ///< Empty to acknowledge it, and 0 to end a silence.
    std::string note{};
    Severity severity = Severity::Critical; ///< The concern's.
    std::int64_t mark = 0;                  ///< Likewise.
};

struct Silenced {
    Silence silence{};
    std::optional<Phrase> unshared{}; ///< Why colleagues will not see it.
};

/// One user's lists by the database.
struct UserTruth {
    struct List {
        WrongCount counts{};
        std::vector<std::string> ids{};
    };
    std::map<std::string, List> byType{}; ///< For each type that either side has.
};

struct TakenCensus {
    std::shared_ptr<const Census> census;
    Result<void> kept{}; ///< Whether the history could take its totals.
};

/// What an operator can do with an open fleet. It owns the fleet's journal, history and rules: it decides which are
/// opened, and what happens if one cannot be. Every call blocks, so give a worker a copy.
class Operations {
public:
    explicit Operations(std::shared_ptr<Fleet> fleet, const FleetFiles& files = {});

    [[nodiscard]] const FleetFiles& files() const { return files_; }

    // Jobs.
    [[nodiscard]] JobReport preview(const JobSpec& spec, JobControl& control) const;
    /// Throws if the job cannot start, and then nothing has changed. Once it has started, trouble is in the report.
    JobReport run(const JobRequest& request, JobControl& control) const;
    /// Those of the journal, and those of the fleet's log.
    [[nodiscard]] JobList jobs(std::size_t most = 200) const;
    /// With up to that many of the lists that it failed on or skipped.
    [[nodiscard]] JobReport job(JobId id, std::size_t mostRemarks) const;
    /// By its number in the journal, or its name in the log. Throws InvalidInput if there is none.
    [[nodiscard]] JobSummary findJob(std::string_view label) const;
    /// Pauses, resumes or cancels a job that another process runs, and waits for it to follow.
    JobSummary steer(const std::string& name, Steering steering) const { return log_->steer(name, steering); }
    JobReport exportJob(JobId id, const QString& file) const;
    JobReport importJob(const QString& file) const;

    // Health.
    enum class Keep : bool { UnlessSampled, Always };
    /// Takes a census, and keeps its totals in the history.
    [[nodiscard]] TakenCensus census(const CensusOptions& options, Keep keep = Keep::Always) const;
    /// Oldest first.
    [[nodiscard]] std::vector<CensusTotals> pastCensuses() const;
    /// Asks every instance, also of a move's other fleet, and notes what each holds so that a later loss shows.
    [[nodiscard]] FleetStatus status() const;
    /// Ends the alerts and findings for all data that is known to be lost, and gives those losses. For a published
    /// fleet that is not read-only, it ends them for every operator.
    std::vector<DataLoss> acknowledgeLosses(const std::string& reason) const;
    /// Runs the doctor with the fleet's thresholds, or with the usual ones if the rules cannot be read.
    [[nodiscard]] Diagnosis diagnose(const Result<std::shared_ptr<const Census>>& census,
                                     const std::stop_token& stop = {}, std::span<const Alert> alerts = {}) const;
    /// Writes an HTML page that only its owner can read. Gives what it had to leave out.
    std::vector<Phrase> writeReport(const ReportRequest& request, const Result<std::shared_ptr<const Census>>& census,
                                    const std::stop_token& stop = {}) const;
    [[nodiscard]] WatchRules rules() const { return loadRules(files_.rules); }
    /// Throws InvalidInput for rules that cannot work on this fleet.
    void saveRules(const WatchRules& rules) const;
    /// Tells every operator, if the fleet can be written. `subject` may also be the kind of an alert.
    Silenced silence(SilenceRequest request) const;
    /// Starts to watch from this thread's event loop.
    [[nodiscard]] std::unique_ptr<HealthWatcher> watch(StatusPoller& poller) const;

    // The service.
    /// With `since`, what the history has of that long a time. Else what the writers have counted since they started.
    [[nodiscard]] Traffic traffic(std::optional<Millis> since) const;
    /// Puts it in the rules, and leaves the rest of them as they are.
    void saveDatabase(const SavedDatabase& database) const;
    /// As an Audit's preview, without working out a repair.
    [[nodiscard]] AuditReport audit(const JobSpec& spec, JobControl& control) const;
    /// Asks the saved database. Empty if there is none.
    [[nodiscard]] std::optional<UserTruth> truthOf(const std::string& user, const std::stop_token& stop = {}) const;

    // Small writes. Each is first held against what the servers know.
    RecordedByHand record(const Message& message) const { return recordByHand(*fleet_, message); }
    RetractedByHand retract(const Message& message) const { return retractByHand(*fleet_, message); }
    [[nodiscard]] Erasure previewErasure(const std::string& user) const {
        return ops::previewErasure(*fleet_, files_.journal, user);
    }
    Erasure erase(const std::string& user, const std::string& reason) const {
        return eraseUser(*fleet_, files_.journal, user, reason);
    }
    /// Runs it as a job that can be undone. Throws unless it has changed the list.
    JobReport correct(const Correction& correction, const std::string& reason) const;
    [[nodiscard]] LimitChange previewLimit(const LimitRequest& request) const {
        return ops::previewLimit(*fleet_, request);
    }
    LimitChange setLimit(const LimitRequest& request) const { return ops::setLimit(*fleet_, request); }
    void setDefaultScheme(Scheme scheme) const { ops::setDefaultScheme(*fleet_, scheme); }
    /// Whether there was a pin.
    bool unpin(std::string_view user) const { return unpinUser(*fleet_, user); }
    [[nodiscard]] Publication previewPublication() const { return ops::previewPublication(*fleet_); }
    Publication publish() const;

    // One user.
    [[nodiscard]] UserReport inspect(std::string_view user) const { return inspectUser(*fleet_, user); }
    [[nodiscard]] UserInfo listsOfEveryType(const std::string& user) const { return readEveryType(*fleet_, user); }
    [[nodiscard]] std::optional<UserHome> homeOf(const std::string& user) const { return homeOfUser(*fleet_, user); }
    [[nodiscard]] IdAnswer checkId(const ListId& list, const std::string& id) const {
        return ops::checkId(*fleet_, list, id);
    }
    [[nodiscard]] Explanation explain(const ListId& list, const std::optional<std::vector<std::string>>& unread,
                                      const std::stop_token& stop = {}) const {
        return explainList(*fleet_, list, unread, stop);
    }
    /// With a type, only for that list.
    [[nodiscard]] UserJobs jobsOf(const std::string& user, const std::optional<std::string>& type = {}) const;

private:
    struct KnownJobs;

    /// Notes that look at the fleet, and gives the losses that stand.
    [[nodiscard]] std::vector<DataLoss> lossesAsOf(const FleetStatus& status) const;
    /// For a job that fills a new fleet, adds a warning for each loss that stands in this fleet.
    [[nodiscard]] JobReport withLosses(JobReport report) const;
    /// Gives an Audit the saved database if it names no truth, and notes which truth it has.
    [[nodiscard]] JobSpec withTruth(JobSpec spec) const;
    /// Keeps what an audit or a repair says of the whole fleet.
    void keepAudit(const JobSpec& spec, const AuditReport* found, bool changed) const;
    /// Without its prerequisite.
    JobReport runAlone(const JobRequest& request, JobControl& control) const;
    JobReport startOrResume(const JobRequest& request, JobControl& control) const;
    /// This journal does not know of a colleague's undo, but the fleet's log does.
    void requireNotUndone(std::optional<JobId> id) const;
    /// Null for a request that wants none.
    [[nodiscard]] std::unique_ptr<Journal> journalFor(const JobRequest& request) const;

    std::shared_ptr<Fleet> fleet_;
    FleetFiles files_;
    std::shared_ptr<JobLog> log_;
    std::shared_ptr<KnownJobs> known_;
};

} // namespace unread::ops
