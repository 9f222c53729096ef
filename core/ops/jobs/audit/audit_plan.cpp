#include "ops/jobs/audit/audit.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/tools/footprint.h"

namespace unread::ops {
namespace {

constexpr auto repairBadgesText = WORDING("repairBadgesCommand", "Repair %1");

/// One try at repairing some lists. Each is saved, read and only then held against the truth. The script that writes it
/// declines if it has changed since it was saved.
class RepairRound {
public:
    RepairRound(InstanceWorker& worker, Truth& truth) : worker_(worker), truth_(truth) {}

    /// Gives whether some list differs in another way than at the last look, and must be given time to settle.
    bool run(Items open, bool mayHaveReads) {
        askBeforeLooking(open);
        look(open);
        const std::vector<WorkItem*> seen = itemsWhere(open, [&](const WorkItem& item) {
            return item.ready() && item.saved && tries_.contains(&item) && tries_.at(&item).state;
        });
        const Moment asked = momentOfAsking(keyspace_.now());
        std::vector<TruthRows> rows = truth_.rowsOf(listsOf(seen));
        std::vector<WorkItem*> wrong;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            Moment moment = truth_.exported() != nullptr ? seen[i]->moment : asked;
            moment.lead = seen[i]->moment.lead;
            moment.knows = moment.knows == Moment::Knows::Still && mayHaveReads ? Moment::Knows::Past : moment.knows;
            if (plan(*seen[i], std::move(rows[i]), moment)) {
                wrong.push_back(seen[i]);
            }
        }
        worker_.changeInBatches(wrong, 1, std::bind_front(&RepairRound::write, this));
        checkAgain(wrong);
        for (WorkItem* item : itemsWhere(open, [](const WorkItem& one) { return one.state == ItemState::Pending; })) {
            item->saved.reset();
        }
        return unsettled_;
    }

private:
    struct Try {
        std::optional<ListState> state{};
        Rewrite rewrite{};
        TruthRows rows{};
        bool untouched = true; ///< It is as it was saved for an undo.
    };

    void askBeforeLooking(Items open) {
        const auto seemRight = itemsWhere(open, [&](const WorkItem& item) {
            return item.difference == Judgement::onlyBadgeAgrees && truth_.exported() == nullptr;
        });
        std::vector<TruthRows> rows = truth_.rowsOf(listsOf(seemRight));
        for (std::size_t i = 0; i < seemRight.size(); ++i) {
            rowsBefore_[seemRight[i]] = std::move(rows[i]);
        }
    }

