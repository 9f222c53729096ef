#pragma once

#include "redis/client.h"

namespace unread {

/// The shards that have any of some keys.
struct ShardsWithKeys {
    std::vector<redis::Node*> nodes{};
    std::optional<Error> unreached{}; ///< Set if a shard did not say, and so may have them too.
};

/// Asks every shard about each group of keys, in one round trip.
[[nodiscard]] std::vector<ShardsWithKeys> askEveryShard(redis::Client& client,
                                                        std::span<const std::vector<std::string>> groups);

} // namespace unread
