#pragma once

#include "unread/schemes/clock.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace unread {

/// A message, a retraction, or a count of messages whose ids are not held.
struct TimedItem {
    std::int64_t number = 0; ///< A fingerprint, or the count.
    Timestamp time{};
    bool undated = false; ///< It came without a time, so `time` only says when it expires, and any read clears it.

    bool operator==(const TimedItem&) const = default;
};

/// A timed list as of some moment, less what its retention or its marker covers. The format is in
/// `lua/lib/timed_format.lua`.
struct TimedEntry {
    Millis retention{0};
    std::optional<Timestamp> marker{};
    std::vector<TimedItem> counts{};
    std::vector<TimedItem> retractions{}; ///< Oldest first.
    std::vector<TimedItem> messages{};    ///< Oldest first.
    std::optional<Timestamp> lastRead{};  ///< When it was last marked read without a time.

    [[nodiscard]] std::int64_t count() const;
    [[nodiscard]] bool hasItems() const {
        return !counts.empty() || !retractions.empty() || !messages.empty() || lastRead;
    }
    /// When its last message expires; or, if it has none, its marker and retractions.
    [[nodiscard]] Timestamp ends() const;
    [[nodiscard]] bool holds(std::string_view id) const;
    /// The time of the id's retraction, if one is remembered.
    [[nodiscard]] std::optional<Timestamp> retractionOf(std::string_view id) const;
    /// Whether it has only messages with their times, so that a merge with another copy loses nothing.
    [[nodiscard]] bool mergeable() const;
};

/// The 32 bits by which a timed list remembers an id.
[[nodiscard]] std::int64_t timedFingerprintOf(std::string_view id);

/// The bytes of a field before its items, and those of each item under that retention.
inline constexpr std::int64_t timedHeadBytes = 21;
[[nodiscard]] constexpr std::int64_t timedItemBytes(Millis retention) {
    return retention > std::chrono::days(21) ? 9 : 8;
}

/// `userMarker` is the marker for all of the user's types. Throws Damaged for a bad field or a later format.
[[nodiscard]] TimedEntry decodeTimed(std::string_view field, Timestamp now, std::optional<Timestamp> userMarker = {});

} // namespace unread
