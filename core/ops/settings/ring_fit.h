#pragma once

#include "ops/settings/mismatch.h"

#include <span>

namespace unread::ops {

/// A key of a list, and the position in `urls` of the shard that has it.
struct PlacedKey {
    std::string name{};
    std::string user{};
    std::size_t shard = 0;
};

/// Holds the sharding rule against where the keys lie. If it does not fit, the suggestion is the rule and the order of
/// addresses that do, or else `search`. With `mayScatter`, rules that hash the whole key are tried too.
[[nodiscard]] std::optional<Mismatch> checkRing(std::span<const PlacedKey> keys, const redis::ServerOptions& servers,
                                                bool mayScatter);

} // namespace unread::ops
