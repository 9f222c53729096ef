#include "ops/jobs/contract/paged_growth.h"
#include "ops/jobs/plans/key_items.h"
#include "ops/keys/key_writer.h"
#include "ops/keys/set_algebra.h"
#include "ops/support/format.h"
#include "redis/hashing.h"
#include "words/common.h"

#include <unordered_set>

// Deletes keys, or stores a combination under one. What a key held is in the journal's pages. An item's `left` has the
// size and the digest of what the job put there.
namespace unread::ops {
namespace {

/// Tells one set of members from another, whatever their order and however often each is added.
class MemberDigest {
public:
    void add(const Member& member) {
        const std::uint64_t hash = redis::murmur64(member.bytes + '\n' + formatScore(member.score + 0.0), 0);
        sum_ += seen_.insert(hash).second ? hash : 0;
    }

    [[nodiscard]] ListMark mark() const { return {std::ssize(seen_), 0, std::to_string(sum_)}; }

private:
    std::unordered_set<std::uint64_t> seen_;
    std::uint64_t sum_ = 0;
};

/// Whether the key holds exactly what a job left there, which may be nothing.
bool holdsWhatWasLeft(const KeyFacts& key, const ListMark& left, MemberReader& reader) {
    if (!key.exists() || !key.hasMembers() || key.size != left.count) {
        return !key.exists() && left.count == 0;
    }
    MemberDigest digest;
    reader.scan({&key, 1}, [&](std::size_t, const Member& member) { digest.add(member); });
    return digest.mark().digest == left.digest;
}

/// Trouble with a server is the item's, while trouble with the journal ends the job.
void workOnKey(WorkItem& item, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Storage) {
            throw;
        }
        if (error.kind() != ErrorKind::Cancelled) {
            item.noteError(error);
        }
    }
}

StagedValue stagedFor(InstanceWorker& worker, const KeyFacts& key, KeyType type) {
    return {key, type, worker.run.token(), [&worker, growth = PagedGrowth()](const ValuePage& page) mutable {
                worker.reserveMemory(growth.add(page));
            }};
}

class WholeKeyPlan : public JobPlan {
public:
    explicit WholeKeyPlan(JobContext& context) : context_(context), edit_(context.spec.keyEdit) { edit_.validate(); }

    void find(Findings& findings) override {
        const std::vector<KeyFacts> keys = readKeyFacts(context_.fleet, edit_.keys);
        if (edit_.action == KeyAction::Store) {
            requireReplaceable(keys.front());
            combine();
        }
        std::vector<Finding> found;
        for (const KeyFacts& key : keys) {
            WorkItem& item = found.emplace_back(findingFor(context_, key)).item;
            item.bytesFreed = item.journalBytes = key.bytes.value_or(0);
            if (!key.exists() && result_.members.empty()) {
                item.settle(ItemState::Skipped,
                            edit_.action == KeyAction::Store
                                ? WORDING("emptyResult", "the result is empty, and a server keeps no empty set")
                                : WORDING("noSuchKey", "there is no such key"));
            } else if (key.exists() && keys.size() == 1) {
                const auto [name, type] = std::pair(inQuotes(key.name()), printable(key.typeName));
                context_.note(key.size ? PLURAL("keyOfSize", "Key %1 on %2: a %3 of size %n.",
                                                "Key %1 on %2: a %3 of size %n.")(*key.size, name, key.instance, type)
                                       : WORDING("keyOfType", "Key %1 on %2: a %3.")(name, key.instance, type));
            }
        }
        findings.add(found);
    }

    void change(RunContext& run) override {
        run.workThroughItems([this](Items open, InstanceWorker& worker) {
            MemberReader reader(context_.control.stopToken());
            for (WorkItem* item : open) {
                if (context_.control.proceed()) {
                    workOnKey(*item, [&] { replace(*item, worker, reader); });
                }
            }
        });
    }

private:
    void requireReplaceable(const KeyFacts& key) const {
        if (edit_.action == KeyAction::Store && key.exists() && !edit_.overwrite) {
            throw Error(ErrorKind::Busy,
                        WORDING("keyExists", "key %1 exists already on %2")(inQuotes(key.name()), key.instance));
        }
    }

    void combine() {
        result_ = combineKeys(context_.fleet, edit_.source, {.stop = context_.control.stopToken()});
        context_.note(PLURAL("resultSize", "The result has %n member.",
                             "The result has %n members.")(std::ssize(result_.members)));
        MemberDigest digest;
        std::ranges::for_each(result_.members, [&](const Member& member) { digest.add(member); });
        left_ = digest.mark();
    }

