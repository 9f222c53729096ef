#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/alerts/alert.h"
#include "ops/health/alerts/thresholds.h"
#include "ops/health/forecast/forecast.h"
#include "ops/health/history/loss_log.h"
#include "words/common.h"

namespace unread::ops {

/// The share of maxmemory for a cleanup to aim at: well under both the warning and the present level.
[[nodiscard]] double cleanupMarkFor(const InstanceStatus& instance, const Thresholds& thresholds);

/// The severity of an alert that already stands. A figure must come back some way past its threshold to lower it.
using Held = std::optional<Severity>;

/// How an instance answered its last few pings.
struct Responsiveness {
    std::chrono::microseconds typical{0}; ///< The median; a timeout counts as its full length.
    int timeouts = 0;
    int looks = 0;
};
/// One instance at one moment, with what its recent past adds.
struct Observation {
    const InstanceStatus& instance;
    const Thresholds& thresholds;
    Held held{};
    FillForecast forecast{};
    Responsiveness pings{};
    Millis timeout{0}; ///< After which the fleet's clients give up.
    std::int64_t evictedLastMinute = 0;
    std::span<const DataLoss> losses{}; ///< Those that stand, of all instances.
};

/// All that makes a kind of alert. The first two are null for one that is about the service.
struct AlertTraits {
    bool (*known)(const InstanceStatus& instance);               ///< False leaves the alert as it stands.
    std::optional<Concern> (*condition)(const Observation& now); ///< What is wrong, if anything.
    words::Wording<1> recovery;
    std::string_view check{}; ///< The doctor's check that reports the same, if there is one.
    bool atOnce = false;      ///< It cannot flap, so it is raised and cleared without waiting.
};

[[nodiscard]] AlertTraits traitsOf(AlertKind kind);
/// The name under which an alert is silenced, together with the finding that reports the same.
[[nodiscard]] std::string_view subjectOf(AlertKind kind);

/// `message` says how many keys went, and when.
[[nodiscard]] Concern evictionConcern(const InstanceStatus& instance, const Thresholds& thresholds, Phrase message);

/// `status` is null for an instance that is not in the fleet any more.
[[nodiscard]] std::optional<Concern> concernOfLosses(const std::string& instance, std::span<const DataLoss> losses,
                                                     const InstanceStatus* status = nullptr);

} // namespace unread::ops
