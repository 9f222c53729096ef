#include "ops/jobs/memory_headroom.h"

#include "ops/jobs/memory_change.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {

std::int64_t fillLimit(std::int64_t maxBytes) {
    constexpr std::int64_t usualLeast = 512 << 10;
    return maxBytes - std::min(std::max(maxBytes / 100, usualLeast), maxBytes / 20);
}

std::int64_t passingBytes(std::int64_t growth) {
    constexpr std::int64_t mostForCommands = 128 << 10;
    return growth / 8 + std::min(growth / 2, mostForCommands);
}

std::int64_t bytesOfMembers(std::span<const std::string> members) {
    constexpr std::int64_t bytesPerEntry = 48;
    std::int64_t bytes = 0;
    for (const std::string& member : members) {
        bytes += std::ssize(member) + bytesPerEntry;
    }
    return bytes;
}

void MemoryHeadroom::take(std::int64_t bytes, const std::function<void()>& flush) {
    const std::int64_t need = bytes + passingBytes(bytes);
    if (need <= 0) {
        return;
    }
    if (need > allowance_ || SteadyClock::now() > askAgain_) {
        if (guarded_ && flush) {
            flush();
        }
        const auto answer = attempt([&] { return settledMemory(node_); });
        if (!answer.ok() && answer.error().kind() == ErrorKind::Denied && mayEvictUnseen(node_)) {
            throw Error(ErrorKind::OutOfMemory, words::limitHidden(node_.address()));
        }
        const redis::Info info =
            answer.ok() || answer.error().kind() != ErrorKind::Denied ? answer.value() : redis::Info();
        const auto limit = info.maxBytes();
        guarded_ = limit && (guard_ == Guard::Always || info.text("maxmemory_policy") != "noeviction");
        const std::int64_t spare = guarded_ ? fillLimit(*limit) - info.usedBytes().value_or(0) : INT64_MAX;
        if (need > spare) {
            throw Error(ErrorKind::OutOfMemory,
                        WORDING("stopsShortOfLimit",
                                "%1: the job stops short of its maxmemory of %2; free some memory or raise it")(
                            node_.address(), formatBytes(limit.value_or(0))));
        }
        allowance_ = spare / 2;
        askAgain_ = SteadyClock::now() + Millis(100);
    }
    allowance_ -= need;
}

} // namespace unread::ops
