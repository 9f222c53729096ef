#include "ops/jobs/memory_change.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "words/jobs.h"

#include <algorithm>

namespace unread::ops {
namespace {

JobReport jobToUndo(JobContext& context, Journal::Claim& claim) {
    if (context.journal == nullptr || !context.spec.undoes) {
        throw Error(ErrorKind::InvalidInput, words::undoNeedsJournal);
    }
    const JobId id = *context.spec.undoes;
    JobReport done = context.journal->job(context.fleet.spec(), id);
    if (!context.previewing()) {
        claim = context.journal->claim(id);
        done = context.journal->job(context.fleet.spec(), id);
    }
    if (!done.canUndo()) {
        if (done.state == JobState::Running) {
            throw Error(ErrorKind::Busy, words::jobIsRunning(id));
        }
        throw Error(ErrorKind::InvalidInput, done.state == JobState::Undone
                                                 ? words::undoneAlready(id)
                                                 : words::cannotBeUndone(id, traitsOf(done.spec).title));
    }
    return done;
}

class UndoPlan : public JobPlan {
public:
    explicit UndoPlan(JobContext& context)
        : context_(context), done_(jobToUndo(context, claim_)), saved_(*context.journal, done_.id.value_or(0)),
          reverser_(traitsOf(done_.spec).makeReverser(context, done_.spec, saved_)) {
        context.setSubject(traitsOf(done_.spec).subject);
    }

    [[nodiscard]] bool bulk() const override { return reverser_->bulk(); }

    void prepare() override {
        context_.note(words::jobWas(saved_.job(), traitsOf(done_.spec).title));
        if (!context_.previewing()) {
            reverser_->discardStaged();
        }
    }

    void begin() override { restoreChoices(context_, saved_); }

    void find(Findings& findings) override {
        const auto chunks = saved_.chunks(JobRecords::Holding::Items);
        context_.control.beginPhase(JobPhase::Finding, done_.totals.changed);
        // Lists that have moved on take no room, so where room may be short a running undo looks at them first too.
        const bool looks =
            context_.previewing() || std::ranges::any_of(measureMemory(context_.fleet), [&](const MemoryChange& now) {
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
                        {chunk.instance, 0, {.list = done.list, .state = ItemState::Failed, .remark = done.remark}});
                } else if (done.saved && done.state != ItemState::Pending) {
                    const ItemKey key = chunk.keyOf(done);
                    found.push_back({chunk.instance,
                                     -static_cast<double>(key),
                                     {.list = done.list,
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

    void apply(Chunk& chunk, Lane::Items open, Lane& lane) override {
        lane.recordIntent(chunk, open);
        Chunk source;
        lane.inBatches(open, 1, [&](Lane::Items batch) {
            std::vector<Reversal> reversals;
            for (WorkItem* item : batch) {
                if (item->origin / Chunk::mostItems != source.id) {
                    reverser_->reverse(std::exchange(reversals, {}), lane);
                    source = saved_.load(item->origin / Chunk::mostItems);
                }
                const WorkItem& done = source.items.at(static_cast<std::size_t>(item->origin % Chunk::mostItems));
                if (done.saved) {
                    reversals.push_back({item, &done});
                } else if (done.state == ItemState::Lost) {
                    item->settle(ItemState::Failed, done.remark);
                } else {
                    item->settle(ItemState::Skipped, words::neverChanged);
                }
            }
            reverser_->reverse(reversals, lane);
        });
    }

    void finish(const JobReport& report) override {
        if (!context_.previewing() && report.totals.failed == 0) {
            reverser_->finish();
        }
        if (report.totals.skipped > 0) {
            context_.note(words::undoSkips(countOf(report.subject, report.totals.skipped)));
        }
    }

private:
    void check(const std::string& instance, std::span<const Reversal> reversals) {
        Lane& lane = checkers_.try_emplace(instance, context_, instance).first->second;
        std::vector<WorkItem*> items;
        for (const Reversal& reversal : reversals) {
            items.push_back(reversal.item);
        }
        lane.inBatches(items, 1, [&](Lane::Items batch) {
            reverser_->check(reversals.subspan(static_cast<std::size_t>(batch.data() - items.data()), batch.size()));
        });
        for (WorkItem* item : items) {
            if (item->open() && !item->remark.empty()) {
                item->settle(ItemState::Failed, item->remark);
            }
        }
    }

    JobContext& context_;
    Journal::Claim claim_; ///< Keeps the job from being resumed, or undone twice at once.
    JobReport done_;
    JobRecords saved_;
    std::unique_ptr<Reverser> reverser_;
    std::map<std::string, Lane> checkers_;
};

} // namespace

JobTraits undoJob(const JobSpec& spec) {
    return {.verb = words::undoVerb,
            .icon = "undo",
            .title = words::undoTitle(spec.undoes.value_or(0)),
            .command = words::undoCommand,
            .keeps = words::undoKeeps,
            .loses = words::undoLoses,
            .selectsLists = false,
            .setsChoices = true,
            .makePlan = planOf<UndoPlan>};
}

} // namespace unread::ops
