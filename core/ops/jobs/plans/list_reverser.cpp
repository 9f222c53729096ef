#include "ops/jobs/contract/paged_growth.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "unread/servers/batch.h"
#include "unread/tools/staging_key.h"
#include "words/common.h"

namespace unread::ops {
namespace {

class ListReverser : public Reverser {
public:
    ListReverser(JobContext& context, const JobSpec& done, JobRecords saved)
        : context_(context), done_(done), saved_(saved) {
        requireNoOpenMove(context.fleet);
    }

    void discardStaged(const std::string& token) override {
        Chunk chunk;
        Batch batch;
        for (const ItemKey key : saved_.itemsWithPages()) {
            if (key / Chunk::mostItems != chunk.id) {
                chunk = saved_.load(key / Chunk::mostItems);
            }
            // One that cannot be reached fails when its turn comes.
            (void)attempt([&] {
                const WorkItem& done = chunk.items.at(static_cast<std::size_t>(key % Chunk::mostItems));
                KeyAddress staging =
                    context_.keyspace.locate(KeyKind::Set, done.list(), context_.nodeNamed(done.foundOn));
                staging.key = StagingKey::nameFor(staging.key, token);
                return batch.add("UNLINK", staging);
            });
        }
        batch.run();
    }

    void check(std::span<const Reversal> reversals) override {
        const auto marks = marksOf(reversals);
        for (std::size_t i = 0; i < reversals.size(); ++i) {
            const auto& left = reversals[i].done->left;
            if (!marks[i].ok()) {
                reversals[i].item->noteError(marks[i].error());
            } else if (left && !same(marks[i].value().mark, *left)) {
                reversals[i].item->settle(ItemState::Skipped, words::listMovedOn);
            }
        }
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) override {
        std::vector<Restoration> restorations;
        for (const auto& [item, done] : reversals) {
            const auto nextPage = [this, &worker, key = item->origin, number = std::int64_t{0},
                                   growth = PagedGrowth()]() mutable {
                worker.pause();
                auto page = saved_.page(key, number++);
                worker.reserveMemory(growth.add(page));
                return page;
            };
            restorations.push_back({targetOf(context_, *done), changeOf(done_, *done),
                                    done->saved.value_or(SavedState()), done->left, nextPage, worker.run.token(),
                                    done->lastRead});
        }
        const auto results = ListEditor(context_.keyspace).restore(restorations);
        for (std::size_t i = 0; i < reversals.size(); ++i) {
            WorkItem& item = *reversals[i].item;
            if (!results[i].ok()) {
                item.noteError(results[i].error());
            } else if (results[i].value().outcome == RestoreOutcome::Restored || wasRestoredEarlier(reversals[i])) {
                item.bytesFreed = results[i].value().bytesFreed.value_or(item.bytesFreed);
                item.settle(ItemState::Changed);
            } else {
                const bool expired = results[i].value().outcome == RestoreOutcome::Expired;
                item.settle(ItemState::Skipped, expired ? words::contentsExpired : words::listMovedOn);
            }
        }
    }

private:
    static bool same(const ListMark& a, const ListMark& b) {
        // That of a saved state may go on with a member.
        return a.count == b.count && b.digest.starts_with(a.digest) && std::abs(a.expiresAt - b.expiresAt) <= 1000;
    }

    std::vector<Result<SavedState>> marksOf(std::span<const Reversal> reversals) {
        std::vector<Edit> edits;
        for (const Reversal& reversal : reversals) {
            edits.push_back({targetOf(context_, *reversal.done), {Action::Repair}});
        }
        return ListEditor(context_.keyspace).save(edits);
    }

    bool wasRestoredEarlier(const Reversal& reversal) {
        const auto& saved = reversal.done->saved;
        if (reversal.item->state != ItemState::InFlight || !saved) {
            return false;
        }
        const auto now = marksOf({&reversal, 1}).front();
        return now.ok() && same(now.value().mark, saved->mark);
    }

    JobContext& context_;
    const JobSpec& done_;
    JobRecords saved_;
};

} // namespace

std::unique_ptr<Reverser> makeListReverser(JobContext& context, const JobSpec& done, JobRecords saved) {
    return std::make_unique<ListReverser>(context, done, saved);
}

} // namespace unread::ops
