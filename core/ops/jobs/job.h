#pragma once

#include "ops/jobs/audit_report.h"
#include "ops/jobs/truth_source.h"
#include "ops/keys/key_edit.h"
#include "ops/lists/census/selection.h"
#include "ops/settings/mismatch.h"
#include "words/common.h"
#include "words/wording.h"

namespace unread::ops {

using JobId = std::int64_t;

enum class JobKind : std::uint8_t {
    Clear,
    Migrate,
    Cleanup,
    MoveCounters,
    Undo,
    MarkRead,
    Replay,
    EditKeys,
    Copy,
    DropOld,
    Repair,
    Audit, ///< Its preview is the audit, and its run repairs what that finds.
};
inline constexpr EnumNames<JobKind, 12> jobKindNames{"job",
                                                     {"clear", "migrate", "cleanup", "move-counters", "undo", "read",
                                                      "replay", "keys", "copy", "drop-old", "repair", "audit"}};

/// What a job's totals count. A remark on a key has it as its user, and one on a member has that as its type.
enum class JobSubject : std::uint8_t { Lists, Keys, Members, Rows };
inline constexpr EnumNames<JobSubject, 4> jobSubjectNames{"subject", {"list", "key", "member", "row"}};

/// Whether the job changes users' lists, and so its remarks name a user and a type.
[[nodiscard]] constexpr bool isAboutLists(JobSubject subject) {
    return subject == JobSubject::Lists || subject == JobSubject::Rows;
}

/// "3 lists".
[[nodiscard]] Phrase countOf(JobSubject subject, std::int64_t count);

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

[[nodiscard]] Phrase describe(JobState state);

class Fleet;
struct RepairOrder;

/// What a job is asked to do.
struct JobSpec {
    JobKind kind = JobKind::Clear;
    Selection selection{};
    Scheme target = usualScheme;   ///< For Migrate.
    bool forgetIds = false;        ///< For Migrate: convert at once even lists whose ids cannot be listed.
    std::optional<double> below{}; ///< For Cleanup: the share of maxmemory to get under, such as 0.8.
    bool repair = false;           ///< For Cleanup: give missing lifetimes, and drop filters that have no counter.
    std::optional<JobId> undoes{}; ///< For Undo.
    std::string source{};          ///< For Replay: the log's name. For a move's jobs: the new fleet's file.
    KeyEdit keyEdit{};             ///< For EditKeys.
    std::string reason{};          ///< Why, for the journal.
    bool fullSpeed = false;
    /// For a move's jobs: the new fleet. It is not stored, and if it is null `source` is opened.
    std::shared_ptr<Fleet> destination{};
    std::shared_ptr<RepairOrder> repairs{}; ///< For Repair: what a compare has found. It is not stored.
    /// For DropOld: also if the new fleet has lost data. For Audit, the only kind that stores it: also if the truth
    /// looks unsound.
    bool force = false;
    QString log{};                        ///< For Replay: the log's path, or "-". It is not stored.
    std::optional<Timestamp> upTo{};      ///< For MarkRead of named users: later messages stay. It is not stored.
    TruthSource truth{};                  ///< For Audit.
    std::optional<std::int64_t> sample{}; ///< For Audit: only about this many users.

    /// `below`; or 0.8 for a cleanup that is told nothing else. One that has only a selection cleans all of it.
    [[nodiscard]] std::optional<double> cleanupMark() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static JobSpec fromJson(const QJsonObject& json);

    bool operator==(const JobSpec&) const = default;
};

class JobContext;
class JobPlan;
class JobRecords;
class Journal;
class Reverser;

/// When a job takes the fleet's lease, which keeps other operators' bulk jobs out.
enum class LeaseUse : std::uint8_t { ForSeveralUsers, Always, Never };

/// Which instances the change of one item can write to.
enum class JobReach : std::uint8_t { OwnInstance, AnyInstance, NewFleet };

/// What the front ends and the engine need to know of a job. Each kind gives its own, beside its plan.
struct JobTraits {
    // How it is shown.
    Phrase verb{}; ///< "Migrate".
    std::string_view icon{};
    Phrase purpose{};            ///< For a menu of jobs.
    Phrase title{};              ///< "Migrate user '42' to bloom".
    Phrase publicTitle{};        ///< For the fleet's log, if `title` has names other than those of the selection.
    words::Wording<1> command{}; ///< "Migrate %1", for the button that confirms it.
    Phrase keeps{};              ///< What stays as it is.
    Phrase loses{};
    JobSubject subject = JobSubject::Lists;
    bool destructive = false; ///< It lowers badges or removes data.
    bool selectsLists = true; ///< It works on its spec's selection.
    bool setsChoices = false; ///< It changes pins or the default, even if no list changes.

