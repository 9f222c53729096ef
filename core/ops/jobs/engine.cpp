#include "ops/jobs/engine.h"

#include "ops/jobs/lease.h"
#include "ops/jobs/log/job_beacon.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/schedule.h"
#include "ops/support/async.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "words/jobs.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// One run of a job, from its start or from where an earlier run left it.
class JobRun {
public:
    JobRun(Fleet& fleet, JobReport report, Journal* journal, JobControl& control)
        : report_(std::move(report)), context_(fleet, report_, control, journal), plan_(context_.makePlan()) {}

    JobReport start() {
        context_.checkSettings();
        Journal& journal = context_.journal != nullptr ? *context_.journal : scratch_.emplace(QString());
        claim_ = journal.begin(context_.fleet.spec(), report_);
        const JobId id = report_.id.value_or(0);
        context_.storage.emplace(journal, id);
        try {
            takeLease();
        } catch (const Error&) {
            journal.discard(id);
            throw;
        }
        announce();
        if (context_.traits.watchesServers) {
            report_.memory = context_.measureMemory();
        }
        fresh_ = true;
        const std::optional<Error> failure = workUntilItHolds();
        if (failure && untouched()) {
            (void)attempt([&] { plan_->abandon(); });
            (void)attempt([&] { journal.discard(id); });
            beacon_->withdraw();
            throw Error(*failure);
        }
        return conclude(failure);
    }

    JobReport resume(Journal& journal, Journal::Claim claim) {
        claim_ = std::move(claim);
        context_.storage.emplace(journal, report_.id.value_or(0));
        report_.errors.clear();
        report_.warnings.clear();
        context_.checkSettings();
        takeLease();
        report_.state = JobState::Running;
        journal.save(report_);
        reopen({});
        announce();
        return conclude(workUntilItHolds());
    }

private:
    void takeLease() {
        const auto id = context_.journal != nullptr ? report_.id : std::nullopt;
        context_.control.identify(id, report_.name);
        if (!plan_->bulk()) {
            return;
        }
        const std::string holder = operatorName() + " since " + formatTime(systemTime()) + ", " +
                                   (id ? "job " + std::to_string(*id) + ", " : "") + context_.traits.title.english();
        lease_.emplace(context_.keyspace, context_.token(), holder, [this](const Error& loss) {
            leaseLoss_ = loss;
            context_.control.interrupt();
        });
    }

    void announce() {
        const auto& undoes = report_.spec.undoes;
        beacon_ = std::make_unique<JobBeacon>(
            context_.fleet, report_, context_.control,
            undoes ? std::optional(context_.journal->job(context_.fleet.spec(), *undoes)) : std::nullopt);
    }

