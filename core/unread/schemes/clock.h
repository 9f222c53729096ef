#pragma once

#include "redis/options.h"

#include <chrono>
#include <functional>

namespace unread {

using Timestamp = std::chrono::sys_time<Millis>;

/// Gives the time. It is called from any thread.
using Clock = std::function<Timestamp()>;

[[nodiscard]] inline Timestamp systemTime() {
    return std::chrono::floor<Millis>(std::chrono::system_clock::now());
}

[[nodiscard]] constexpr std::int64_t unixMillis(Timestamp time) {
    return time.time_since_epoch().count();
}

} // namespace unread
