#include "ops/jobs/contract/paged_growth.h"
#include "ops/jobs/plans/key_items.h"
#include "ops/keys/key_writer.h"
#include "words/common.h"

// Adds and removes members of one key. A saved state's image is the member's score before, or empty if it was absent.
namespace unread::ops {
namespace {

constexpr auto memberMovedOnText = WORDING("memberMovedOn", "it is not as the job left it");

std::optional<double> scoreWanted(const KeyEdit& edit) {
    return edit.action == KeyAction::Add ? std::optional(edit.score.value_or(1)) : std::nullopt;
}

std::optional<double> scoreSaved(const SavedState& saved) {
    return saved.image.empty() ? std::nullopt : std::optional(parseScore(saved.image));
}

/// `table` has followed the key's earlier batches.
std::int64_t growthOf(std::span<const MemberSwap> swaps, const KeyFacts& key, KeyType type, PagedGrowth& table) {
    std::vector<std::string> added;
    for (const MemberSwap& swap : swaps) {
        if (swap.to && !swap.from) {
            added.push_back(swap.member);
        }
    }
    if (added.empty()) {
        return 0;
    }
    // A key in a compact encoding can turn into a table at any new member.
    const bool compact = key.encoding && key.encoding != "hashtable" && key.encoding != "skiplist";
    constexpr std::int64_t bytesOnceConverted = 128;
    constexpr std::int64_t bytesOfSkipListNode = 64;
    return table.add(added) + (compact ? key.size.value_or(0) * bytesOnceConverted : 0) +
           (type == KeyType::SortedSet ? std::ssize(added) * bytesOfSkipListNode : 0);
}

class MemberPlan : public JobPlan {
public:
    explicit MemberPlan(JobContext& context) : context_(context), edit_(context.spec.keyEdit) { edit_.validate(); }

    void find(Findings& findings) override {
        const KeyFacts key = readKeyFacts(context_.fleet, edit_.keys.front());
        (void)typeToEdit(key);
        const auto scores = MemberReader(context_.control.stopToken()).scores(key, edit_.members);
        std::vector<Finding> found(edit_.members.size(), findingFor(context_, key));
        for (std::size_t i = 0; i < found.size(); ++i) {
            WorkItem& item = found[i].item;
            item.name = MemberItem{key.name(), edit_.members[i]};
            item.journalBytes = std::ssize(key.name()) + std::ssize(item.member()) + bytesPerRecord;
            if (scores[i] == scoreWanted(edit_)) {
                item.settle(ItemState::Skipped);
            }
        }
        findings.add(found);
    }

    void change(RunContext& run) override { run.workThroughItems(std::bind_front(&MemberPlan::apply, this)); }

private:
    void apply(Items open, InstanceWorker& worker) {
        try {
            const KeyFacts key = keyOfItem(context_, *open.front());
            const KeyType type = typeToEdit(key);
            save(key, type, open);
            PagedGrowth table(key.size.value_or(0));
            worker.changeInBatches(open, 1, [&](Items batch) { swap(key, type, batch, worker, table); });
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::Storage) {
                throw;
            }
            std::ranges::for_each(itemsWhere(open, &WorkItem::open), [&](WorkItem* item) { item->noteError(error); });
        }
    }

    static constexpr std::int64_t bytesPerRecord = 64;

    [[nodiscard]] KeyType typeToEdit(const KeyFacts& key) const {
        const KeyType implied = edit_.score ? KeyType::SortedSet : KeyType::Set;
        if (key.requireMembers().exists() && edit_.action == KeyAction::Add && key.type != implied) {
            constexpr auto setHasNoScores =
                WORDING("setHasNoScores", "key %1 is a plain set, whose members have no score");
            constexpr auto needsScore = WORDING("needsScore", "key %1 is a sorted set, so its members need a score");
            throw Error(ErrorKind::InvalidInput, (edit_.score ? setHasNoScores : needsScore)(inQuotes(key.name())));
        }
        return key.exists() ? key.type : implied;
    }

    /// An item in flight keeps what it saved, since its change may have been made.
    static void save(const KeyFacts& key, KeyType type, Items items) {
        std::vector<std::string> members;
        for (const WorkItem* item : items) {
            members.push_back(item->member());
        }
        const auto scores = MemberReader().scores(key, members);
        ListMark mark = markOfKey(key);
        mark.digest = keyTypeNames(type);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (const auto& score = scores[i]; items[i]->state == ItemState::Pending) {
                items[i]->saved = SavedState{mark, score ? formatScore(*score) : ""};
            }
        }
    }

