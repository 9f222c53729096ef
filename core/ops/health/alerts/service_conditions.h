#pragma once

#include "ops/health/alerts/conditions.h"
#include "ops/health/history/traffic_log.h"

namespace unread::ops {

/// What is known of the service and its badges at one moment. Their alerts are about no one instance.
struct ServiceObservation {
    Timestamp time{};
    std::optional<Traffic> lastMinute{}; ///< Empty while no shard says which writers there are.
    std::optional<Lull> lull{};
    std::optional<AuditSummary> audit{};
    bool retired = false; ///< The service has moved to another fleet.
};

/// Empty if that is not known, so that the alert stays as it is. Else what is wrong, if anything.
[[nodiscard]] std::optional<std::optional<Concern>> serviceCondition(AlertKind kind, const ServiceObservation& now,
                                                                     const Thresholds& thresholds, Held held);

/// An audit says nothing of the badges for longer than this.
inline constexpr std::chrono::hours auditHolds{24};

/// Empty for an audit that is too old, or that found too few lists wrong.
[[nodiscard]] std::optional<Concern> concernOfAudit(const AuditSummary& audit, const Thresholds& thresholds,
                                                    Timestamp now);

} // namespace unread::ops
