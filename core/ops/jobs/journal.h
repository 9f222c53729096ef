#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/jobs/job.h"
#include "ops/support/database.h"

#include <QLockFile>

namespace unread::ops {

/// `UNREAD_OPERATOR`, or else "user@host".
[[nodiscard]] std::string operatorName();

/// A name for the fleet's job log, for a change that no journal has.
[[nodiscard]] std::string freshJobName();

/// The local record of jobs, and of what each list held before a job changed it. Thread-safe, and shared safely
/// between processes. Every call may wait for the disk, and throws Storage if that fails.
class Journal {
public:
    static constexpr int formatVersion = 2;

    /// While this is held, other processes see the job as running.
    using Claim = std::unique_ptr<QLockFile>;

    /// `journal.sqlite` in the data folder.
    [[nodiscard]] static QString defaultPath();
    /// 2 GiB, or `UNREAD_JOURNAL_LIMIT_MB`.
    [[nodiscard]] static std::int64_t defaultLimit();

    /// An empty path gives a scratch journal that is gone with this object.
    explicit Journal(const QString& path = defaultPath(), std::int64_t limitBytes = defaultLimit());

    /// That fleet's jobs, newest first, without their remarks.
    [[nodiscard]] std::vector<JobReport> jobs(const FleetSpec& fleet, std::size_t most = 200);
    /// Throws InvalidInput if there is none, or if it ran on another fleet.
    [[nodiscard]] JobReport job(const FleetSpec& fleet, JobId id);
    /// The lists that failed or were skipped by an undo, from the `first`.
    [[nodiscard]] std::vector<ListRemark> remarks(JobId id, std::size_t first, std::size_t most);
    /// Changes whenever a job is added, saved or removed.
    [[nodiscard]] std::string version();
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] std::int64_t usedBytes();
    [[nodiscard]] std::int64_t limitBytes() const { return limit_; }
    /// Moves the jobs of one FleetSpec::storageKey() to another.
    void refile(const std::string& from, const std::string& to);

    // The engine's side.

    /// Gives the report its id, and says in it that it is running, since when, for whom and on which fleet.
    [[nodiscard]] Claim begin(const FleetSpec& fleet, JobReport& report);
    /// Throws Busy if the job is running.
    [[nodiscard]] Claim claim(JobId id);
    void save(const JobReport& report);
    /// Stores a job's spec, state and outcome anew, and changes no other job.
    void rewrite(const JobReport& report);
    /// Removes a job and all that it saved.
    void discard(JobId id);
    /// Prunes the oldest finished jobs until `bytes` more fit. Throws Storage if they cannot.
    void makeRoom(std::int64_t bytes);
    /// Tells this journal from those of other operators.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    /// Tells that job from all others, also of other operators.
    [[nodiscard]] std::string tokenOf(JobId id) const { return identity_ + "-" + std::to_string(id); }
    Database& database() { return database_; }

private:
    [[nodiscard]] Claim tryClaim(JobId id, Millis wait) const;
    [[nodiscard]] JobReport withCurrentState(JobReport report);

    QString path_;
    std::int64_t limit_;
    Database database_;
    std::string identity_;
};

} // namespace unread::ops
