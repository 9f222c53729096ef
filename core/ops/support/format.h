#pragma once

#include "unread/schemes/clock.h"
#include "words/phrase.h"

#include <QString>
#include <vector>

namespace unread::ops {

/// "612 B", "2.2 KiB", "121 GiB".
[[nodiscard]] std::string formatBytes(std::int64_t bytes);
/// "70,000".
[[nodiscard]] std::string formatCount(std::int64_t count);

/// 0.518 gives "51.8%".
[[nodiscard]] std::string formatPercent(double ratio, int decimals = 1);
/// Rounded for people: "350 ms", "42 s", "5 min", "3 h 20 min", "6 d 23 h".
[[nodiscard]] Phrase describeSpan(Millis span);
/// The same in English.
[[nodiscard]] inline std::string formatSpan(Millis span) {
    return describeSpan(span).english();
}
/// "a, b, c and 2 more".
[[nodiscard]] Phrase someOf(const std::vector<std::string>& names);
/// A probability: "12%", "1 in 10,000", "< 1 in a million", "never".
[[nodiscard]] Phrase formatChance(double chance);
/// ISO 8601 in UTC.
[[nodiscard]] std::string formatTime(Timestamp time);

/// Bytes from a server or a user, with those that are not UTF-8 escaped. fromPrintable() reverses it.
[[nodiscard]] QString displayText(std::string_view bytes);

} // namespace unread::ops
