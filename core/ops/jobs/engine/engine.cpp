#include "ops/jobs/engine/engine.h"

#include "ops/jobs/engine/lease.h"
#include "ops/jobs/engine/schedule.h"
#include "ops/jobs/log/job_heartbeat.h"
#include "ops/support/async.h"
#include "ops/support/format.h"
#include "unread/tools/staging_key.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

bool needsLease(const JobSpec& spec) {
    const Selection& selection = spec.selection;
    const auto ofAnotherUser = [&](const ListId& list) { return list.user != selection.lists.front().user; };
    const LeaseUse use = traitsOf(spec).lease;
    return use == LeaseUse::ForSeveralUsers ? selection.needsScan() || selection.users.size() > 1 ||
                                                  std::ranges::any_of(selection.lists, ofAnotherUser)
                                            : use == LeaseUse::Always;
}

/// One run of a job, from its start or from where an earlier run left it.
class JobRun {
public:
    /// `resumed` is the claim on a job that is in the journal already.
    JobRun(Fleet& fleet, JobReport report, Journal* journal, JobControl& control, std::optional<Journal::Claim> resumed)
        : report_(std::move(report)), context_(fleet, report_, control, journal),
          plan_(context_.traits.makePlan(context_)), isNew_(!resumed), claim_(std::move(resumed).value_or(nullptr)) {}

    /// The life of a job.
    JobReport run() {
        context_.checkSettings();
        open();
        const auto outcome = attemptAnything([&] {
            do {
                setUp();
                if (!records().planned()) {
                    findItems();
                }
                changeItems();
            } while (mustRepeatAfterRestart());
        });
        const bool failed = !outcome.ok() && outcome.error().kind() != ErrorKind::Cancelled;
        if (failed && isNew_ && !beganChanging_ && revertSetup()) {
            // It has changed no item, and its set-up is reverted, so it counts as refused.
            (void)attempt([&] { records().journal().discard(records().job()); });
            heartbeat_->withdraw();
            throw withAdvice(outcome.error());
        }
        return conclude(failed ? std::optional(withAdvice(outcome.error())) : std::nullopt);
    }

private:
    JobRecords& records() { return run_->records; }

    /// Enters the job in the journal and in the fleet's log, and takes the lease.
    void open() {
        Journal& journal = context_.journal != nullptr ? *context_.journal : scratch_.emplace(QString());
        if (isNew_) {
            claim_ = journal.begin(context_.fleet.spec(), report_);
        }
        run_ = std::make_unique<RunContext>(context_, JobRecords(journal, report_.id.value_or(0), report_.subject));
        try {
            takeLease();
        } catch (const Error&) {
            if (isNew_) {
                journal.discard(records().job());
            }
            throw;
        }
        if (!isNew_) {
            journal.save(report_);
            reopen({});
        }
        heartbeat_ = std::make_unique<JobHeartbeat>(context_.fleet, report_, context_.control, context_.undone);
        if (isNew_ && context_.traits.watchesServers) {
            report_.memory = context_.measureMemory();
        }
    }

    void takeLease() {
        const auto id = context_.journal != nullptr ? report_.id : std::nullopt;
        context_.control.identify(id, report_.name);
        if (!needsLease(context_.undone ? context_.undone->spec : context_.spec)) {
            return;
        }
        const std::string holder = operatorName() + " since " + formatTime(systemTime()) + ", " +
                                   (id ? "job " + std::to_string(*id) + ", " : "") + context_.traits.title.english();
        lease_.emplace(context_.keyspace, run_->token(), holder, [this](const Error& loss) {
            leaseLoss_ = loss;
            context_.control.interrupt();
        });
    }

    void setUp() {
        records().journal().save(report_);
        for (SetupStep& step : plan_->prepare()) {
            if (const SetupStep& begun = stepsBegun_.emplace_back(std::move(step)); begun.run) {
                begun.run(*run_);
            }
        }
    }

    /// Gives whether all that the set-up did has been taken back.
    bool revertSetup() {
        return std::all_of(stepsBegun_.rbegin(), stepsBegun_.rend(), [&](const SetupStep& step) {
            const auto reverted = attempt([&] { return !step.revert || step.revert(*run_); });
            return reverted.ok() && reverted.value();
        });
    }

    /// Stores the items in the journal. Throws if a new job does not fit into the servers' memory or the journal.
    void findItems() {
        Findings findings(report_.subject);
        records().dropSettled();
        for (const auto& [id, instance] : records().chunks(JobRecords::Holding::Items)) {
            findings.exclude(records().load(id).items);
        }
        find(*plan_, findings);
        removeAbandonedKeys();
        if (!context_.control.proceed()) {
            return;
        }
        const JobEstimate expected = schedule(findings, *plan_, context_, &records());
        // A job that has begun is finished as far as there is room.
        if (isNew_ && !beganChanging_ &&
            std::ranges::any_of(expected.freedByInstance, [](const auto& freed) { return freed.second < 0; })) {
            std::vector<MemoryChange> memory = context_.measureMemory();
            if (const auto refusals = estimateMemory(expected, memory, context_); !refusals.empty()) {
                throw Error(ErrorKind::OutOfMemory, refusals.front());
            }
        }
        if (run_->saves() && context_.traits.undoable()) {
            records().journal().makeRoom(expected.journalBytes);
        }
        records().setPlanned(report_.errors.empty());
    }

