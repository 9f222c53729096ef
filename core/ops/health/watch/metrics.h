#pragma once

#include "ops/health/watch/health_evaluator.h"

namespace unread::ops {

/// The Prometheus text format. A figure that is not known is left out.
[[nodiscard]] std::string formatMetrics(const FleetSpec& fleet, const FleetStatus& status, const WatchState& watch);

} // namespace unread::ops