    void replace(WorkItem& item, InstanceWorker& worker, MemberReader& reader) {
        KeyFacts key = keyOfItem(context_, item);
        if (item.state == ItemState::InFlight && item.saved && holdsWhatWasLeft(key, left_, reader)) {
            item.settle(ItemState::Changed);
            return;
        }
        item.state = ItemState::Pending;
        StagedValue staged = stagedFor(worker, key, result_.scored ? KeyType::SortedSet : KeyType::Set);
        staged.add(result_.members, reader);
        key = keyOfItem(context_, item);
        requireReplaceable(key);
        if (worker.run.saves()) {
            saveValue(item, key, worker, reader);
        }
        item.saved = SavedState{markOfKey(key)};
        item.left = left_;
        worker.recordIntent(std::array{&item});
        if (!staged.commit(key)) {
            item.saved.reset();
            item.remark = WORDING("keyKeptChanging", "it kept changing while it was being saved, and was left alone");
            return;
        }
        item.settle(ItemState::Changed);
        const auto after = attempt([&] { return result_.members.empty() ? KeyFacts() : keyOfItem(context_, item); });
        item.bytesFreed = key.bytes.value_or(0) - (after.ok() ? after.value().bytes.value_or(0) : 0);
    }

    static void saveValue(const WorkItem& item, const KeyFacts& key, InstanceWorker& worker, MemberReader& reader) {
        constexpr std::size_t pagesPerCommit = 32;
        std::vector<ValuePage> pages;
        std::int64_t stored = 0;
        const auto commit = [&] {
            worker.savePages(item, stored, pages);
            stored += std::ssize(std::exchange(pages, {}));
        };
        readValue(key, reader, [&](ValuePage page) {
            pages.push_back(std::move(page));
            if (pages.size() == pagesPerCommit) {
                commit();
            }
        });
        commit();
    }

    JobContext& context_;
    const KeyEdit& edit_;
    Combined result_;
    ListMark left_;
};

class WholeKeyReverser : public Reverser {
public:
    WholeKeyReverser(JobContext& context, const KeyEdit& done, JobRecords saved)
        : context_(context), done_(done), saved_(saved) {}

    void discardStaged(const std::string& token) override {
        for (const KeyFacts& key : readKeyFacts(context_.fleet, done_.keys)) {
            (void)key.call({"UNLINK", StagingKey::nameFor(key.name(), token)});
        }
    }

    void check(std::span<const Reversal> reversals) override {
        MemberReader reader(context_.control.stopToken());
        for (const Reversal& reversal : reversals) {
            workOnKey(*reversal.item, [&] { (void)restorableKey(reversal, reader); });
        }
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) override {
        MemberReader reader(context_.control.stopToken());
        for (const Reversal& reversal : reversals) {
            workOnKey(*reversal.item, [&] { restore(reversal, worker, reader); });
        }
    }

private:
    static bool hasExpired(const ListMark& mark) { return lifeLeft(mark).value_or(Millis(1)) <= Millis(0); }

    /// Settles the item if there is nothing to do.
    std::optional<KeyFacts> restorableKey(const Reversal& reversal, MemberReader& reader) {
        WorkItem& item = *reversal.item;
        const ListMark before = reversal.done->saved.value_or(SavedState()).mark;
        KeyFacts key = keyOfItem(context_, item);
        if (!holdsWhatWasLeft(key, reversal.done->left.value_or(ListMark()), reader)) {
            const bool restored = item.state == ItemState::InFlight && key.typeName == before.digest &&
                                  key.size.value_or(0) == before.count;
            item.settle(restored ? ItemState::Changed : ItemState::Skipped, restored ? Phrase() : words::keyMovedOn);
        } else if (!key.exists() && hasExpired(before)) {
            item.settle(ItemState::Skipped, words::contentsExpired);
        }
        return item.open() ? std::optional(std::move(key)) : std::nullopt;
    }

    void restore(const Reversal& reversal, InstanceWorker& worker, MemberReader& reader) {
        const auto key = restorableKey(reversal, reader);
        if (!key) {
            return;
        }
        const ListMark before = reversal.done->saved.value_or(SavedState()).mark;
        StagedValue staged = stagedFor(worker, *key, typeInMark(before));
        for (std::int64_t number = 0; !hasExpired(before); ++number) {
            const ValuePage page = saved_.page(reversal.item->origin, number);
            if (page.empty()) {
                break;
            }
            staged.add(page, reader);
        }
        const bool done = staged.commit(*key, lifeLeft(before));
        reversal.item->settle(done ? ItemState::Changed : ItemState::Skipped, done ? Phrase() : words::keyMovedOn);
    }

    JobContext& context_;
    const KeyEdit& done_;
    JobRecords saved_;
};

} // namespace

std::unique_ptr<JobPlan> makeWholeKeyPlan(JobContext& context) {
    return std::make_unique<WholeKeyPlan>(context);
}

std::unique_ptr<Reverser> makeWholeKeyReverser(JobContext& context, const JobSpec& done, JobRecords saved) {
    return std::make_unique<WholeKeyReverser>(context, done.keyEdit, saved);
}

} // namespace unread::ops