    /// Opens the failed items again, and all those of the instances that have restarted. Their lists are sought anew.
    void reopen(const std::set<std::string>& restarted) {
        JobRecords& records = context_.records();
        if (records.totals().failed == 0 && restarted.empty()) {
            return;
        }
        records.setPlanned(false);
        records.dropSettled();
        // Counters are filed under the instance that they came from, but it is the counter store that must keep them.
        const bool everywhere = !restarted.empty() && context_.traits.writesElsewhere;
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

    /// A server that restarts may come back from an older file, without what the job did there. So the job goes over
    /// it again. Gives what stopped the job, if that was neither its end nor the operator.
    std::optional<Error> workUntilItHolds() {
        constexpr int mostRounds = 3;
        const auto outcome = attemptAnything([&] {
            for (int round = 1;; ++round) {
                work();
                const std::set<std::string> restarted = stopped() ? std::set<std::string>() : noteMemoryAfter();
                if (restarted.empty()) {
                    return;
                }
                const Phrase names = someOf({restarted.begin(), restarted.end()});
                if (!context_.traits.resumable || round == mostRounds) {
                    throw Error(ErrorKind::Unreachable, words::restartLostChanges(names));
                }
                context_.warn(words::restartRedone(names));
                reopen(restarted);
                for (MemoryChange& change : report_.memory) {
                    change.runId = restarted.contains(change.instance) ? runIds_[change.instance] : change.runId;
                }
                report_.errors.clear();
                plan_.reset();
                plan_ = context_.makePlan();
            }
        });
        return outcome.ok() || outcome.error().kind() == ErrorKind::Cancelled
                   ? std::nullopt
                   : std::optional(withAdvice(outcome.error()));
    }

    void work() {
        context_.records().journal().save(report_);
        plan_->prepare();
        if (!context_.records().planned()) {
            findLists();
        }
        changeLists();
    }

    void findLists() {
        JobRecords& records = context_.records();
        Findings findings;
        records.dropSettled();
        for (const auto& [id, instance] : records.chunks(JobRecords::Holding::Items)) {
            findings.exclude(records.load(id).items);
        }
        plan_->find(findings);
        if (!context_.control.proceed()) {
            return;
        }
        const JobEstimate expected = schedule(findings, *plan_, context_);
        // A job that has begun is finished as far as there is room.
        const bool grows =
            std::ranges::any_of(expected.freedByInstance, [](const auto& freed) { return freed.second < 0; });
        if (std::exchange(fresh_, false) && grows) {
            std::vector<MemoryChange> memory = context_.measureMemory();
            if (const auto refusals = estimateMemory(expected, memory, context_); !refusals.empty()) {
                // A migration has had to set its choices before it looked.
                restoreChoices(context_, records);
                choicesRestored_ = report_.errors.empty() && !stopped();
                throw Error(ErrorKind::OutOfMemory, refusals.front());
            }
        }
        if (context_.saves() && context_.traits.undoable()) {
            records.journal().makeRoom(expected.journalBytes);
        }
        records.setPlanned(report_.errors.empty());
    }

    void changeLists() {
        std::map<std::string, std::vector<std::int64_t>> byInstance;
        for (const auto& [id, instance] : context_.records().chunks(JobRecords::Holding::OpenItems)) {
            byInstance[instance].push_back(id);
        }
        const std::vector<std::pair<std::string, std::vector<std::int64_t>>> lanes(byInstance.begin(),
                                                                                   byInstance.end());
        const JobTotals totals = context_.records().totals();
        context_.control.beginPhase(JobPhase::Changing,
                                    totals.matched - totals.changed - totals.skipped - totals.failed);
        context_.control.advance(0, totals);
        beganChanging_ = true;
        if (!stopped()) {
            plan_->begin();
        }
        begun_ = !stopped();
        inParallel(lanes.size(), [&](std::size_t i) {
            try {
                Lane(context_, lanes[i].first).run(*plan_, lanes[i].second);
            } catch (...) {
                context_.control.interrupt();
                throw;
            }
        });
    }

    /// Whether it is sure that the job has changed nothing on the servers.
    bool untouched() {
        const auto choices = attempt([&] {
            bool any = false;
            context_.records().eachChoice([&](auto) {
                any = true;
                return false;
            });
            return any;
        });
        return !beganChanging_ && (choicesRestored_ || (choices.ok() && !choices.value()));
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
        const bool read = recorded([&] {
            // After a failure to write, the count in memory is ahead of the journal's.
            report_.totals = failure && beganChanging_ ? report_.totals : context_.records().totals();
            report_.remarks = context_.records().remarks(0, JobReport::mostRemarks);
            report_.journalBytes = context_.saves() ? context_.records().bytes() : 0;
        });
        JobTotals& totals = report_.totals;
        const std::int64_t open = totals.matched - totals.changed - totals.skipped - totals.failed;
        const bool ended = read && holds && !failure && open == 0 && begun_ && (!stopped() || planned());
        if (ended) {
            report_.state = report_.clean() ? JobState::Done : JobState::Incomplete;
            recorded([&] { plan_->finish(report_); });
        } else if (context_.control.stoppedAs() == JobState::Cancelled || !context_.saves() ||
                   !context_.traits.resumable) {
            report_.state = JobState::Cancelled;
            totals.skipped += open;
        } else {
            report_.state = JobState::Interrupted;
        }
        report_.duration += std::chrono::ceil<Millis>(SteadyClock::now() - started_);
        beacon_->finish(report_);
        recorded([&] { context_.records().journal().save(report_); });
        if (context_.journal == nullptr) {
            report_.id.reset();
        }
        return report_;
    }

    [[nodiscard]] bool stopped() const { return context_.control.stoppedAs().has_value(); }

    bool planned() {
        const auto stored = attempt([&] { return context_.records().planned(); });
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
                context_.warn(words::primariesChanged);
                continue;
            }
            known->after = now.before;
            runIds_[now.instance] = now.runId;
            if (known->runId.empty()) {
                known->runId = now.runId;
            } else if (now.runId.empty() && changedSomethingOn(now.instance)) {
                context_.fail(words::stoppedAnswering(now.instance));
            } else if (!now.runId.empty() && now.runId != known->runId && (!plan_ || plan_->writesTo(now.instance))) {
                restarted.insert(now.instance);
            }
        }
        return restarted;
    }

    bool changedSomethingOn(const std::string& instance) {
        const auto chunks = attempt([&] { return context_.records().chunks(JobRecords::Holding::Items); });
        return !chunks.ok() || std::ranges::any_of(chunks.value(), [&](const auto& chunk) {
            return chunk.second == instance || context_.traits.writesElsewhere;
        });
    }

    [[nodiscard]] Error withAdvice(const Error& error) const {
        const bool avoidable = error.kind() == ErrorKind::Storage && context_.saves() && !report_.spec.undoes;
        return avoidable ? withoutJournalAdvice(error) : error;
    }

    SteadyClock::time_point started_ = SteadyClock::now();
    JobReport report_;
    std::optional<Journal> scratch_;
    JobContext context_;
    std::unique_ptr<JobPlan> plan_;
    Journal::Claim claim_;
    std::map<std::string, std::string> runIds_; ///< As last seen, by instance.
    std::optional<Error> leaseLoss_; ///< Set on the lease's thread, so it is read only once the lease has gone.
    std::optional<Lease> lease_;
    std::unique_ptr<JobBeacon> beacon_;
    bool fresh_ = false;
    bool choicesRestored_ = false;
    bool begun_ = false; ///< The plan's begin() has run to its end.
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
        return JobRun(fleet, std::move(report), journal, control).start();
    } catch (const Error& error) {
        throw error.kind() == ErrorKind::Storage && journal != nullptr && !spec.undoes ? withoutJournalAdvice(error)
                                                                                       : error;
    }
}

JobReport resumeJob(Fleet& fleet, JobId id, Journal& journal, JobControl& control, std::shared_ptr<Fleet> destination) {
    fleet.keyspace().requireWritable();
    (void)journal.job(fleet.spec(), id); // Notices a kill, which cannot be seen under our own claim.
    Journal::Claim claim = journal.claim(id);
    JobReport report = journal.job(fleet.spec(), id);
    if (!report.canResume()) {
        throw Error(ErrorKind::InvalidInput, words::cannotBeResumed(id, describe(report.state)));
    }
    report.spec.destination = std::move(destination);
    return JobRun(fleet, std::move(report), &journal, control).resume(journal, std::move(claim));
}

} // namespace unread::ops
