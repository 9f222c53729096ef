#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/operations/operations.h"
#include "ui/charts/line_chart.h"
#include "unread/schemes/clock.h"

#include <map>

namespace unread::ops {
class History;
struct HistoryRange;
} // namespace unread::ops

namespace unread::ui {

/// A stretch of the fleet's history as lines over time, with NaN where a line breaks.
struct Trends {
    Millis step{0};
    std::optional<Timestamp> earliest{};
    std::map<std::string, QList<QPointF>> memory{}; ///< By address.
    QList<QPointF> evictions{};                     ///< Summed over the instances.
    QList<QPointF> operations{};                    ///< Likewise, and without those of scans.
    QList<QPointF> scans{};
    QList<QPointF> latency{}; ///< The slowest instance's.
    std::vector<Rule> markers{};
};

/// Of one instance, or with an empty address of all.
[[nodiscard]] Trends trendsOf(const ops::HistoryRange& range, const std::string& address);

/// The same from the history, with restarts as markers. It waits for the disk, and throws Storage.
[[nodiscard]] Trends readTrends(ops::History& history, Timestamp from, Timestamp to, const std::string& address);

/// A marker for the start of each job that changed something.
[[nodiscard]] std::vector<Rule> jobMarkers(std::span<const ops::JobSummary> jobs);

} // namespace unread::ui
