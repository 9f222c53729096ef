#pragma once

#include "redis/options.h"

namespace unread {

/// Reads "300ms", "90s", "15m", "1.5h", "7d", "2w", "7 days" or "1h 30m". A bare number is refused as ambiguous.
[[nodiscard]] Millis parseDuration(std::string_view text);

/// Exact, in the largest unit that divides it: the inverse of parseDuration.
[[nodiscard]] std::string formatDuration(Millis duration);

} // namespace unread
