// Copies again the lists that a compare has found to differ, each from the fleet that is right. An item's saved state
// has the fleet that was written and what it held, and its mark the count that the list was about to get.

#include "ops/jobs/move/list_copier.h"
#include "ops/jobs/move/move.h"
#include "ops/jobs/plans/key_items.h"
#include "words/common.h"

#include <filesystem>

namespace unread::ops {
namespace {

std::vector<std::string> textsOfContents(const ListContents& contents) {
    std::vector<std::string> texts{std::to_string(contents.count), contents.filter, contents.entry,
                                   std::to_string(contents.dayLength)};
    texts.insert(texts.end(), contents.ids.begin(), contents.ids.end());
    return texts;
}

std::string digestOf(ListContents contents) {
    std::ranges::sort(contents.ids);
    return redis::sha1Hex(encodeTexts(textsOfContents(contents))).substr(0, 12);
}

SavedState savedStateOf(Side target, const BySide<ListContents>& contents) {
    const ListContents& held = contents[target];
    const std::int64_t ends = held.ttl > Millis(0) ? unixMillis(systemTime() + held.ttl) : 0;
    return {{contents[otherSide(target)].count, ends, std::string(sideNames(target))},
            encodeTexts(textsOfContents(held))};
}

Side sideWritten(const SavedState& saved) {
    return sideNames.parse(saved.mark.digest);
}

/// Of a big set there are only `cap` ids, so a counter then carries its count.
ListContents contentsOf(const SavedState& saved) {
    const std::vector<std::string> texts = decodeTexts(saved.image);
    constexpr std::ptrdiff_t firstId = 4;
    return {.count = parseNumber<std::int64_t>(texts.at(0)).value_or(0),
            .setSize = std::ssize(texts) - firstId,
            .ids = {texts.begin() + firstId, texts.end()},
            .filter = texts.at(1),
            .entry = texts.at(2),
            .dayLength = parseNumber<std::int64_t>(texts.at(3)).value_or(0),
            .ttl = lifeLeft(saved.mark).value_or(Millis(0))};
}

std::vector<Result<ListContents>> readFrom(const FleetPair& pair, Side side, std::span<const ListId> lists) {
    return ListTransfer(pair[side].keyspace(), pair[otherSide(side)].keyspace()).read(lists);
}

class RepairPlan : public JobPlan {
public:
    explicit RepairPlan(JobContext& context)
        : context_(context), move_(context.fleet, context.destination(context.spec.source)), pair_(move_.pair()) {
        requireInput(context.spec.repairs != nullptr,
                     WORDING("repairNeedsCompare", "a repair starts from a compare; run 'move compare --repair'"));
        for (const Side source : bothSides) {
            if (pair_.canWrite(otherSide(source))) {
                copiers_[source].emplace(pair_, source, context.control, context.spec.fullSpeed);
            }
        }
    }

    std::vector<SetupStep> prepare() override {
        state_ = move_.status().state;
        return {};
    }

    void find(Findings& findings) override {
        constexpr std::int64_t likelyJournalBytes = 512;
        std::vector<Finding> found;
        context_.spec.repairs->lists.each([&](const std::string& /*instance*/, WorkItem& item) {
            const std::string instance = pair_.holdersOf(Side::Old, item.list()).front()->address();
            found.push_back({instance, 0, {.name = item.list(), .journalBytes = likelyJournalBytes}});
            if (found.size() == Chunk::mostItems) {
                findings.add(std::exchange(found, {}));
            }
        });
        findings.add(found);
    }

    void change(RunContext& run) override { run.workThroughItems(std::bind_front(&RepairPlan::apply, this)); }

private:
    using Verdicts = std::map<const WorkItem*, Verdict>;

    void apply(Items open, InstanceWorker& worker) {
        Verdicts verdicts;
        worker.pacer.inBatches(open, 4, [&](Items batch) { decide(batch, verdicts); });
        const auto decided = itemsWhere(open, [&](const WorkItem& item) { return verdicts.contains(&item); });
        worker.changeInBatches(decided, 5, [&](Items batch) {
            for (const Side source : bothSides) {
                const auto fromThere = [&](const WorkItem& item) { return verdicts.at(&item).source == source; };
                copy(source, itemsWhere(batch, fromThere), verdicts);
            }
        });
    }

    /// Saves what each list holds in the fleet that is wrong. Skips those that need nothing, or have no source.
    void decide(Items items, Verdicts& verdicts) {
        const std::vector<Difference> differences = differencesOf(pair_, listsOf(items), context_.spec.repairs->ids);
        Arbiter arbiter(pair_, state_, context_.spec.repairs->keep);
        for (const auto& [position, text, contents] : differences) {
            WorkItem& item = *items[position];
            if (!contents.ok()) {
                item.noteError(contents.error());
            } else if (const Verdict verdict = arbiter.judge(item.list(), contents.value());
                       verdict.hasSource() && copiers_[verdict.source]) {
                verdicts[&item] = verdict;
                // One in flight keeps what it saved, since it may have been written since.
                item.saved = item.state == ItemState::InFlight && item.saved
                                 ? item.saved
                                 : savedStateOf(otherSide(verdict.source), contents.value());
            }
        }
        for (WorkItem* item : items) {
            if (item->ready() && !verdicts.contains(item)) {
                item->settle(item->state == ItemState::InFlight ? ItemState::Changed : ItemState::Skipped);
            }
        }
    }