    void look(Items open) {
        // An item in flight keeps what it first saved, so it needs a mark of its own.
        const auto begun = itemsWhere(open, [](const WorkItem& item) { return item.saved.has_value(); });
        worker_.pacer.inBatches(begun, 1, [&](Items batch) {
            std::vector<Edit> edits;
            std::ranges::for_each(batch, [&](auto* item) {
                edits.push_back({targetOf(context_, *item), {Action::Repair}});
            });
            const auto now = ListEditor(keyspace_).save(edits);
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (!now[i].ok()) {
                    batch[i]->noteError(now[i].error());
                    continue;
                }
                const ListMark& mark = now[i].value().mark;
                const ListMark first = batch[i]->saved.value_or(SavedState()).mark;
                tries_[batch[i]] = {.rewrite = {.expected = mark},
                                    .untouched = mark.count == first.count && first.digest.starts_with(mark.digest)};
            }
        });
        saveLists(itemsWhere(open, &WorkItem::ready), worker_);
        worker_.pacer.inBatches(itemsWhere(open, &WorkItem::ready), 2, [&](Items batch) {
            auto states = ListReader(keyspace_).readStates(listsOf(batch));
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (!states[i].ok()) {
                    batch[i]->noteError(states[i].error());
                } else if (const auto& saved = batch[i]->saved) {
                    tries_.try_emplace(batch[i], Try{.rewrite = {.expected = saved->mark}}).first->second.state =
                        std::move(states[i]).value();
                }
            }
        });
    }

    /// Gives whether the list is to be written now.
    bool plan(WorkItem& item, TruthRows rows, const Moment& moment) {
        Try& own = tries_.at(&item);
        const ListState state = own.state.value_or(ListState());
        if (std::exchange(item.scheme, state.info.scheme) != state.info.scheme) {
            return false;
        }
        std::ranges::sort(own.rows = std::move(rows));
        Judgement found = judge(state, own.rows, moment, keyspace_, context_.spec.truth.given);
        const bool again = std::exchange(item.difference, found.difference) == found.difference;
        const bool byChance = rowsBefore_.contains(&item) &&
                              mayAgreeByChance(found, state, rowsBefore_.at(&item), own.rows, keyspace_.settings());
        if (truth_.exported() == nullptr && (byChance || (!again && found.difference != 0))) {
            unsettled_ = true;
            return false;
        }
        if (!isWrong(found.counts.verdict)) {
            const bool doneBefore = item.state == ItemState::InFlight && !own.untouched;
            item.settle(doneBefore ? ItemState::Changed : ItemState::Skipped,
                        doneBefore || found.counts.verdict == AuditVerdict::Right ? Phrase() : changedSince);
            return false;
        }
        own.rewrite = {targetOf(context_, item), own.rewrite.expected, state.lastRead(), std::move(found.items),
                       found.onlyLosesIds};
        item.lastRead = state.lastRead().value_or(Timestamp());
        // If the answer is lost, an undo cannot tell this change from a user's.
        item.left = ListMark{beyondUndo};
        return true;
    }

    void write(Items batch) {
        std::vector<Rewrite> rewrites;
        std::ranges::for_each(batch, [&](const WorkItem* item) { rewrites.push_back(tries_.at(item).rewrite); });
        const auto results = ListEditor(keyspace_).rewrite(rewrites);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            WorkItem& item = *batch[i];
            if (!results[i].ok()) {
                item.noteError(results[i].error());
            } else if (const Edited& edited = results[i].value(); edited.outcome == ChangeOutcome::Changed) {
                item.bytesFreed = edited.bytesFreed.value_or(item.bytesFreed);
                item.left = tries_.at(&item).untouched ? edited.left : ListMark{beyondUndo};
                item.settle(ItemState::Changed);
            } else if (!edited.stale) {
                item.settle(ItemState::Skipped, changedSince);
            }
        }
    }

    /// A read of an empty list leaves no sign unless it is timed, so the database is asked whether there was one.
    void checkAgain(Items written) {
        const auto blind = itemsWhere(written, [&](const WorkItem& item) {
            return item.state == ItemState::Changed && item.scheme != Scheme::Timed && truth_.exported() == nullptr;
        });
        std::ranges::for_each(blind, [](WorkItem* item) { item->state = ItemState::InFlight; });
        std::vector<TruthRows> rows = truth_.rowsOf(listsOf(blind));
        for (std::size_t i = 0; i < blind.size(); ++i) {
            std::ranges::sort(rows[i]);
            if (std::ranges::includes(rows[i], tries_.at(blind[i]).rows)) {
                blind[i]->settle(ItemState::Changed);
            }
        }
    }

    const Phrase changedSince = WORDING("changedSinceTruth", "it has changed since the truth was taken");
    InstanceWorker& worker_;
    JobContext& context_ = worker_.run.context;
    Keyspace& keyspace_ = context_.keyspace;
    Truth& truth_;
    std::map<const WorkItem*, Try> tries_;
    std::map<const WorkItem*, TruthRows> rowsBefore_;
    bool unsettled_ = false;
};

class AuditPlan : public JobPlan {
public:
    explicit AuditPlan(JobContext& context) : context_(context) {
        const JobSpec& spec = context.spec;
        if (!context.isPreview()) {
            context.keyspace.requireOurSchemes();
            requireNoOpenMove(context.fleet);
            requireInput(!spec.sample || spec.truth.isDatabase(),
                         WORDING("sampleCannotRepair", "a repair from an export must look at every list"));
        }
        truth_ = openTruth(spec, context.keyspace, context.control);
    }

