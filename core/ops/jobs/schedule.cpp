#include "ops/jobs/schedule.h"

#include "ops/jobs/room.h"
#include "ops/support/format.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Bounds what a lane holds in memory, and how long a job takes to pause or stop.
constexpr std::int64_t largestChunkBytes = 1 << 20;
constexpr std::size_t chunksPerCommit = 16;

/// Cuts a stream of items into chunks, and stores them.
class ChunkWriter {
public:
    ChunkWriter(JobContext& context, bool settled) : context_(context), settled_(settled) {}

    void add(const std::string& instance, WorkItem item) {
        if (context_.previewing()) {
            return;
        }
        bytes_ += item.journalBytes;
        if (chunks_.empty() || chunks_.back().instance != instance || bytes_ > largestChunkBytes ||
            std::ssize(chunks_.back().items) == Chunk::mostItems) {
            if (chunks_.size() == chunksPerCommit) {
                flush();
            }
            chunks_.push_back({0, instance});
            bytes_ = item.journalBytes;
        }
        chunks_.back().items.push_back(std::move(item));
    }

    void flush() {
        if (!chunks_.empty()) {
            context_.records().append(std::exchange(chunks_, {}), settled_);
        }
    }

private:
    JobContext& context_;
    bool settled_;
    std::vector<Chunk> chunks_;
    std::int64_t bytes_ = 0;
};

} // namespace

Outlook schedule(Findings& findings, JobPlan& plan, JobContext& context) {
    Outlook outlook;
    ChunkWriter open(context, false);
    ChunkWriter named(context, true);
    JobTotals unnamed;
    std::string lastUserCharged;
    findings.each([&](const std::string& instance, WorkItem& item) {
        if (context.control.stopToken().stop_requested()) {
            throw Error(ErrorKind::Cancelled, "cancelled");
        }
        if (item.open()) {
            plan.review(instance, item);
        }
        if (item.open()) {
            const bool charged =
                item.bytesPerUser != 0 && std::exchange(lastUserCharged, item.list.user) != item.list.user;
            const std::int64_t freed = item.bytesFreed - (charged ? item.bytesPerUser : 0);
            outlook.totals.add({.matched = 1, .changed = 1, .bytesFreed = freed});
            outlook.freedByInstance[instance] += freed;
            outlook.largestGrowth[instance] = std::max(outlook.largestGrowth[instance], -freed);
            outlook.journalBytes += item.journalBytes;
            open.add(instance, std::move(item));
            return;
        }
        outlook.totals.add(item.totals());
        if (item.remark.empty()) {
            unnamed.add(item.totals());
            return;
        }
        if (outlook.remarks.size() < JobReport::mostRemarks) {
            outlook.remarks.push_back({item.list, instance, item.remark, item.state == ItemState::Failed});
        }
        named.add(instance, std::move(item));
    });
    open.flush();
    named.flush();
    if (!context.previewing() && unnamed.matched > 0) {
        context.records().appendSettled(unnamed);
    }
    for (const auto& [instance, bytes] : plan.growthElsewhere()) {
        outlook.freedByInstance[instance] -= bytes;
    }
    return outlook;
}

std::vector<std::string> estimateMemory(const Outlook& outlook, std::vector<MemoryChange>& memory,
                                        JobContext& context) {
    std::vector<std::string> refusals;
    for (MemoryChange& change : memory) {
        const auto freed = outlook.freedByInstance.find(change.instance);
        const std::int64_t growth = freed == outlook.freedByInstance.end() ? 0 : -freed->second;
        if (change.before) {
            change.after = *change.before + growth;
        } else if (growth > 0) {
            context.warn(change.instance + " does not tell its memory, so make sure that it has room for " +
                         formatBytes(growth) + " more.");
        }
        if (const auto largest = outlook.largestGrowth.find(change.instance); largest != outlook.largestGrowth.end()) {
            change.passing = passingBytes(largest->second);
        }
        if (!change.fits()) {
            const std::int64_t spare = fillLimit(change.limit.value_or(0)) - change.before.value_or(0);
            refusals.push_back(change.instance + " has no room for this: it needs about " +
                               formatBytes(growth + change.passing) + ", and has " +
                               formatBytes(std::max<std::int64_t>(0, spare)) +
                               " to spare under its maxmemory. Free some memory, or raise the limit");
        }
    }
    return refusals;
}

} // namespace unread::ops
