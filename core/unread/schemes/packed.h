#pragma once

#include "unread/schemes/clock.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace unread {

/// The messages of one entry that came on one day, and expire together.
struct PackedDay {
    Timestamp begins{};
    Timestamp expires{};
    std::int64_t ids = 0;
    std::int64_t carried = 0;
};

/// One type's part of a packed value, as of some moment. The format is in `lua/lib/packed_format.lua`.
struct PackedEntry {
    std::string type{};
    std::int64_t ids = 0;          ///< Fingerprints whose day has not passed.
    std::int64_t carried = 0;      ///< Counted messages whose ids were forgotten.
    Millis ttl{0};                 ///< Until the newest day passes.
    std::size_t storedBytes = 0;   ///< Passed days included.
    Millis dayLength{0};           ///< A seventh of the retention that the value was started with.
    std::string fingerprints{};    ///< Those counted in `ids`, three bytes each.
    std::vector<PackedDay> days{}; ///< Those that have not passed, oldest first.

    [[nodiscard]] bool holds(std::string_view id) const;
};

/// The 24 bits by which an entry remembers an id.
[[nodiscard]] std::int64_t fingerprintOf(std::string_view id);

/// The entries that have not wholly expired at `now`. Throws Damaged for a bad value or a later format.
[[nodiscard]] std::vector<PackedEntry> decodePacked(std::string_view value, Timestamp now);

/// One entry's body, without its type. Throws likewise.
[[nodiscard]] PackedEntry decodePackedBody(std::string_view body, Millis dayLength, Timestamp now);

inline constexpr std::size_t longestPackedValue = (std::size_t{1} << 20U) - 1;

} // namespace unread