    // How it runs.
    Write write = Write::Lists;       ///< What it depends on being right.
    std::optional<Setting> settles{}; ///< It brings the servers into line with this, so they may still differ in it.
    LeaseUse lease = LeaseUse::ForSeveralUsers;
    JobReach reach = JobReach::OwnInstance;
    bool resumable = true;      ///< False if, done later, it would hit messages or values that have come since.
    bool watchesServers = true; ///< It measures memory, and notices restarts.
    bool needsJournal = true;   ///< False if it should go ahead when the journal cannot be written.
    bool editsLists = false;    ///< It works through changeLists(), whose time and memory a preview can tell closely.
    bool takesShapes = false;   ///< It can work on a fleet whose lists only the service's own code changes.
    /// Throws if the job cannot start, and changes nothing.
    std::unique_ptr<JobPlan> (*makePlan)(JobContext& context) = nullptr;
    /// Takes back the job `done`, whose records are `saved`. Null for a job that cannot be undone.
    std::unique_ptr<Reverser> (*makeReverser)(JobContext& context, const JobSpec& done, JobRecords saved) = nullptr;
    /// Gives an earlier job that should be resumed instead of starting this one.
    std::optional<JobId> (*unfinished)(Fleet& fleet, const JobSpec& spec, Journal& journal) = nullptr;
    /// Gives a job of its own that must be done before this one.
    std::optional<JobSpec> (*prerequisite)(Fleet& fleet, const JobSpec& spec) = nullptr;

    [[nodiscard]] bool undoable() const { return makeReverser != nullptr; }
};

[[nodiscard]] JobTraits traitsOf(const JobSpec& spec);

/// The kinds that an operator can start on that fleet, the usual ones first. A fleet in a shape has none.
[[nodiscard]] std::vector<JobKind> jobsOnOffer(const Config& config);

/// Counts of lists. Once a job has ended, `matched` is `changed + skipped + failed`.
struct JobTotals {
    std::int64_t matched = 0;
    std::int64_t changed = 0;
    std::int64_t skipped = 0;
    std::int64_t waiting = 0; ///< Of the skipped: those whose ids cannot be moved now.
    std::int64_t failed = 0;
    std::int64_t bytesFreed = 0; ///< Negative if memory is added.

    [[nodiscard]] std::int64_t open() const { return matched - changed - skipped - failed; }
    JobTotals& add(const JobTotals& other, std::int64_t times = 1);
    bool operator==(const JobTotals&) const = default;
};

/// A list that failed, or that an undo skipped.
struct ListRemark {
    ListId list{};
    std::string instance{};
    Phrase text{};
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
    bool limitHidden = false; ///< It may have a limit, and refuses to tell its memory.

    /// For a preview: whether the instance would stay clear of its limit, or at least not grow.
    [[nodiscard]] bool fits() const;
};

/// The rows of a replayed log.
struct ReplayCounts {
    std::int64_t messages = 0;
    std::int64_t reads = 0;
    std::int64_t retracts = 0;
    // Only a replay that was applied knows these.
    std::int64_t fresh = 0;
    std::int64_t duplicates = 0;
    std::int64_t expired = 0; ///< Older than the retention, and left out.
    std::int64_t stale = 0;   ///< Messages that were left out: expired, or covered by a read or a retraction.
    bool badRow = false;      ///< A pipe was replayed only up to a bad row, which the report's errors name.

    [[nodiscard]] std::int64_t rows() const { return messages + reads + retracts; }
};

/// A preview's forecast, or what a job did.
struct JobReport {
    static constexpr std::size_t mostRemarks = 1000;

    std::optional<JobId> id{}; ///< Empty for a preview, and for a job without a journal.
    JobSpec spec{};
    JobState state = JobState::Preview;
    JobTotals totals{};
    std::vector<Phrase> notes{};       ///< What else happens, such as to pins.
    std::vector<Phrase> warnings{};    ///< What the operator might not want.
    std::vector<Phrase> errors{};      ///< Instances not reached, and why a job stopped early.
    std::vector<ListRemark> remarks{}; ///< The first `mostRemarks`. Journal::remarks gives all.
    std::vector<MemoryChange> memory{};
    Millis duration{0};            ///< In a preview, the likely one.
    std::int64_t journalBytes = 0; ///< In a preview, the likely size.
    std::string who{};
    std::string fleetName{};
    Timestamp started{};
    JobSubject subject = JobSubject::Lists;
    std::optional<bool> reached{}; ///< For a cleanup with a mark: whether every instance is, or would be, under it.
    std::string name{};            ///< In the fleet's job log, and in any journal that imports it.
    ReplayCounts replay{};         ///< The journal does not keep these.
    std::shared_ptr<const AuditReport> audit{}; ///< What an Audit has found. The journal does not keep it.

    [[nodiscard]] bool applied() const { return state != JobState::Preview; }
    /// No list failed, and every instance was reached.
    [[nodiscard]] bool clean() const { return totals.failed == 0 && errors.empty(); }
    /// For a preview: whether every instance has room for the job.
    [[nodiscard]] bool fits() const;
    [[nodiscard]] bool canUndo() const;
    [[nodiscard]] bool canResume() const;
};

} // namespace unread::ops
