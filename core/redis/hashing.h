#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace unread::redis {

inline constexpr std::uint32_t clusterSlotCount = 16384;

/// 32-bit MurmurHash2, which Jedis's Bloom filters use.
[[nodiscard]] std::uint32_t murmur2(std::string_view bytes, std::uint32_t seed);

/// MurmurHash64A, which ShardedJedis's ring uses.
[[nodiscard]] std::uint64_t murmur64(std::string_view bytes, std::uint64_t seed);

/// The CRC-32 of zlib and of java.util.zip.
[[nodiscard]] std::uint32_t crc32(std::string_view bytes);

[[nodiscard]] std::array<char, 20> sha1(std::string_view bytes);

/// An MD5 digest as four little-endian words.
[[nodiscard]] std::array<std::uint32_t, 4> md5Words(std::string_view bytes);

/// twemproxy's `fnv1a_64`, which keeps only 32 bits and takes each byte as signed.
[[nodiscard]] std::uint32_t twemproxyFnv(std::string_view bytes);

/// The cluster slot of a key, honouring its `{hash tag}`.
[[nodiscard]] std::uint32_t clusterSlot(std::string_view key);

/// A hash tag, braces included, that puts any key into the slot of `key`.
[[nodiscard]] std::string hashTagBeside(std::string_view key);

} // namespace unread::redis
