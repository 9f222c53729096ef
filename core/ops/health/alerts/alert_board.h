#pragma once

#include "ops/health/alerts/service_conditions.h"

#include <deque>

namespace unread::ops {

/// Turns looks at instances into alerts that do not flap: trouble must last to raise one, and must be well and
/// lastingly gone to clear it. A figure that is unknown changes nothing. Time comes from the looks.
class AlertBoard {
public:
    explicit AlertBoard(const Config& config) : config_(config) {}

    /// Takes over an alert that an earlier run left standing. It is raised again or cleared, as looks decide.
    void inherit(const std::string& instance, AlertKind kind);
    std::vector<WatchEvent> observe(const InstanceStatus& look, const FillForecast& forecast,
                                    const Thresholds& thresholds, std::span<const DataLoss> losses = {});
    /// `fleet` is its name, for messages.
    std::vector<WatchEvent> observe(const ServiceObservation& service, const std::string& fleet,
                                    const Thresholds& thresholds);
    /// Clears the alerts of every other instance, but for its losses.
    std::vector<WatchEvent> keepOnly(const std::set<std::string>& instances, Timestamp now,
                                     std::span<const DataLoss> losses = {});

    /// Worst first, and then oldest first.
    [[nodiscard]] std::vector<Alert> alerts() const;

private:
    struct Latch {
        std::optional<Alert> standing{};
        bool inherited = false;
        std::optional<Timestamp> worseSince{};
        std::optional<Timestamp> betterSince{};

        [[nodiscard]] Held held() const;
        std::optional<EventKind> update(AlertKind kind, std::optional<Concern> concern, Timestamp now,
                                        const Thresholds& thresholds);
    };

    struct Watched {
        std::map<AlertKind, Latch> latches{};
        std::deque<std::pair<Timestamp, std::int64_t>> evicted{};     ///< The server's total, over the last minute.
        std::deque<std::optional<std::chrono::microseconds>> pings{}; ///< Empty for a timeout.

        std::int64_t noteEvictions(Timestamp time, std::int64_t total);
        Responsiveness notePing(std::optional<std::chrono::microseconds> latency, Millis timeout);
    };

    const Config& config_;
    std::map<std::string, Watched> watched_; ///< By address. The service has the empty one.
};

} // namespace unread::ops
