#pragma once

#include "unread/schemes/clock.h"

#include <cstdint>
#include <string_view>
#include <vector>

// The server module is built from this too, so it throws nothing and needs no other part of the library but SHA-1.
namespace unread {

/// A message, a retraction, or a count of messages whose ids are not held.
struct TimedItem {
    std::int64_t number = 0; ///< A fingerprint, or the count.
    Timestamp time{};
    bool undated = false; ///< It came without a time, so `time` only says when it expires, and any read clears it.

    bool operator==(const TimedItem&) const = default;
};

/// A timed list as its field stores it. The format is in `lua/lib/timed_format.lua`.
struct TimedField {
    Millis retention{0};
    std::optional<Timestamp> marker{};
    std::vector<TimedItem> counts{};
    std::vector<TimedItem> retractions{}; ///< Oldest first.
    std::vector<TimedItem> messages{};    ///< Oldest first.

    /// Empty for a damaged field, or one in another format.
    [[nodiscard]] static std::optional<TimedField> parse(std::string_view bytes);
    [[nodiscard]] std::string bytes() const;

    [[nodiscard]] std::int64_t count() const;
    [[nodiscard]] bool isOnlyMarker() const { return counts.empty() && retractions.empty() && messages.empty(); }
    /// The time of the newest message, whether or not its id is held; or 1970.
    [[nodiscard]] Timestamp newestMessage() const;
    /// The time in the field's head. The field ends a retention later.
    [[nodiscard]] Timestamp headTime() const;
    /// Raises the marker to `userMarker`, which is that for all types, and drops what it or the retention covers.
    void prune(Timestamp now, std::optional<Timestamp> userMarker = {});
};

/// The retraction with this fingerprint is the time of the last read that came without one.
inline constexpr std::int64_t lastReadFingerprint = 0;
/// The scripts refuse a further type.
inline constexpr std::size_t mostTypesOfUser = 10'000;

/// The 32 bits by which a timed list remembers an id.
[[nodiscard]] std::int64_t timedFingerprintOf(std::string_view id);

/// The bytes of a field before its items, and those of each item under that retention.
inline constexpr std::int64_t timedHeadBytes = 21;
[[nodiscard]] constexpr std::int64_t timedItemBytes(Millis retention) {
    return retention > std::chrono::days(21) ? 9 : 8;
}

/// The ends of fields and keys are rounded up to a multiple of this, so that most messages do not move them.
[[nodiscard]] constexpr Millis timedStep(Millis retention) {
    return (retention + Millis(63)) / 64;
}

/// The end of a field whose newest item has that time.
[[nodiscard]] constexpr Timestamp timedEnd(Timestamp newest, Millis retention) {
    const Millis step = timedStep(retention);
    return Timestamp((newest.time_since_epoch() + retention + step - Millis(1)) / step * step);
}

} // namespace unread
