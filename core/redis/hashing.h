#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace unread::redis {

inline constexpr std::uint32_t clusterSlotCount = 16384;

/// 32-bit MurmurHash2, which Jedis's Bloom filters use.
[[nodiscard]] std::uint32_t murmur2(std::string_view bytes, std::uint32_t seed);

/// MurmurHash64A, which ShardedJedis's ring uses.
[[nodiscard]] std::uint64_t murmur64(std::string_view bytes, std::uint64_t seed);

/// The cluster slot of a key, honouring its `{hash tag}`.
[[nodiscard]] std::uint32_t clusterSlot(std::string_view key);

/// A hash tag, braces included, that puts any key into the slot of `key`.
[[nodiscard]] std::string hashTagBeside(std::string_view key);

} // namespace unread::redis
