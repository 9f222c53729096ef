#pragma once

#include "ops/fleet/scan/pacer.h"
#include "ops/jobs/contract/job_context.h"
#include "ops/jobs/memory_headroom.h"

namespace unread::ops {

class InstanceWorker;

using BatchWork = std::function<void(Items)>;

/// What only a running job has: its records in the journal, and the workers that change its items.
struct RunContext {
    /// Settles some of the open items, or notes the trouble that they have met. It is called again while any are open.
    using Apply = std::function<void(Items open, InstanceWorker& worker)>;
    /// With Any, several workers share an instance at full speed.
    enum class Order : bool { AsFound, Any };

    JobContext& context;
    JobRecords records;                   ///< In a scratch file, for a job without a journal.
    bool reachedItems = false;            ///< workThroughItems() began before any stop.
    std::vector<ListRemark> failedRows{}; ///< For a job that has no items.

    /// Whether what changes must be saved first.
    [[nodiscard]] bool saves() const { return context.journal != nullptr; }
    /// Names the job as the owner of its lease and its staging keys. An undo may follow a kill at once, so it has the
    /// token of the job that it undoes.
    [[nodiscard]] std::string token() { return records.journal().tokenOf(context.spec.undoes.value_or(records.job())); }
    /// Gives `apply` the open items a chunk at a time, on a thread for each instance, and stores what became of them.
    void workThroughItems(const Apply& apply, Order order = Order::AsFound);
};

/// Cuts one instance's items into batches, and rests between them.
class ItemPacer : public Pacer {
public:
    ItemPacer(JobContext& context, const std::string& instance);

    /// Gives `work` each batch, or the part of it that `admit` lets through. `work` makes `roundTrips` round trips. If
    /// a whole batch meets passing trouble, the rest are taken to meet it too.
    void inBatches(Items items, int roundTrips, const BatchWork& work,
                   const std::function<std::vector<WorkItem*>(Items)>& admit = {});

private:
    JobContext& context_;
};

/// Works through one instance's chunks, on a thread of its own and at the instance's own pace.
class InstanceWorker {
public:
    /// No more chunks are taken once those in hand will save this much.
    static constexpr std::int64_t mostBytesAtOnce = 2 << 20;
    /// How many chunks it works on as one, so that they share round trips and commits.
    [[nodiscard]] static std::size_t chunksAtOnce(SteadyClock::duration roundTrip, bool fullSpeed);

    InstanceWorker(RunContext& runContext, std::string address);
    /// Trouble that may pass is waited out, once. After that the instance's items fail without more waiting.
    void workThrough(std::span<const std::int64_t> chunks, const RunContext::Apply& apply);

    RunContext& run;
    const std::string instance;
    ItemPacer pacer{run.context, instance}; ///< For reads, and for changes that need no undo.

    /// Puts on record that the items may be about to change, with what they have saved.
    void recordIntent(Items items);
    /// Calls recordIntent(), and then gives `work` the items in paced batches. An item that would add more memory than
    /// the instance has to spare fails instead.
    void changeInBatches(Items items, int roundTrips, const BatchWork& work);
    /// Saves what is too big for the item itself. Its pages from `first` on are replaced.
    void savePages(const WorkItem& item, std::int64_t first, std::span<const std::vector<std::string>> pages);
    /// Throws OutOfMemory unless the instance has room for that much more.
    void reserveMemory(std::int64_t bytes);
    /// For work that sends many commands inside one batch: rests for as long as has passed since the last call.
    void pause();

private:
    void settleChunk(const RunContext::Apply& apply);
    std::vector<WorkItem*> itemsThatFit(Items batch);

    JobContext& context_ = run.context;
    redis::Node& node_;
    ItemPacer changePacer_{pacer}; ///< A change can cost many times a read.
    MemoryHeadroom headroom_{node_};
    Chunk chunk_;
    bool patienceSpent_ = false;
    SteadyClock::time_point lastPause_;
    std::optional<SteadyClock::time_point> troubleSince_;
    std::optional<Phrase> abandonedFor_;
};

} // namespace unread::ops
