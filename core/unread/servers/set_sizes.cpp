#include "unread/servers/set_sizes.h"

#include "redis/info.h"

namespace unread {
namespace {

/// A set with more members than this is a table, unless it holds only numbers.
constexpr std::int64_t largestListpack = 128;

/// Such as 702 for Redis 7.2. 0 for Valkey, and for a server that does not tell.
int redisVersionOf(const redis::Info& info) {
    const std::string version = info.text("valkey_version") ? "0.0" : info.text("redis_version").value_or("0.0");
    const auto parts = split(version, '.');
    return 100 * parseNumber<int>(parts.front()).value_or(0) +
           parseNumber<int>(parts.at(parts.size() > 1 ? 1 : 0)).value_or(0);
}

redis::Info serverInfoOf(redis::Node& node) {
    const auto reply = attempt([&] { return node.call({"INFO", "server"}).text(); });
    return redis::Info(reply.ok() ? reply.value() : "");
}

} // namespace

// The bytes here were measured against `used_memory` on Redis 7.2, 7.4 and 8.8, and on Valkey 9.1.

std::int64_t SetSizes::bytesOf(redis::Node& node, std::int64_t members, std::int64_t reported) {
    constexpr std::int64_t leastTableBytesPerMember = 24;
    if (reported < leastTableBytesPerMember * members) {
        return reported;
    }
    std::unique_lock lock(mutex_);
    if (!corrections_.contains(&node)) {
        if (members <= largestListpack) {
            return reported;
        }
        lock.unlock();
        const int version = redisVersionOf(serverInfoOf(node));
        lock.lock();
        corrections_[&node] = {version >= 800 ? -13 : version >= 702 ? -19 : 0, largestListpack + 1};
    }
    const Correction& correction = corrections_.at(&node);
    return reported + (members >= correction.fewestMembers ? members * correction.bytesPerMember : 0);
}

void SetSizes::standsInForOlder(redis::Node& node) {
    // What Redis 7.2 and 7.4 report is about what an older one took. Redis 8 and Valkey have smaller tables.
    const redis::Info info = serverInfoOf(node);
    const Correction correction{info.text("valkey_version") ? 26 : redisVersionOf(info) >= 800 ? 13 : 0, 8};
    const std::lock_guard lock(mutex_);
    corrections_[&node] = correction;
}

} // namespace unread