    void removeAbandonedKeys() {
        for (const auto& found : context_.observed().abandonedKeys) {
            redis::Node& node = *found.first;
            for (const std::string& key : abandonedStagingKeys(node, found.second)) {
                if (attempt([&] { return node.call({"UNLINK", key}); }).ok()) {
                    context_.note(
                        WORDING("removedStagingKey",
                                "It removed a temporary key that a killed job had left on %1.")(node.address()));
                }
            }
        }
    }

    void changeItems() {
        const JobTotals totals = records().totals();
        context_.control.beginPhase(JobPhase::Changing, totals.open());
        context_.control.advance(0, totals);
        beganChanging_ = true;
        run_->reachedItems = false;
        if (!stopped()) {
            plan_->change(*run_);
        }
    }

    /// A server that restarts may come back from an older file, without what the job did there.
    bool mustRepeatAfterRestart() {
        constexpr int mostRepeats = 2;
        const std::set<std::string> restarted = stopped() ? std::set<std::string>() : noteMemoryAfter();
        if (restarted.empty()) {
            return false;
        }
        const Phrase names = someOf({restarted.begin(), restarted.end()});
        if (!context_.traits.resumable || ++repeats_ > mostRepeats) {
            throw Error(ErrorKind::Unreachable,
                        WORDING("restartLostChanges",
                                "%1 restarted during the job, and may have lost what was changed there")(names));
        }
        context_.warn(WORDING("restartRedone", "%1 restarted during the job, so the job went over it again.")(names));
        reopen(restarted);
        for (MemoryChange& change : report_.memory) {
            change.runId = restarted.contains(change.instance) ? runIds_[change.instance] : change.runId;
        }
        report_.errors.clear();
        context_.observe([](JobContext::Observed& seen) { seen = {}; });
        stepsBegun_.clear();
        plan_.reset();
        plan_ = context_.traits.makePlan(context_);
        return true;
    }

    /// Opens the failed items again, and all those of the instances that have restarted. Their lists are sought anew.
    void reopen(const std::set<std::string>& restarted) {
        JobRecords& records = run_->records;
        if (records.totals().failed == 0 && restarted.empty()) {
            return;
        }
        records.setPlanned(false);
        records.dropSettled();
        // Counters are filed under the instance that they came from, but it is the counter store that must keep them.
        const bool everywhere = !restarted.empty() && context_.traits.reach != JobReach::OwnInstance;
        for (const auto& [id, instance] :
             records.chunks(restarted.empty() ? JobRecords::Holding::Remarks : JobRecords::Holding::Items)) {
            Chunk chunk = records.load(id);
            for (WorkItem& item : chunk.items) {
                if (item.state == ItemState::Failed || everywhere || restarted.contains(instance)) {
                    item.reopen();
                }
            }
            records.store(chunk);
        }
    }

    JobReport conclude(const std::optional<Error>& failure) {
        lease_.reset();
        for (const std::optional<Error>& error : {failure, leaseLoss_}) {
            if (error) {
                context_.fail(error->phrase());
            }
        }
        // A restart that this finds is left for a resumed job to find again, since the run ids stay as they were.
        const bool holds = (!failure && !stopped()) || noteMemoryAfter().empty();
        report_.totals = context_.control.progress().totals;
        report_.remarks = std::move(run_->failedRows);
        const bool read = !context_.hasItems() || recorded([&] {
            // After a failure to write, the count in memory is ahead of the journal's.
            report_.totals = failure && beganChanging_ ? report_.totals : records().totals();
            report_.remarks = records().remarks(0, JobReport::mostRemarks);
            report_.journalBytes = run_->saves() ? records().bytes() : 0;
        });
        const std::int64_t open = report_.totals.open();
        if (read && holds && !failure && open == 0 && (!stopped() || (run_->reachedItems && planned()))) {
            report_.state = report_.clean() ? JobState::Done : JobState::Incomplete;
            recorded([&] {
                plan_->finish(*run_, report_);
                plan_->summarize(report_);
            });
        } else if (context_.control.stoppedAs() == JobState::Cancelled || !run_->saves() ||
                   !context_.traits.resumable) {
            report_.state = JobState::Cancelled;
            report_.totals.skipped += open;
        } else {
            report_.state = JobState::Interrupted;
        }
        report_.duration += std::chrono::ceil<Millis>(SteadyClock::now() - started_);
        heartbeat_->finish(report_);
        const auto save = [&] { records().journal().save(report_); };
        if (context_.hasItems()) {
            recorded(save);
        } else if (const auto saved = attempt(save); !saved.ok()) {
            // An error would invite a second run, and the journal has nothing that an undo or a resume could miss.
            context_.warn(WORDING("outcomeNotLogged", "The outcome is not in the journal: %1")(saved.error().phrase()));
        }
        if (context_.journal == nullptr) {
            report_.id.reset();
        }
        return report_;
    }

