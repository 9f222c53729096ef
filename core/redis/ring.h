#pragma once

#include "redis/options.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace unread::redis {

/// ShardedJedis's consistent-hash ring, point for point.
class Ring {
public:
    explicit Ring(const ServerOptions& options);

    /// The position in `endpoints` of the shard that owns `text`.
    [[nodiscard]] std::uint32_t shardOf(std::string_view text) const;

private:
    /// Signed, because Java orders them so.
    std::vector<std::pair<std::int64_t, std::uint32_t>> points_;
};

} // namespace unread::redis
