#pragma once

#include "ops/keys/key_edit.h"
#include "ops/lists/census/selection.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

using JobId = std::int64_t;

enum class JobKind : std::uint8_t { Clear, Migrate, Cleanup, MoveCounters, Undo, MarkRead, Replay, EditKeys };
inline constexpr EnumNames<JobKind, 8> jobKindNames{
    "job", {"clear", "migrate", "cleanup", "move-counters", "undo", "read", "replay", "keys"}};

/// What a job's totals count. A remark on a key has it as its user, and one on a member has that as its type.
enum class JobSubject : std::uint8_t { Lists, Keys, Members };
inline constexpr EnumNames<JobSubject, 3> jobSubjectNames{"subject", {"list", "key", "member"}};

enum class JobState : std::uint8_t {
    Preview,
    Running,
    Interrupted, ///< Its process stopped or was killed. It can be resumed.
    Done,
    Incomplete, ///< It ended, but some lists or instances failed. Resuming tries them again.
    Cancelled,
    Undone,
};
inline constexpr EnumNames<JobState, 7> jobStateNames{
    "state", {"preview", "running", "interrupted", "done", "incomplete", "cancelled", "undone"}};

/// What a job is asked to do.
struct JobSpec {
    JobKind kind = JobKind::Clear;
    Selection selection{};
    Scheme target = Scheme::Bloom; ///< For Migrate.
    bool forgetIds = false;        ///< For Migrate: convert at once even lists whose ids cannot be listed.
    std::optional<double> below{}; ///< For Cleanup: the share of maxmemory to get under, such as 0.8.
    bool repair = false;           ///< For Cleanup: give missing lifetimes, and drop filters that have no counter.
    std::optional<JobId> undoes{}; ///< For Undo.
    std::string source{};          ///< For Replay: the log's name.
    KeyEdit keyEdit{};             ///< For EditKeys.
    std::string reason{};          ///< Why, for the journal.
    bool fullSpeed = false;

    /// "Migrate user '42' to bloom".
    [[nodiscard]] std::string title() const;
    /// For a confirmation: what stays as it is, and what is given up. One sentence each.
    [[nodiscard]] std::string keeps() const;
    [[nodiscard]] std::string loses() const;
    /// Whether the journal saves what this kind of job changes.
    [[nodiscard]] bool undoable() const;
    [[nodiscard]] bool resumable() const;
    /// What the job depends on being right.
    [[nodiscard]] Write write() const;
    /// `below`; or 0.8 for a cleanup that is told nothing else. One that has only a selection cleans all of it.
    [[nodiscard]] std::optional<double> cleanupMark() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static JobSpec fromJson(const QJsonObject& json);

    bool operator==(const JobSpec&) const = default;
};

/// Counts of lists. Once a job has ended, `matched` is `changed + skipped + failed`.
struct JobTotals {
    std::int64_t matched = 0;
    std::int64_t changed = 0;
    std::int64_t skipped = 0;
    std::int64_t waiting = 0; ///< Of the skipped: those whose ids cannot be moved now.
    std::int64_t failed = 0;
    std::int64_t bytesFreed = 0; ///< Negative if memory is added.

    JobTotals& add(const JobTotals& other, std::int64_t times = 1);
    bool operator==(const JobTotals&) const = default;
};

/// A list that failed, or that an undo skipped.
struct ListRemark {
    ListId list{};
    std::string instance{};
    std::string text{};
    bool failed = true;
};

/// One instance's used memory around a job. In a preview, `after` is an estimate.
struct MemoryChange {
    std::string instance{};
    std::optional<std::int64_t> before{};
    std::optional<std::int64_t> after{};
    std::optional<std::int64_t> limit{};
    std::string runId{};      ///< Changes when the server restarts, or another takes its address.
    std::int64_t passing = 0; ///< In a preview: what the job takes for a while on top of `after`.

    /// For a preview: whether the instance would stay clear of its limit, or at least not grow.
    [[nodiscard]] bool fits() const;
};

/// A preview's forecast, or what a job did.
struct JobReport {
    static constexpr std::size_t mostRemarks = 1000;

    std::optional<JobId> id{}; ///< Empty for a preview, and for a job without a journal.
    JobSpec spec{};
    JobState state = JobState::Preview;
    JobTotals totals{};
    std::vector<std::string> notes{};    ///< What else happens, such as to pins.
    std::vector<std::string> warnings{}; ///< What the operator might not want.
    std::vector<std::string> errors{};   ///< Instances not reached, and why a job stopped early.
    std::vector<ListRemark> remarks{};   ///< The first `mostRemarks`. Journal::remarks gives all.
    std::vector<MemoryChange> memory{};
    Millis duration{0};            ///< In a preview, the likely one.
    std::int64_t journalBytes = 0; ///< In a preview, the likely size.
    std::string who{};
    std::string fleetName{};
    Timestamp started{};
    JobSubject subject = JobSubject::Lists;
    std::optional<bool> reached{}; ///< For a cleanup with a mark: whether every instance is, or would be, under it.

    [[nodiscard]] bool applied() const { return state != JobState::Preview; }
    /// No list failed, and every instance was reached.
    [[nodiscard]] bool clean() const { return totals.failed == 0 && errors.empty(); }
    /// For a preview: whether every instance has room for the job.
    [[nodiscard]] bool fits() const;
    [[nodiscard]] bool canUndo() const;
    [[nodiscard]] bool canResume() const;
};

} // namespace unread::ops