    void swap(const KeyFacts& key, KeyType type, Items items, InstanceWorker& worker, PagedGrowth& table) const {
        std::vector<MemberSwap> swaps;
        for (const WorkItem* item : items) {
            swaps.push_back({item->member(), scoreSaved(item->saved.value_or(SavedState())), scoreWanted(edit_)});
        }
        const auto outcomes = attempt([&] {
            worker.reserveMemory(growthOf(swaps, key, type, table));
            return swapMembers(key, type, swaps);
        });
        for (std::size_t i = 0; i < items.size(); ++i) {
            WorkItem& item = *items[i];
            if (!outcomes.ok()) {
                item.noteError(outcomes.error());
            } else if (outcomes.value()[i] == Swapped::MovedOn) {
                item.state = ItemState::Pending;
                item.remark = WORDING("memberKeepsChanging", "somebody else keeps changing it");
            } else {
                const bool ours = outcomes.value()[i] == Swapped::Done || item.state == ItemState::InFlight;
                item.settle(ours ? ItemState::Changed : ItemState::Skipped);
            }
        }
    }

    JobContext& context_;
    const KeyEdit& edit_;
};

class MemberReverser : public Reverser {
public:
    MemberReverser(JobContext& context, const KeyEdit& done) : context_(context), left_(scoreWanted(done)) {}

    void check(std::span<const Reversal> reversals) override {
        guarded(reversals, [&](const KeyFacts& key, const ListMark& mark) {
            std::vector<std::string> members;
            for (const Reversal& reversal : reversals) {
                members.push_back(reversal.item->member());
            }
            const bool retyped = key.exists() && key.type != typeInMark(mark);
            const auto scores = retyped ? std::vector<std::optional<double>>() : MemberReader().scores(key, members);
            for (std::size_t i = 0; i < reversals.size(); ++i) {
                if (retyped || scores[i] != left_) {
                    reversals[i].item->settle(ItemState::Skipped, memberMovedOnText);
                }
            }
        });
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) override {
        guarded(reversals, [&](const KeyFacts& key, const ListMark& mark) {
            std::vector<MemberSwap> swaps;
            for (const auto& [item, done] : reversals) {
                swaps.push_back({item->member(), left_, scoreSaved(done->saved.value_or(SavedState()))});
            }
            PagedGrowth table(key.size.value_or(0));
            worker.reserveMemory(growthOf(swaps, key, typeInMark(mark), table));
            const auto outcomes = swapMembers(key, typeInMark(mark), swaps, lifeLeft(mark));
            for (std::size_t i = 0; i < reversals.size(); ++i) {
                WorkItem& item = *reversals[i].item;
                if (outcomes[i] == Swapped::Done ||
                    (outcomes[i] == Swapped::AlreadySo && item.state == ItemState::InFlight)) {
                    item.settle(ItemState::Changed);
                } else {
                    item.settle(ItemState::Skipped, memberMovedOnText);
                }
            }
        });
    }

private:
    /// Gives `work` the one key of the reversals, unless that would have expired by now.
    void guarded(std::span<const Reversal> reversals,
                 const std::function<void(const KeyFacts&, const ListMark&)>& work) {
        if (reversals.empty()) {
            return;
        }
        const ListMark mark = reversals.front().done->saved.value_or(SavedState()).mark;
        try {
            const KeyFacts key = keyOfItem(context_, *reversals.front().item);
            if (key.exists() || lifeLeft(mark).value_or(Millis(1)) > Millis(0)) {
                work(key, mark);
                return;
            }
            for (const Reversal& reversal : reversals) {
                reversal.item->settle(ItemState::Skipped, WORDING("keyExpired", "its key has expired since"));
            }
        } catch (const Error& error) {
            std::ranges::for_each(reversals, [&](const Reversal& reversal) { reversal.item->noteError(error); });
        }
    }

    JobContext& context_;
    std::optional<double> left_;
};

} // namespace

std::unique_ptr<JobPlan> makeMemberPlan(JobContext& context) {
    return std::make_unique<MemberPlan>(context);
}

std::unique_ptr<Reverser> makeMemberReverser(JobContext& context, const JobSpec& done, JobRecords /*saved*/) {
    return std::make_unique<MemberReverser>(context, done.keyEdit);
}

} // namespace unread::ops
