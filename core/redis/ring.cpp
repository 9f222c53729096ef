#include "redis/ring.h"

#include "redis/hashing.h"
#include "redis/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace unread::redis {
namespace {

constexpr int pointsPerWeight = 160;

using RingPoints = std::map<std::int64_t, std::uint32_t>;

int weightOf(const ServerOptions& options, std::size_t shard) {
    return options.shardWeights.empty() ? 1 : options.shardWeights[shard];
}

std::int64_t jedisPosition(RingNaming rule, std::string_view text) {
    return rule == RingNaming::JedisMd5 ? md5Words(text)[0] : static_cast<std::int64_t>(murmur64(text, 0x1234ABCD));
}

/// On a tie the later shard wins, as in Jedis's TreeMap.
RingPoints jedisPoints(const ServerOptions& options) {
    RingPoints points;
    for (std::uint32_t shard = 0; shard < options.endpoints.size(); ++shard) {
        const int weight = weightOf(options, shard);
        std::string prefix = "SHARD-" + std::to_string(shard) + "-NODE-";
        if (!options.shardNames.empty()) {
            prefix = options.shardNames[shard] + "*";
            prefix += options.ringNaming == RingNaming::Jedis29 ? std::to_string(weight) : "";
        }
        for (int point = 0; point < pointsPerWeight * weight; ++point) {
            points[jedisPosition(options.ringNaming, prefix + std::to_string(point))] = shard;
        }
    }
    return points;
}

/// Each digest gives four points. twemproxy works out their number in single precision, and so must this.
RingPoints ketamaPoints(const ServerOptions& options) {
    const std::vector<std::string> names = ketamaNames(options);
    int totalWeight = 0;
    for (std::size_t shard = 0; shard < names.size(); ++shard) {
        totalWeight += weightOf(options, shard);
    }
    RingPoints points;
    for (std::uint32_t shard = 0; shard < names.size(); ++shard) {
        const float share = static_cast<float>(weightOf(options, shard)) / static_cast<float>(totalWeight);
        const auto digests = static_cast<int>(share * pointsPerWeight / 4 * static_cast<float>(names.size()));
        for (int digest = 0; digest < digests; ++digest) {
            for (const std::uint32_t position : md5Words(names[shard] + "-" + std::to_string(digest))) {
                points.emplace(position, shard);
            }
        }
    }
    return points;
}

std::optional<std::uint32_t> decimalModulo(std::string_view text, std::uint32_t divisor) {
    if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
        return std::nullopt;
    }
    std::uint32_t remainder = 0;
    for (const char digit : text) {
        remainder = (remainder * 10 + static_cast<std::uint32_t>(digit - '0')) % divisor;
    }
    return remainder;
}

} // namespace

std::vector<std::string> ketamaNames(const ServerOptions& options) {
    constexpr std::uint16_t memcachedPort = 11211;
    std::vector<std::string> names = options.shardNames;
    for (std::size_t shard = names.size(); shard < options.endpoints.size(); ++shard) {
        const Address& address = options.endpoints[shard].address;
        names.push_back(address.port == memcachedPort ? address.host : address.text());
    }
    return names;
}

Ring::Ring(const ServerOptions& options)
    : rule_(options.ringNaming), escapes_(options.escapesUsers && options.shardBy == ShardBy::User),
      shardCount_(static_cast<std::uint32_t>(options.endpoints.size())) {
    if (rule_ != RingNaming::Crc32 && rule_ != RingNaming::Modulo && rule_ != RingNaming::Search) {
        const RingPoints points = rule_ == RingNaming::Ketama ? ketamaPoints(options) : jedisPoints(options);
        points_.assign(points.begin(), points.end());
    }
}

std::optional<std::uint32_t> Ring::find(std::string_view text) const {
    switch (rule_) {
    case RingNaming::Jedis29:
    case RingNaming::Jedis210:
    case RingNaming::JedisMd5:
        return shardAfter(jedisPosition(rule_, text));
    case RingNaming::Ketama:
        return shardAfter(twemproxyFnv(escapes_ ? percentEncoded(text, "%{}") : text));
    case RingNaming::Crc32:
        return crc32(text) % shardCount_;
    case RingNaming::Modulo:
        return decimalModulo(text, shardCount_);
    case RingNaming::Search:
        break;
    }
    return std::nullopt;
}

std::uint32_t Ring::shardAfter(std::int64_t position) const {
    const auto next = std::lower_bound(points_.begin(), points_.end(), std::pair(position, 0U));
    return (next == points_.end() ? points_.front() : *next).second;
}

} // namespace unread::redis
