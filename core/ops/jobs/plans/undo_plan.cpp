#include "ops/jobs/memory_change.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

JobReport jobToUndo(JobContext& context, Journal::Claim& claim) {
    if (!context.undone) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("undoNeedsJournal", "an undo needs the journal, and the number of a job in it"));
    }
    const JobId id = context.undone->id.value_or(0);
    claim = context.isPreview() ? nullptr : context.journal->claim(id);
    JobReport done = context.journal->job(context.fleet.spec(), id);
    if (!done.canUndo()) {
        if (done.state == JobState::Running) {
            throw Error(ErrorKind::Busy, words::jobIsRunning(id));
        }
        throw Error(ErrorKind::InvalidInput,
                    done.state == JobState::Undone
                        ? words::undoneAlready(id)
                        : WORDING("cannotBeUndone", "job %1 (%2) cannot be undone")(id, traitsOf(done.spec).title));
    }
    return done;
}

class UndoPlan : public JobPlan {
public:
    explicit UndoPlan(JobContext& context)
        : context_(context), done_(jobToUndo(context, claim_)),
          saved_(*context.journal, done_.id.value_or(0), done_.subject),
          reverser_(traitsOf(done_.spec).makeReverser(context, done_.spec, saved_)) {}

    std::vector<SetupStep> prepare() override {
        context_.note(WORDING("jobWas", "Job %1 was: %2.")(saved_.job(), traitsOf(done_.spec).title));
        return {{.preview = [this] { describeChoices(context_, saved_); },
                 .run = [this](RunContext& run) { reverser_->discardStaged(run.token()); }}};
    }

    void find(Findings& findings) override {
        const auto chunks = saved_.chunks(JobRecords::Holding::Items);
        context_.control.beginPhase(JobPhase::Finding, done_.totals.changed);
        // Lists that have moved on take no room, so where room may be short a running undo looks at them first too.
        const bool looks =
            context_.isPreview() || std::ranges::any_of(measureMemory(context_.fleet), [&](const MemoryChange& now) {
                return now.limit && now.before.value_or(0) + 2 * std::max<std::int64_t>(0, done_.totals.bytesFreed) >
                                        fillLimit(*now.limit);
            });
        for (std::size_t i = 0; i < chunks.size() && context_.control.proceed(); ++i) {
            const Chunk chunk = saved_.load(chunks[i].first);
            std::vector<Finding> found;
            found.reserve(chunk.items.size());
            std::vector<Reversal> reversals;
            for (const WorkItem& done : chunk.items) {
                if (done.state == ItemState::Lost) {
                    found.push_back(
                        {chunk.instance, 0, {.name = done.name, .state = ItemState::Failed, .remark = done.remark}});
                } else if (done.saved && done.state != ItemState::Pending) {
                    const ItemKey key = chunk.keyOf(done);
                    found.push_back({chunk.instance,
                                     -static_cast<double>(key),
                                     {.name = done.name,
                                      .foundOn = done.foundOn,
                                      .bytesFreed = -done.bytesFreed,
                                      .journalBytes = done.journalBytes,
                                      .origin = key}});
                    reversals.push_back({&found.back().item, &done});
                }
            }
            if (looks) {
                check(chunk.instance, reversals);
            }
            findings.add(found);
            context_.control.advance(std::ssize(found));
        }
    }

    void change(RunContext& run) override {
        describeChoices(context_, saved_);
        restoreChoices(context_, saved_);
        run.workThroughItems(std::bind_front(&UndoPlan::apply, this));
    }

    void finish(RunContext& /*run*/, const JobReport& report) override {
        if (report.totals.failed == 0) {
            reverser_->finish();
        }
    }

    void summarize(JobReport& report) override {
        if (report.totals.skipped > 0) {
            context_.note(WORDING("undoSkips", "It skips %1 that moved on after the job.")(
                countOf(report.subject, report.totals.skipped)));
        }
    }

private:
    void apply(Items open, InstanceWorker& worker) {
        Chunk source;
        worker.changeInBatches(open, 1, [&](Items batch) {
            std::vector<Reversal> reversals;
            for (WorkItem* item : batch) {
                if (item->origin / Chunk::mostItems != source.id) {
                    reverser_->reverse(std::exchange(reversals, {}), worker);
                    source = saved_.load(item->origin / Chunk::mostItems);
                }
                const WorkItem& done = source.items.at(static_cast<std::size_t>(item->origin % Chunk::mostItems));
                if (done.saved) {
                    reversals.push_back({item, &done});
                } else if (done.state == ItemState::Lost) {
                    item->settle(ItemState::Failed, done.remark);
                } else {
                    item->settle(ItemState::Skipped, WORDING("neverChanged", "the job did not change it after all"));
                }
            }
            reverser_->reverse(reversals, worker);
        });
    }

    void check(const std::string& instance, std::span<const Reversal> reversals) {
        const std::vector<WorkItem*> items = itemsOf(reversals);
        pacers_.try_emplace(instance, context_, instance).first->second.inBatches(items, 1, [&](Items batch) {
            reverser_->check(reversals.subspan(static_cast<std::size_t>(batch.data() - items.data()), batch.size()));
        });
        for (WorkItem* item : itemsWhere(items, &WorkItem::troubled)) {
            item->settle(ItemState::Failed, item->remark);
        }
    }

    JobContext& context_;
    Journal::Claim claim_; ///< Keeps the job from being resumed, or undone twice at once.
    JobReport done_;
    JobRecords saved_;
    std::unique_ptr<Reverser> reverser_;
    std::map<std::string, ItemPacer> pacers_;
};

} // namespace

JobTraits undoJob(const JobSpec& spec) {
    return {.verb = WORDING("undoVerb", "Undo"),
            .icon = "undo",
            .title = WORDING("undoTitle", "Undo job %1")(spec.undoes.value_or(0)),
            .command = WORDING("undoCommand", "Restore %1"),
            .keeps = WORDING("undoKeeps", "Whatever has moved on since the job is skipped, so no newer write is lost."),
            .loses = WORDING("undoLoses", "The memory that the job freed is taken again. An undo cannot be undone."),
            .selectsLists = false,
            .setsChoices = true,
            .takesShapes = true,
            .makePlan = planOf<UndoPlan>};
}

} // namespace unread::ops
