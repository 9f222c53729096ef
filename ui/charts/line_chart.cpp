#include "ui/charts/line_chart.h"

#include "ui/widgets/label.h"

#include <QLineSeries>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

#include <ranges>

namespace unread::ui {
namespace {

QPen linePen(Color color, Line::Look look) {
    if (look == Line::Look::Background) {
        return {wash(color, 0.7F), 1};
    }
    return {rgb(color), 1.75, look == Line::Look::Dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

/// The point nearest to `x`, unless the line is broken there or does not come within `reach`.
std::optional<QPointF> pointNear(const QList<QPointF>& points, double x, double reach) {
    if (points.isEmpty() || x < points.front().x() - reach || x > points.back().x() + reach) {
        return std::nullopt;
    }
    auto nearest = std::ranges::lower_bound(points, x, {}, &QPointF::x);
    if (nearest == points.end() || (nearest != points.begin() && x - (nearest - 1)->x() < nearest->x() - x)) {
        --nearest;
    }
    return std::isfinite(nearest->y()) ? std::optional(*nearest) : std::nullopt;
}

} // namespace

std::vector<QList<QPointF>> thinnedRuns(std::span<const QPointF> points, double low, double high, int buckets) {
    auto next = std::ranges::lower_bound(points, low, {}, &QPointF::x);
    auto end = std::ranges::upper_bound(points, high, {}, &QPointF::x);
    next -= next == points.begin() ? 0 : 1;
    end += end == points.end() ? 0 : 1;
    // Buckets are counted from 0, not from `low`, so that a line keeps its shape while it scrolls.
    const double step = high > low ? (high - low) / std::max(buckets, 1) : 1;
    std::vector<QList<QPointF>> runs;
    bool broken = true;
    while (next < end) {
        if (!std::isfinite(next->y())) {
            broken = true;
            ++next;
            continue;
        }
        const double bucket = std::floor(next->x() / step);
        const auto bucketEnd = std::find_if(next, end, [&](const QPointF& point) {
            return !std::isfinite(point.y()) || std::floor(point.x() / step) != bucket;
        });
        const auto [lowest, highest] = std::ranges::minmax_element(next, bucketEnd, {}, &QPointF::y);
        QList<QPointF>& run = std::exchange(broken, false) ? runs.emplace_back() : runs.back();
        run.append(*std::min(lowest, highest));
        if (lowest != highest) {
            run.append(*std::max(lowest, highest));
        }
        next = bucketEnd;
    }
    return runs;
}

LineChart::LineChart(Unit xUnit, Unit yUnit) : Chart(yUnit), xUnit_(xUnit) {}

void LineChart::setLines(std::vector<Line> lines) {
    lines_ = std::move(lines);
    rebuildSoon();
}

void LineChart::setLimits(std::vector<Rule> limits) {
    limits_ = std::move(limits);
    rebuildSoon();
}

void LineChart::setMarkers(std::vector<Rule> markers) {
    markers_ = std::move(markers);
    rebuildSoon();
}

void LineChart::setXRange(double low, double high) {
    xRange_ = {low, high};
    rebuildSoon();
}

void LineChart::setCeiling(std::optional<double> ceiling) {
    ceiling_ = ceiling;
    rebuildSoon();
}

void LineChart::setLegendVisible(bool visible) {
    legendVisible_ = visible;
    rebuildSoon();
}

std::pair<double, double> LineChart::xRange() const {
    std::optional<std::pair<double, double>> spanned;
    for (const Line& line : lines_) {
        if (!line.points.isEmpty()) {
            const std::pair own(line.points.front().x(), line.points.back().x());
            const auto [low, high] = spanned.value_or(own);
            spanned = {std::min(low, own.first), std::max(high, own.second)};
        }
    }
    return xRange_.value_or(spanned.value_or(std::pair(0.0, 1.0)));
}

void LineChart::rebuild() {
    const auto [low, high] = xRange();
    std::vector<Caption> legend;
    double top = 0;
    runs_.clear();
    for (const Line& line : lines_) {
        const bool background = line.look == Line::Look::Background;
        if (legendVisible_ && !background && !line.name.isEmpty()) {
            legend.push_back({line.name, line.color});
        }
        const int buckets = static_cast<int>(plotArea().width()) / (background ? 12 : 4);
        for (QList<QPointF>& points : thinnedRuns(line.points, low, high, buckets)) {
            top = std::max(top, std::ranges::max(points, {}, &QPointF::y).y());
            runs_.push_back({std::move(points), line.color, line.look});
        }
    }
    for (const Rule& limit : limits_) {
        top = std::max(top, limit.value);
    }
    while (series_.size() < runs_.size()) {
        attach(series_.emplace_back(new QLineSeries));
    }
    // A series works out its geometry again for each axis that moves, which costs nothing while it is empty.
    for (QLineSeries* series : series_) {
        series->clear();
    }
    setLegend(std::move(legend));
    setHeadroom(!limits_.empty() || !markers_.empty());
    setRanges(low, high, std::min(top, ceiling_.value_or(top)), ceiling_ && top > *ceiling_);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        series_[i]->setPen(linePen(runs_[i].color, runs_[i].look));
        series_[i]->replace(runs_[i].points);
    }
}

std::vector<Tick> LineChart::xTicks() const {
    const int labelRoom = xUnit_ == Unit::Time ? 72 : 60;
    return empty() ? std::vector<Tick>()
                   : roundTicks(xUnit_, xLow(), xHigh(), static_cast<int>(plotArea().width()) / labelRoom);
}

void LineChart::paintUnder(QPainter& painter) const {
    painter.setClipRect(plotArea());
    painter.setPen(Qt::NoPen);
    for (const Run& run : runs_) {
        if (run.points.size() == 1) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setBrush(rgb(run.color));
            painter.drawEllipse(toPixel(run.points[0].x(), run.points[0].y()), 1.5, 1.5);
        } else if (run.look == Line::Look::Filled) {
            QPolygonF shape{toPixel(run.points.back().x(), 0), toPixel(run.points.front().x(), 0)};
            for (const QPointF& point : run.points) {
                shape.append(toPixel(point.x(), point.y()));
            }
            QLinearGradient fade(plotArea().topLeft(), plotArea().bottomLeft());
            fade.setStops({{0, wash(run.color, 0.22F)}, {1, wash(run.color, 0.03F)}});
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.setBrush(fade);
            painter.drawPolygon(shape);
        }
    }
}

void LineChart::paintOver(QPainter& painter) const {
    if (empty()) {
        return;
    }
    const QRectF area = plotArea();
    for (const Rule& limit : limits_) {
        if (const qreal y = std::round(toPixel(0, limit.value).y()) + 0.5; y >= area.top()) {
            painter.setPen(QPen(rgb(limit.color), 1, Qt::DashLine));
            painter.drawLine(QLineF(area.left(), y, area.right(), y));
            // The room above the plot is for the markers' labels.
            const bool below = !markers_.empty() && y - space::l < area.top();
            paintText(painter, {area.left() + space::xs, below ? y + 1 : y - space::l, area.width(), space::l},
                      limit.label, TextStyle::Caption, limit.color);
        }
    }
    // The newest marker keeps its label when labels would overlap.
    qreal taken = std::numeric_limits<qreal>::max();
    for (const auto& marker : std::views::reverse(markers_)) {
        if (marker.value >= xLow() && marker.value <= xHigh()) {
            const qreal end = toPixel(marker.value, 0).x() + textWidth(marker.label, TextStyle::Caption) + space::m;
            const qreal start =
                paintMarker(painter, marker.value, end < taken ? marker.label : QString(), marker.color);
            taken = end < taken ? start : taken;
        }
    }
    if (crosshair_) {
        paintValues(painter, *crosshair_);
    }
}

void LineChart::paintValues(QPainter& painter, double x) const {
    const QRectF area = plotArea();
    const qreal at = toPixel(x, 0).x();
    painter.fillRect(QRectF(std::round(at), area.top(), 1, area.height()), rgb(Color::Faint));
    std::vector<std::pair<const Line*, QPointF>> found;
    for (const Line& line : lines_) {
        if (const auto point = pointNear(line.points, x, (xHigh() - xLow()) / 50)) {
            found.emplace_back(&line, *point);
        }
    }
    std::ranges::sort(found, {}, [](const auto& entry) {
        return std::pair(entry.first->look == Line::Look::Background, -entry.second.y());
    });
    std::vector<Caption> rows;
    for (const auto& [line, point] : found) {
        rows.push_back({line->name, line->color, valueText(yUnit(), point.y())});
        if (line->look != Line::Look::Background) {
            painter.setPen(QPen(rgb(Color::Surface), 1.5));
            painter.setBrush(rgb(line->color));
            painter.drawEllipse(toPixel(point.x(), point.y()), 4, 4);
        }
    }
    for (const Rule& marker : markers_) {
        if (std::abs(toPixel(marker.value, 0).x() - at) <= space::xs) {
            rows.insert(rows.begin(), {marker.label, marker.color});
        }
    }
    if (!rows.empty()) {
        paintReadout(painter, rect(), {at, area.top()}, valueText(xUnit_, found.empty() ? x : found[0].second.x()),
                     rows);
    }
}

void LineChart::setCrosshair(std::optional<double> x) {
    if (std::exchange(crosshair_, x) != x) {
        redraw();
    }
}

void LineChart::mouseMoveEvent(QMouseEvent* event) {
    hover(xAt(event->position().x()));
}

void LineChart::leaveEvent(QEvent* /*event*/) {
    hover(std::nullopt);
}

} // namespace unread::ui
