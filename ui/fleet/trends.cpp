#include "ui/fleet/trends.h"

#include "ops/health/history/history.h"
#include "ui/charts/time_chart.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>

namespace unread::ui {
namespace {

constexpr std::size_t pointsInATrend = 300;
constexpr double lineBreak = std::numeric_limits<double>::quiet_NaN();

/// Joins a figure of several instances, whose looks do not fall at the same moments, in slots of one step.
class JoinedLine {
public:
    enum class By : std::uint8_t { Sum, Maximum };

    JoinedLine(By by, Millis step) : by_(by), step_(step) {}

    /// A value stands until the instance's next point. Otherwise a look that came late would show as a dip.
    template <class Figure>
    void add(const std::vector<ops::HistoryPoint>& points, Timestamp latest, const Figure& figure) {
        for (auto point = points.begin(); point != points.end(); ++point) {
            const std::optional<double> value = figure(*point);
            const auto next = point + 1;
            const std::int64_t first = slotOf(point->time);
            const std::int64_t last = next == points.end() ? std::min(first + 2, slotOf(latest))
                                      : next->afterGap     ? first
                                                           : slotOf(next->time) - 1;
            for (std::int64_t slot = first; value && slot <= last; ++slot) {
                double& joined = slots_[slot];
                joined = by_ == By::Sum ? joined + *value : std::max(joined, *value);
            }
        }
    }

    [[nodiscard]] QList<QPointF> points() const {
        QList<QPointF> line;
        for (const auto& [slot, value] : slots_) {
            const auto x = static_cast<double>(slot * step_.count());
            if (!line.isEmpty() && !slots_.contains(slot - 1)) {
                line.append({(line.back().x() + x) / 2, lineBreak});
            }
            line.append({x, value});
        }
        return line;
    }

private:
    [[nodiscard]] std::int64_t slotOf(Timestamp time) const { return time.time_since_epoch() / step_; }

    By by_;
    Millis step_;
    std::map<std::int64_t, double> slots_;
};

QList<QPointF> memoryLine(const std::vector<ops::HistoryPoint>& points) {
    QList<QPointF> line;
    for (const ops::HistoryPoint& point : points) {
        const double x = chartTime(point.time);
        if (point.afterGap && !line.isEmpty()) {
            line.append({(line.back().x() + x) / 2, lineBreak});
        }
        line.append({x, point.usedBytes ? static_cast<double>(*point.usedBytes) : lineBreak});
    }
    return line;
}

} // namespace

Trends trendsOf(const ops::HistoryRange& range, const std::string& address) {
    Trends trends{.step = range.step};
    Timestamp latest;
    for (const auto& [instance, points] : range.points) {
        latest = std::max(latest, points.back().time);
        trends.earliest = std::min(trends.earliest.value_or(Timestamp::max()), points.front().time);
    }
    JoinedLine evictions(JoinedLine::By::Sum, range.step);
    JoinedLine operations(JoinedLine::By::Sum, range.step);
    JoinedLine scans(JoinedLine::By::Sum, range.step);
    JoinedLine latency(JoinedLine::By::Maximum, range.step);
    for (const auto& [instance, points] : range.points) {
        if (address.empty() || instance == address) {
            trends.memory[instance] = memoryLine(points);
            evictions.add(points, latest, [](const auto& point) { return point.evictionsPerSecond; });
            operations.add(points, latest, [](const auto& point) { return point.operationsPerSecond; });
            scans.add(points, latest, [](const auto& point) { return point.scansPerSecond; });
            latency.add(points, latest, [](const auto& point) {
                using Fractional = std::chrono::duration<double, std::milli>;
                return point.latency ? std::optional(Fractional(*point.latency).count()) : std::nullopt;
            });
        }
    }
    trends.evictions = evictions.points();
    trends.operations = operations.points();
    trends.scans = scans.points();
    trends.latency = latency.points();
    return trends;
}

Trends readTrends(ops::History& history, Timestamp from, Timestamp to, const std::string& address) {
    Trends trends = trendsOf(history.read(from, to, systemTime(), pointsInATrend), address);
    for (const ops::Restart& restart : history.restarts(from, to)) {
        if (address.empty() || restart.instance == address) {
            const QString label = QCoreApplication::translate("Trends", "%1 restarted");
            trends.markers.push_back(
                {chartTime(restart.time), label.arg(ops::displayText(restart.instance)), Color::Warning});
        }
    }
    return trends;
}

std::vector<Rule> jobMarkers(std::span<const ops::JobSummary> jobs) {
    std::vector<Rule> markers;
    for (const ops::JobSummary& job : jobs) {
        const auto kind = ops::jobKindNames.find(job.kind);
        if (kind && (job.totals().changed > 0 || job.state == ops::JobState::Running)) {
            const QString verb = qs(ops::traitsOf({.kind = *kind}).verb);
            markers.push_back(
                {chartTime(job.started),
                 job.report ? QCoreApplication::translate("Trends", "Job %1: %2").arg(qs(job.label()), verb)
                            : QCoreApplication::translate("Trends", "%1: %2").arg(ops::displayText(job.who), verb),
                 Color::Accent});
        } else if (job.kind == "move" || job.kind == "compare") {
            markers.push_back({chartTime(job.started), qs(job.title), Color::Accent});
        }
    }
    return markers;
}

} // namespace unread::ui
