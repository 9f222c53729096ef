#pragma once

#include "unread/schemes/clock.h"

#include <unordered_map>

namespace unread::ops {

struct LogTime {
    Timestamp time{};
    bool local = false; ///< It names no zone, so it was read as this machine's time.
};

/// Reads Unix seconds, or a date that starts with its year: ISO 8601, also with a blank for the T or with slashes.
class LogTimes {
public:
    /// Throws InvalidInput for anything else, and for what could be read in two ways.
    [[nodiscard]] LogTime parse(std::string_view text);

private:
    std::unordered_map<std::string, LogTime> minutes_;
};

[[nodiscard]] inline LogTime parseLogTime(std::string_view text) {
    return LogTimes().parse(text);
}

} // namespace unread::ops
