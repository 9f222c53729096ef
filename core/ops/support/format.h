#pragma once

#include "unread/clock.h"

#include <QString>
#include <vector>

namespace unread::ops {

/// "612 B", "2.2 KiB", "121 GiB".
[[nodiscard]] std::string formatBytes(std::int64_t bytes);
/// "70,000".
[[nodiscard]] std::string formatCount(std::int64_t count);
/// "1 list", "70,000 lists".
[[nodiscard]] std::string formatCount(std::int64_t count, std::string_view noun);
/// 0.518 gives "51.8%".
[[nodiscard]] std::string formatPercent(double ratio, int decimals = 1);
/// Rounded for people: "350 ms", "42 s", "5 min", "3 h 20 min", "6 d 23 h".
[[nodiscard]] std::string formatSpan(Millis span);
/// "a, b, c and 2 more".
[[nodiscard]] std::string someOf(const std::vector<std::string>& names);
/// ISO 8601 in UTC.
[[nodiscard]] std::string formatTime(Timestamp time);

/// Bytes from a server or a user, with those that are not UTF-8 escaped. fromPrintable() reverses it.
[[nodiscard]] QString displayText(std::string_view bytes);

} // namespace unread::ops
