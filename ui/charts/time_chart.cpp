#include "ui/charts/time_chart.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace unread::ui {
namespace {

constexpr Millis narrowestZoom{5000};

} // namespace

void TimeAxis::setWindow(Timestamp from, Timestamp to) {
    window_ = {from, to};
    if (!zoom_) {
        Q_EMIT rangeChanged();
    }
}

void TimeAxis::zoomTo(Timestamp from, Timestamp to) {
    zoom_ = {std::min(from, to - narrowestZoom), to};
    Q_EMIT rangeChanged();
    Q_EMIT zoomChanged();
}

void TimeAxis::resetZoom() {
    if (std::exchange(zoom_, std::nullopt)) {
        Q_EMIT rangeChanged();
        Q_EMIT zoomChanged();
    }
}

TimeChart::TimeChart(Unit unit, TimeAxis* axis) : LineChart(Unit::Time, unit), axis_(axis) {
    setFocusPolicy(Qt::StrongFocus);
    const auto follow = [this] { setXRange(chartTime(axis_->from()), chartTime(axis_->to())); };
    connect(axis, &TimeAxis::rangeChanged, this, follow);
    connect(axis, &TimeAxis::hovered, this, [this](std::optional<double> x) { setCrosshair(x); });
    follow();
}

void TimeChart::hover(std::optional<double> x) {
    Q_EMIT axis_->hovered(x);
}

void TimeChart::paintOver(QPainter& painter) const {
    if (drag_) {
        const QRectF band(QPointF(toPixel(drag_->first, 0).x(), plotArea().top()), toPixel(drag_->second, 0));
        painter.fillRect(band.normalized(), wash(Color::Accent, 0.18F));
    }
    LineChart::paintOver(painter);
}

void TimeChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        const double x = xAt(event->position().x());
        drag_ = {x, x};
    }
}

void TimeChart::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        drag_->second = xAt(event->position().x());
    }
    LineChart::mouseMoveEvent(event);
}

void TimeChart::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(drag_, std::nullopt)) {
        const auto [from, to] = std::minmax({drag->first, xAt(event->position().x())});
        if (toPixel(to, 0).x() - toPixel(from, 0).x() >= space::s) {
            hover(std::nullopt);
            axis_->zoomTo(Timestamp(Millis(std::llround(from))), Timestamp(Millis(std::llround(to))));
        }
        redraw();
    }
}

void TimeChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    axis_->resetZoom();
}

void TimeChart::keyPressEvent(QKeyEvent* event) {
    const Timestamp from = axis_->from();
    const Timestamp to = axis_->to();
    const Millis quarter = (to - from) / 4;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return axis_->zoomTo(from + 2 * quarter, to);
    case Qt::Key_Minus:
        return axis_->zoomTo(from - std::min<Millis>(4 * quarter, std::chrono::days(30)), to);
    case Qt::Key_Left:
        return axis_->zoomTo(from - quarter, to - quarter);
    case Qt::Key_Right:
        return axis_->zoomTo(from + quarter, to + quarter);
    case Qt::Key_Escape:
        return axis_->resetZoom();
    default:
        LineChart::keyPressEvent(event);
    }
}

} // namespace unread::ui
