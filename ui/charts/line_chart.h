#pragma once

#include "ui/charts/chart.h"

#include <span>

class QLineSeries;

namespace unread::ui {

struct Line {
    enum class Look : std::uint8_t {
        Solid,
        Filled,
        Dashed,     ///< For a forecast.
        Background, ///< Thin, and not in the legend.
    };

    QString name{};
    QList<QPointF> points{}; ///< By rising x. A y that is NaN breaks the line.
    Color color = Color::Series1;
    Look look = Look::Solid;
};

/// A labelled line across the chart: a limit at some y, or a marker at some x.
struct Rule {
    double value = 0;
    QString label{};
    Color color = Color::Critical;
};

/// The unbroken runs of a line between `low` and `high`, and a point beyond each. Of the points in each of `buckets`
/// equal steps only the lowest and highest are kept, so that no peak is lost.
[[nodiscard]] std::vector<QList<QPointF>> thinnedRuns(std::span<const QPointF> points, double low, double high,
                                                      int buckets);

/// Lines of y over x, with their values under the pointer. The y axis starts at 0. Put it on a Card.
class LineChart : public Chart {
public:
    LineChart(Unit xUnit, Unit yUnit);

    /// Later lines are drawn over earlier ones. Give any number of points.
    void setLines(std::vector<Line> lines);
    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    /// The y axis grows to hold these.
    void setLimits(std::vector<Rule> limits);
    void setMarkers(std::vector<Rule> markers);
    [[nodiscard]] const std::vector<Rule>& markers() const { return markers_; }
    /// Without this, the x axis spans the points.
    void setXRange(double low, double high);
    /// Cuts off what lies above. Empty lets the y axis grow again.
    void setCeiling(std::optional<double> ceiling);
    void setLegendVisible(bool visible);

protected:
    void rebuild() override;
    [[nodiscard]] bool empty() const override { return runs_.empty(); }
    [[nodiscard]] std::vector<Tick> xTicks() const override;
    void paintUnder(QPainter& painter) const override;
    void paintOver(QPainter& painter) const override;

    /// The pointer is over that x, or has left.
    virtual void hover(std::optional<double> x) { setCrosshair(x); }
    void setCrosshair(std::optional<double> x);

    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Run {
        QList<QPointF> points;
        Color color;
        Line::Look look;
    };

    [[nodiscard]] std::pair<double, double> xRange() const;
    void paintValues(QPainter& painter, double x) const;

    Unit xUnit_;
    std::vector<Line> lines_;
    std::vector<Rule> limits_;
    std::vector<Rule> markers_;
    std::optional<std::pair<double, double>> xRange_;
    std::optional<double> ceiling_;
    std::optional<double> crosshair_;
    bool legendVisible_ = false;
    std::vector<Run> runs_;
    std::vector<QLineSeries*> series_; ///< One for each run, and spare ones.
};

} // namespace unread::ui