    void copy(Side source, Items items, const Verdicts& verdicts) {
        if (items.empty()) {
            return;
        }
        const std::vector<ListId> lists = listsOf(items);
        // The source may have lost data since it was chosen.
        const auto guard = [&](std::span<const ListId> read, bool again) {
            using enum ListCopier::Permit;
            Arbiter arbiter(pair_, state_);
            std::vector<ListCopier::Permit> permits;
            for (const ListId& list : read) {
                const auto position = static_cast<std::size_t>(std::ranges::find(lists, list) - lists.begin());
                const Verdict::Basis basis = verdicts.at(items[position]).basis;
                permits.push_back(basis == Verdict::Basis::Whole ? (arbiter.isWhole(source, list) ? Overwrite : Leave)
                                  : basis == Verdict::Basis::Higher && !again ? Raise
                                                                              : Overwrite);
            }
            return permits;
        };
        const auto results = copiers_[source].value().copy(lists, guard);
        const auto now = readFrom(pair_, otherSide(source), lists);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (results[i].ok()) {
                items[i]->left =
                    now[i].ok() ? std::optional(ListMark{.digest = digestOf(now[i].value())}) : std::nullopt;
                items[i]->settle(ItemState::Changed);
            } else if (results[i].error().kind() != ErrorKind::Cancelled) {
                items[i]->noteError(results[i].error());
            }
        }
    }

    JobContext& context_;
    Move move_;
    const FleetPair& pair_;
    BySide<std::optional<ListCopier>> copiers_; ///< By source.
    MoveState state_;
};

/// Puts back what a list held, unless it has changed since the repair.
class RepairReverser : public Reverser {
public:
    RepairReverser(JobContext& context, const JobSpec& done) : move_(context.fleet, context.destination(done.source)) {}

    void check(std::span<const Reversal> reversals) override {
        eachSide(reversals, [&](Side side, std::span<const Reversal> some, std::span<const ListId> lists) {
            const auto now = readFrom(move_.pair(), side, lists);
            for (std::size_t i = 0; i < some.size(); ++i) {
                const auto& [item, done] = some[i];
                const ListMark& saved = done->saved.value().mark;
                if (!now[i].ok()) {
                    item->noteError(now[i].error());
                } else if (lifeLeft(saved).value_or(Millis(1)) <= Millis(0)) {
                    item->settle(ItemState::Skipped, words::contentsExpired);
                } else if (done->left ? digestOf(now[i].value()) != done->left->digest
                                      : now[i].value().count != saved.count) {
                    item->settle(ItemState::Skipped, words::listMovedOn);
                }
            }
        });
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& /*worker*/) override {
        // The operator doubts the repair's choice, so from now on neither fleet counts as whole.
        std::call_once(doubting_, [this] {
            move_.record().update([](MoveState& state) {
                for (const Side side : bothSides) {
                    state.sides[side].gaps.bypasses += writesBoth(state.phase) ? 1 : 0;
                }
            });
        });
        check(reversals);
        eachSide(reversals, [&](Side side, std::span<const Reversal> some, std::span<const ListId> lists) {
            std::vector<ListTransfer::Order> orders;
            for (std::size_t i = 0; i < some.size(); ++i) {
                orders.push_back({lists[i], contentsOf(some[i].done->saved.value()), ListTransfer::Mode::Write});
                MemoryHeadroom(*move_.pair().holdersOf(side, lists[i]).front())
                    .take(bytesOfMembers(orders.back().contents.ids));
            }
            Keyspace& keyspace = move_.pair()[side].keyspace();
            const auto results = ListTransfer(keyspace, keyspace).mirror(orders);
            for (std::size_t i = 0; i < some.size(); ++i) {
                results[i].ok() ? some[i].item->settle(ItemState::Changed)
                                : some[i].item->noteError(results[i].error());
            }
        });
    }

private:
    /// Gives `work` the reversals that are still to do, by the fleet that was written.
    template <class Work>
    static void eachSide(std::span<const Reversal> reversals, const Work& work) {
        for (const Side side : bothSides) {
            std::vector<Reversal> some;
            std::vector<ListId> lists;
            for (const Reversal& one : reversals) {
                if (one.item->ready() && sideWritten(one.done->saved.value()) == side) {
                    some.push_back(one);
                    lists.push_back(one.item->list());
                }
            }
            work(side, some, lists);
        }
    }

    Move move_;
    std::once_flag doubting_;
};

} // namespace

JobTraits repairJob(const JobSpec& spec) {
    return {
        .verb = WORDING("repairMoveVerb", "Repair"),
        .icon = "migrate",
        .title = WORDING("repairMoveTitle",
                         "Repair the move to %1")(printable(std::filesystem::path(spec.source).filename().string())),
        .command = WORDING("repairMoveCommand", "Repair %1"),
        .keeps = WORDING("repairMoveKeeps", "Each list stays as it is in the fleet that has it right."),
        .loses = WORDING("repairMoveLoses",
                         "The other fleet's copy is replaced. The journal keeps its count and up to 500 of its ids."),
        .selectsLists = false,
        .lease = LeaseUse::Always,
        .reach = JobReach::AnyInstance,
        .resumable = false,
        .takesShapes = true,
        .makePlan = planOf<RepairPlan>,
        .makeReverser = [](JobContext& context, const JobSpec& done, JobRecords) -> std::unique_ptr<Reverser> {
            return std::make_unique<RepairReverser>(context, done);
        }};
}

} // namespace unread::ops
