#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/alerts/alert.h"
#include "ops/health/alerts/thresholds.h"
#include "ops/health/forecast/forecast.h"

namespace unread::ops {

/// The share of maxmemory for a cleanup to aim at: well under both the warning and the present level.
[[nodiscard]] double reliefMark(const InstanceStatus& instance, const Thresholds& thresholds);

// What is wrong with one instance at one moment, if anything. `held` is the severity of an alert that already
// stands: a figure must come back some way past its threshold to get out of that.

using Held = std::optional<Severity>;

[[nodiscard]] std::optional<Concern> downConcern(const InstanceStatus& instance);
[[nodiscard]] std::optional<Concern> writesRefusedConcern(const InstanceStatus& instance);
[[nodiscard]] std::optional<Concern> memoryConcern(const InstanceStatus& instance, const Thresholds& thresholds,
                                                   Held held = {});
[[nodiscard]] std::optional<Concern> fillingConcern(const InstanceStatus& instance, const FillForecast& forecast,
                                                    const Thresholds& thresholds, Held held);
/// `evicted` is the number of keys that went in `period`, such as "in the last minute".
[[nodiscard]] Concern evictionConcern(const InstanceStatus& instance, const Thresholds& thresholds,
                                      std::int64_t evicted, std::string_view period);

/// How an instance answered its last few looks.
struct Responsiveness {
    std::chrono::microseconds typical{0}; ///< The median; a timeout counts as its full length.
    int timeouts = 0;
    int looks = 0;
};
[[nodiscard]] std::optional<Concern> latencyConcern(const InstanceStatus& instance, const Responsiveness& recent,
                                                    Millis timeout, const Thresholds& thresholds, Held held);

} // namespace unread::ops
