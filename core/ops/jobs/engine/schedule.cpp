#include "ops/jobs/engine/schedule.h"

#include "ops/jobs/memory_headroom.h"
#include "ops/support/format.h"
#include "redis/read_only_scope.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Bounds what a worker holds in memory, and how long a job takes to pause or stop.
constexpr std::int64_t largestChunkBytes = 1 << 20;
constexpr std::size_t chunksPerCommit = 16;

/// A chunk that is nearly full ends with a user, whose lists can then be changed together.
bool isFullFor(const Chunk& chunk, const WorkItem& next) {
    constexpr std::int64_t roomForUser = 16;
    const std::int64_t room = Chunk::mostItems - std::ssize(chunk.items);
    return room == 0 || (room < roomForUser && partsOf(chunk.items.back().name).first != partsOf(next.name).first);
}

/// Cuts a stream of items into chunks, and stores them. Without records it does nothing.
class ChunkWriter {
public:
    ChunkWriter(JobRecords* records, bool settled) : records_(records), settled_(settled) {}

    void add(const std::string& instance, WorkItem item) {
        if (records_ == nullptr) {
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
            records_->append(std::exchange(chunks_, {}), settled_);
        }
    }

private:
    JobRecords* records_;
    bool settled_;
    std::vector<Chunk> chunks_;
    std::int64_t bytes_ = 0;
};

} // namespace

void find(JobPlan& plan, Findings& findings) {
    const redis::ReadOnlyScope readOnly;
    plan.find(findings);
}

JobEstimate schedule(Findings& findings, JobPlan& plan, JobContext& context, JobRecords* records) {
    JobEstimate expected;
    ChunkWriter open(records, false);
    ChunkWriter named(records, true);
    JobTotals unnamed;
    std::string lastUserCharged;
    findings.each([&](const std::string& instance, WorkItem& item) {
        if (context.control.stopToken().stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
        if (item.open()) {
            const redis::ReadOnlyScope readOnly;
            plan.review(instance, item);
        }
        if (item.open()) {
            const auto [user, type] = partsOf(item.name);
            const bool charged = item.bytesPerUser != 0 && std::exchange(lastUserCharged, user) != user;
            const std::string& written = item.writtenTo.empty() ? instance : item.writtenTo;
            const std::int64_t freed = item.bytesFreed - (charged ? item.bytesPerUser : 0);
            expected.totals.add({.matched = 1, .changed = 1, .bytesFreed = freed});
            expected.freedByInstance[written] += freed;
            expected.largestGrowth[written] = std::max(expected.largestGrowth[written], -freed);
            expected.journalBytes += item.journalBytes;
            if (records == nullptr) {
                expected.work[instance].add(item, charged, context);
                ++expected.byNameLength[user.size() + type.size()];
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
            expected.remarks.push_back(item.asRemark(instance));
        }
        named.add(instance, std::move(item));
    });
    open.flush();
    named.flush();
    if (records != nullptr && unnamed.matched > 0) {
        records->appendSettled(unnamed);
    }
    for (const auto& [instance, bytes] : context.observed().growth) {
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
            context.warn(
                WORDING("memoryUnknown", "%1 does not tell its memory, so make sure that it has room for %2 more.")(
                    change.instance, formatBytes(growth)));
        }
        if (const auto largest = expected.largestGrowth.find(change.instance);
            largest != expected.largestGrowth.end()) {
            change.passing = passingBytes(largest->second);
        }
        if (!change.fits()) {
            const std::int64_t spare = fillLimit(change.limit.value_or(0)) - change.before.value_or(0);
            refusals.push_back(WORDING("noRoomForJob",
                                       "%1 has no room for this: it needs about %2, and has %3 to spare under its "
                                       "maxmemory. Free some memory, or raise the limit")(
                change.instance, formatBytes(growth + change.passing), formatBytes(std::max<std::int64_t>(0, spare))));
        }
    }
    return refusals;
}

} // namespace unread::ops
