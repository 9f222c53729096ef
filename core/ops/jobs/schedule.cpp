#include "ops/jobs/schedule.h"

#include "ops/jobs/room.h"
#include "ops/support/format.h"
#include "words/jobs.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Bounds what a lane holds in memory, and how long a job takes to pause or stop.
constexpr std::int64_t largestChunkBytes = 1 << 20;
constexpr std::size_t chunksPerCommit = 16;

/// A chunk that is nearly full ends with a user, whose lists can then be changed together.
bool isFullFor(const Chunk& chunk, const WorkItem& next) {
    constexpr std::int64_t roomForUser = 16;
    const std::int64_t room = Chunk::mostItems - std::ssize(chunk.items);
    return room == 0 || (room < roomForUser && chunk.items.back().list.user != next.list.user);
}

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
            isFullFor(chunks_.back(), item)) {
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

JobEstimate schedule(Findings& findings, JobPlan& plan, JobContext& context) {
    JobEstimate expected;
    ChunkWriter open(context, false);
    ChunkWriter named(context, true);
    JobTotals unnamed;
    std::string lastUserCharged;
    findings.each([&](const std::string& instance, WorkItem& item) {
        if (context.control.stopToken().stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
        if (item.open()) {
            plan.review(instance, item);
        }
        if (item.open()) {
            const bool charged =
                item.bytesPerUser != 0 && std::exchange(lastUserCharged, item.list.user) != item.list.user;
            const std::int64_t freed = item.bytesFreed - (charged ? item.bytesPerUser : 0);
            expected.totals.add({.matched = 1, .changed = 1, .bytesFreed = freed});
            expected.freedByInstance[instance] += freed;
            expected.largestGrowth[instance] = std::max(expected.largestGrowth[instance], -freed);
            expected.journalBytes += item.journalBytes;
            if (context.previewing()) {
                expected.work[instance].add(item, charged, context);
                ++expected.byNameLength[item.list.user.size() + item.list.type.size()];
            }
            open.add(instance, std::move(item));
            return;
        }
        expected.totals.add(item.totals());
        if (item.remark.empty()) {
            unnamed.add(item.totals());
            return;
        }
        if (expected.remarks.size() < JobReport::mostRemarks) {
            expected.remarks.push_back({item.list, instance, item.remark, item.state == ItemState::Failed});
        }
        named.add(instance, std::move(item));
    });
    open.flush();
    named.flush();
    if (!context.previewing() && unnamed.matched > 0) {
        context.records().appendSettled(unnamed);
    }
    for (const auto& [instance, bytes] : plan.growthElsewhere()) {
        expected.freedByInstance[instance] -= bytes;
    }
    return expected;
}

std::vector<Phrase> estimateMemory(const JobEstimate& expected, std::vector<MemoryChange>& memory,
                                   JobContext& context) {
    std::vector<Phrase> refusals;
    for (MemoryChange& change : memory) {
        const auto freed = expected.freedByInstance.find(change.instance);
        const std::int64_t growth = freed == expected.freedByInstance.end() ? 0 : -freed->second;
        if (change.before) {
            change.after = *change.before + growth;
        } else if (growth > 0 && change.limitHidden) {
            refusals.push_back(words::limitHidden(change.instance));
        } else if (growth > 0) {
            context.warn(words::memoryUnknown(change.instance, formatBytes(growth)));
        }
        if (const auto largest = expected.largestGrowth.find(change.instance);
            largest != expected.largestGrowth.end()) {
            change.passing = passingBytes(largest->second);
        }
        if (!change.fits()) {
            const std::int64_t spare = fillLimit(change.limit.value_or(0)) - change.before.value_or(0);
            refusals.push_back(words::noRoomForJob(change.instance, formatBytes(growth + change.passing),
                                                   formatBytes(std::max<std::int64_t>(0, spare))));
        }
    }
    return refusals;
}

} // namespace unread::ops
