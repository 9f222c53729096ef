#pragma once

#include "ops/fleet/status/status.h"

namespace unread::test {

/// Midnight UTC, some time ago.
inline constexpr Timestamp someMidnight{std::chrono::days(20'000)};
inline constexpr std::int64_t mebibyte = 1 << 20;

/// A synthetic look at a healthy instance of 1,000 MiB that started a day before `someMidnight`.
[[nodiscard]] inline ops::InstanceStatus lookAt(Timestamp time, std::int64_t usedBytes = 100 * mebibyte,
                                                std::string address = "a:1") {
    return {.address = std::move(address),
            .state = ops::InstanceState::Up,
            .time = time,
            .latency = std::chrono::microseconds(200),
            .usedBytes = usedBytes,
            .maxBytes = 1000 * mebibyte,
            .clients = 10,
            .operationsPerSecond = 500,
            .evictedKeys = 0,
            .uptime = std::chrono::floor<std::chrono::seconds>(time - someMidnight) + std::chrono::days(1),
            .evictionPolicy = "noeviction"};
}

[[nodiscard]] inline ops::InstanceStatus failedLookAt(Timestamp time, bool timedOut = false) {
    return {.address = "a:1",
            .state = ops::InstanceState::Down,
            .time = time,
            .problem = Error(ErrorKind::Unreachable, timedOut ? "a:1: timed out" : "a:1: connection refused"),
            .timedOut = timedOut};
}

} // namespace unread::test