    void find(Findings& findings) override {
        std::vector<Finding> found;
        const auto note = [&](const ListInfo& list, const std::string& instance, const Moment& moment,
                              const Judgement& judged) {
            // In the order of the truth's parts, a chunk's rows are in few of them.
            found.push_back({instance, static_cast<double>(Truth::Rows::partOf(list.id.user)), itemFor(list, judged)});
            found.back().item.moment = moment;
            if (std::ssize(found) == Chunk::mostItems) {
                findings.add(std::exchange(found, {}));
            }
        };
        const auto report =
            std::make_shared<const AuditReport>(audit(context_.fleet, context_.spec, *truth_, context_.control, note));
        findings.add(found);
        context_.setAudit(report);
        std::ranges::for_each(report->warnings, std::bind_front(&JobContext::warn, &context_));
        std::ranges::for_each(report->errors, std::bind_front(&JobContext::fail, &context_));
        if (!report->objections.empty() && !context_.spec.force && !context_.isPreview()) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("repairRefused", "refused. %1 If the truth is right, force the repair (--force).")(
                            words::joined(report->objections, words::then)));
        }
    }

    void change(RunContext& run) override {
        const ExportFacts* exported = truth_->exported();
        const bool mayHaveReads = exported != nullptr && mayHaveReadsSince(context_.fleet, exported->taken);
        run.workThroughItems([&](Items items, InstanceWorker& worker) {
            constexpr int mostRounds = 8;
            std::vector<WorkItem*> open = itemsWhere(items, &WorkItem::ready);
            for (int round = 0; round < mostRounds && !open.empty(); ++round) {
                const bool unsettled = RepairRound(worker, *truth_).run(open, mayHaveReads);
                open = itemsWhere(open, &WorkItem::ready);
                if (!sleepUnlessStopped(unsettled ? settlingTime : Millis(0), context_.control.stopToken())) {
                    return;
                }
            }
            for (WorkItem* item : open) {
                item->settle(ItemState::Failed, WORDING("keptChangingInRepair", "it kept changing during the repair"));
            }
        });
    }

private:
    [[nodiscard]] WorkItem itemFor(const ListInfo& list, const Judgement& found) const {
        const std::size_t keyLength = list.id.user.size() + list.id.type.size() + 8;
        const footprint::Cost cost = footprint::of(
            list.scheme, {keyLength, list.id.type.size(), std::ssize(found.items)}, context_.keyspace.settings());
        return {.name = list.id,
                .scheme = list.scheme,
                .action = Action::Rewrite,
                .bytesFreed = list.estimatedBytes - (found.items.empty() ? 0 : cost.perList()),
                .bytesPerUser = list.exists ? 0 : cost.perUser,
                .journalBytes = 100 + list.idBytes,
                .difference = found.difference};
    }

    JobContext& context_;
    std::unique_ptr<Truth> truth_;
};

} // namespace

JobTraits auditJob(const JobSpec& spec) {
    const TruthSource& truth = spec.truth;
    const Phrase lists = spec.selection.describe();
    return {.verb = WORDING("repairBadgesVerb", "Repair"),
            .icon = "audit",
            .title = truth.given          ? WORDING("repairFromIds", "Repair %1 from given ids")(lists)
                     : truth.isDatabase() ? WORDING("repairFromDatabase", "Repair %1 from the database")(lists)
                                          : WORDING("repairFromExport", "Repair %1 from an export")(lists),
            .command = repairBadgesText,
            .keeps = WORDING("repairBadgesKeeps",
                             "Right badges stay as they are, and so does whatever users have got or read since."),
            .loses = WORDING("repairBadgesLoses", "Wrong badges change to what the truth says."),
            .write = Write::NewData,
            .resumable = !truth.given && truth.file != "-",
            .takesShapes = true,
            .makePlan = planOf<AuditPlan>,
            .makeReverser = makeListReverser};
}

} // namespace unread::ops