    [[nodiscard]] bool stopped() const { return context_.control.stoppedAs().has_value(); }

    bool planned() {
        const auto stored = attempt([&] { return records().planned(); });
        return stored.ok() && stored.value();
    }

    /// By now the servers have changed, so a journal that fails must not hide the report.
    bool recorded(const std::function<void()>& step) {
        const auto outcome = attempt(step);
        if (!outcome.ok()) {
            context_.fail(withAdvice(outcome.error()).phrase());
        }
        return outcome.ok();
    }

    /// Gives the instances that have restarted since their run ids were noted.
    std::set<std::string> noteMemoryAfter() {
        std::set<std::string> restarted;
        for (const MemoryChange& now :
             context_.traits.watchesServers ? context_.measureMemory() : std::vector<MemoryChange>()) {
            const auto known = std::ranges::find(report_.memory, now.instance, &MemoryChange::instance);
            if (known == report_.memory.end()) {
                report_.memory.push_back({now.instance, std::nullopt, now.before, now.limit, now.runId});
                context_.warn(WORDING("primariesChanged",
                                      "The fleet's primaries changed during the job. Changes that had not reached a "
                                      "replica may be lost; a new preview shows what is left to do."));
                continue;
            }
            known->after = now.before;
            runIds_[now.instance] = now.runId;
            if (known->runId.empty()) {
                known->runId = now.runId;
            } else if (now.runId.empty() && changedSomethingOn(now.instance)) {
                context_.fail(
                    WORDING("stoppedAnswering",
                            "%1 has stopped answering, so it may not have kept what was changed there")(now.instance));
            } else if (!now.runId.empty() && now.runId != known->runId && context_.mayWriteTo(now.instance)) {
                restarted.insert(now.instance);
            }
        }
        return restarted;
    }

    bool changedSomethingOn(const std::string& instance) {
        const auto chunks = attempt([&] { return records().chunks(JobRecords::Holding::Items); });
        return !chunks.ok() || std::ranges::any_of(chunks.value(), [&](const auto& chunk) {
            return chunk.second == instance || context_.traits.reach != JobReach::OwnInstance;
        });
    }

    [[nodiscard]] Error withAdvice(const Error& error) const {
        const bool avoidable =
            error.kind() == ErrorKind::Storage && context_.journal != nullptr && !report_.spec.undoes;
        return avoidable ? withoutJournalAdvice(error) : error;
    }

    SteadyClock::time_point started_ = SteadyClock::now();
    JobReport report_;
    std::optional<Journal> scratch_;
    JobContext context_;
    std::unique_ptr<JobPlan> plan_;
    bool isNew_;
    Journal::Claim claim_;
    std::unique_ptr<RunContext> run_;
    std::vector<SetupStep> stepsBegun_;
    std::map<std::string, std::string> runIds_; ///< As last seen, by instance.
    std::optional<Error> leaseLoss_; ///< Set on the lease's thread, so it is read only once the lease has gone.
    std::optional<Lease> lease_;
    std::unique_ptr<JobHeartbeat> heartbeat_;
    int repeats_ = 0;
    bool beganChanging_ = false;
};

} // namespace

Error withoutJournalAdvice(const Error& error) {
    return error.phrase().code() == words::journalFailed.code
               ? error
               : Error(error.kind(), words::journalFailed(error.phrase()));
}

JobReport runJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control) {
    fleet.keyspace().requireWritable();
    JobReport report{.spec = spec, .state = JobState::Running};
    report.spec.selection = resolved(spec.selection, fleet);
    try {
        return JobRun(fleet, std::move(report), journal, control, std::nullopt).run();
    } catch (const Error& error) {
        throw error.kind() == ErrorKind::Storage && journal != nullptr && !spec.undoes ? withoutJournalAdvice(error)
                                                                                       : error;
    }
}

JobReport resumeJob(Fleet& fleet, JobId id, Journal& journal, JobControl& control, const JobSpec& unstored) {
    fleet.keyspace().requireWritable();
    (void)journal.job(fleet.spec(), id); // Notices a kill, which cannot be seen under our own claim.
    Journal::Claim claim = journal.claim(id);
    JobReport report = journal.job(fleet.spec(), id);
    if (!report.canResume()) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("cannotBeResumed", "job %1 is %2, and cannot be resumed")(id, describe(report.state)));
    }
    report.spec.destination = unstored.destination;
    report.spec.truth.database = unstored.truth.database;
    report.state = JobState::Running;
    report.errors.clear();
    report.warnings.clear();
    return JobRun(fleet, std::move(report), &journal, control, std::move(claim)).run();
}

} // namespace unread::ops
