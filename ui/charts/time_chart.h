#pragma once

#include "ui/charts/line_chart.h"
#include "unread/schemes/clock.h"

namespace unread::ui {

/// The stretch of time that some charts share, and the moment under the pointer in any of them.
class TimeAxis : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// What the charts show while they are not zoomed. Move it on as time passes.
    void setWindow(Timestamp from, Timestamp to);
    void zoomTo(Timestamp from, Timestamp to);
    void resetZoom();

    [[nodiscard]] bool zoomed() const { return zoom_.has_value(); }
    [[nodiscard]] Timestamp from() const { return zoom_.value_or(window_).first; }
    [[nodiscard]] Timestamp to() const { return zoom_.value_or(window_).second; }

Q_SIGNALS:
    void rangeChanged();
    /// The user zoomed in or out. Follows rangeChanged.
    void zoomChanged();
    void hovered(std::optional<double> x);

private:
    std::pair<Timestamp, Timestamp> window_{systemTime() - std::chrono::minutes(1), systemTime()};
    std::optional<std::pair<Timestamp, Timestamp>> zoom_;
};

/// A time as a chart's x.
[[nodiscard]] inline double chartTime(Timestamp time) {
    return static_cast<double>(unixMillis(time));
}

/// Lines over time. Dragging zooms in and a double click out again; so do +, - and Escape, and the arrows pan.
class TimeChart : public LineChart {
public:
    TimeChart(Unit unit, TimeAxis* axis);

protected:
    void hover(std::optional<double> x) override;
    void paintOver(QPainter& painter) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    TimeAxis* axis_;
    std::optional<std::pair<double, double>> drag_; ///< From where to where, in time.
};

} // namespace unread::ui
