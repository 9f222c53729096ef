#include "redis/ring.h"

#include "redis/hashing.h"

#include <algorithm>
#include <map>

namespace unread::redis {
namespace {

constexpr int pointsPerWeight = 160;

std::int64_t ringPosition(std::string_view text) {
    return static_cast<std::int64_t>(murmur64(text, 0x1234ABCD));
}

} // namespace

Ring::Ring(const ServerOptions& options) {
    // On a tie the later shard wins, as in Jedis's TreeMap.
    std::map<std::int64_t, std::uint32_t> points;
    for (std::uint32_t shard = 0; shard < options.endpoints.size(); ++shard) {
        const int weight = options.shardWeights.empty() ? 1 : options.shardWeights[shard];
        std::string prefix = "SHARD-" + std::to_string(shard) + "-NODE-";
        if (!options.shardNames.empty()) {
            prefix = options.shardNames[shard] + "*";
            prefix += options.ringNaming == RingNaming::Jedis29 ? std::to_string(weight) : "";
        }
        for (int point = 0; point < pointsPerWeight * weight; ++point) {
            points[ringPosition(prefix + std::to_string(point))] = shard;
        }
    }
    points_.assign(points.begin(), points.end());
}

std::uint32_t Ring::shardOf(std::string_view text) const {
    const auto next = std::lower_bound(points_.begin(), points_.end(), std::pair(ringPosition(text), 0U));
    return (next == points_.end() ? points_.front() : *next).second;
}

} // namespace unread::redis
