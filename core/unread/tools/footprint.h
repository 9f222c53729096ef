#pragma once

#include "unread/schemes/config.h"

#include <span>

namespace unread {

/// A model of what keys take in Redis 7.0 with jemalloc, in the terms of ListInfo::bytes.
namespace footprint {

/// A key's entry in the table of lifetimes, which MEMORY USAGE leaves out.
inline constexpr std::int64_t lifetimeEntry = 32;
/// A set of up to this many numbers is one array of them.
inline constexpr std::int64_t largestIntset = 512;
/// A string of up to this many bytes shares one allocation with its header.
inline constexpr std::int64_t longestEmbeddedString = 44;
/// A hash of up to 128 fields is one array of them, unless one has more bytes than this.
inline constexpr std::int64_t longestListedField = 64;

/// What the allocator hands out for a request.
[[nodiscard]] std::int64_t allocation(std::int64_t requested);
/// A key's name, a set's member or a long value.
[[nodiscard]] std::int64_t text(std::int64_t length);
/// A key with a lifetime and an integer value, such as a counter.
[[nodiscard]] std::int64_t bareKey(std::size_t keyLength);
[[nodiscard]] std::int64_t stringKey(std::size_t keyLength, std::int64_t valueLength);
/// A hash, given its names and values in turn, or their lengths.
[[nodiscard]] std::int64_t hashKey(std::size_t keyLength, std::span<const std::string> fields);
[[nodiscard]] std::int64_t hashKey(std::size_t keyLength, std::span<const std::int64_t> lengths);
/// A set of 15-digit numbers.
[[nodiscard]] std::int64_t setKey(std::size_t keyLength, std::int64_t members);

/// A list, as far as its memory depends on it.
struct Shape {
    std::size_t keyLength = 0; ///< Of one of its per-type keys.
    std::size_t typeLength = 0;
    std::int64_t ids = 0; ///< 0 for a list that only has a count.
};

struct Cost {
    std::int64_t ids = 0;     ///< What remembers the ids.
    std::int64_t count = 0;   ///< What keeps the count when they are forgotten.
    std::int64_t perUser = 0; ///< Paid once for all the user's lists in the scheme.

    [[nodiscard]] std::int64_t perList() const { return ids + count; }
};

[[nodiscard]] Cost of(Scheme scheme, const Shape& shape, const Settings& settings);

} // namespace footprint
} // namespace unread
