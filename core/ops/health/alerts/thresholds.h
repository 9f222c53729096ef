#pragma once

#include "redis/options.h"

namespace unread::ops {

/// Where alerts begin. The doctor uses the memory marks too.
struct Thresholds {
    double memoryWarning = 0.80; ///< Shares of maxmemory.
    double memoryCritical = 0.95;
    Millis fullWarning = std::chrono::hours(24); ///< Likely time until an instance is full.
    Millis fullCritical = std::chrono::hours(1);
    std::int64_t evictionsPerMinute = 1;
    double latencyShare = 0.5;                    ///< Of the client timeout. A timeout is critical.
    Millis raiseAfter = std::chrono::seconds(5);  ///< How long trouble must last to raise an alert.
    Millis clearAfter = std::chrono::seconds(30); ///< How long it must be gone to clear one.
    double writerErrors = 0.001; ///< The share of a host's calls that fail. Ten times as many are critical.
    double wrongBadges = 0.01;   ///< The share of lists that an audit finds wrong. Likewise.

    bool operator==(const Thresholds&) const = default;
};

} // namespace unread::ops
