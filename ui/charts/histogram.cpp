#include "ui/charts/histogram.h"

#include <QBarSet>
#include <QMouseEvent>
#include <QPainter>
#include <QStackedBarSeries>

namespace unread::ui {
namespace {

/// Qt Charts centres bar i on x = i.
constexpr double halfBin = 0.5;
/// So that the few huge lists, which matter most, show beside the many small ones.
constexpr double leastBarPixels = 2.5;

QString binCountText(const Bin& bin) {
    return valueText(Unit::Count, bin.count) + (bin.margin > 0 ? " ± " + valueText(Unit::Count, bin.margin) : "");
}

} // namespace

Histogram::Histogram(QString noun) : Chart(Unit::Count), noun_(std::move(noun)), series_(new QStackedBarSeries) {
    setFocusPolicy(Qt::TabFocus);
    setHeadroom(true);
    series_->setBarWidth(0.86);
    attach(series_);
}

void Histogram::setBins(std::vector<Bin> bins, std::vector<Tick> ticks) {
    bins_ = std::move(bins);
    ticks_ = std::move(ticks);
    pointed_.reset();
    rebuildSoon();
}

void Histogram::setMarkers(std::vector<Rule> markers) {
    markers_ = std::move(markers);
    redraw();
}

void Histogram::setPicked(std::optional<std::size_t> bin) {
    if (std::exchange(picked_, bin) != bin) {
        rebuildSoon();
    }
}

void Histogram::rebuild() {
    double top = 0;
    for (const Bin& bin : bins_) {
        top = std::max(top, bin.count + bin.margin);
    }
    // A set has one colour, so each colour gets a set that is zero in the bins of the others.
    std::map<QRgb, QList<qreal>> heights;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        const Bin& bin = bins_[i];
        QList<qreal>& set = heights[wash(bin.color, picked_.value_or(i) == i ? 1 : 0.3F).rgba()];
        set.resize(std::ssize(bins_));
        set[static_cast<qsizetype>(i)] =
            bin.count > 0 ? std::max(bin.count, top * leastBarPixels / plotArea().height()) : 0;
    }
    series_->clear();
    for (const auto& [color, values] : heights) {
        auto* set = new QBarSet({});
        set->append(values);
        series_->append(set);
        set->setPen(Qt::NoPen);
        set->setBrush(QColor::fromRgba(color));
    }
    setRanges(-halfBin, static_cast<double>(bins_.size()) - halfBin, top);
}

bool Histogram::empty() const {
    return std::ranges::none_of(bins_, [](const Bin& bin) { return bin.count > 0; });
}

std::vector<Tick> Histogram::xTicks() const {
    std::vector<Tick> ticks = ticks_;
    for (Tick& tick : ticks) {
        tick.value -= halfBin;
    }
    return ticks;
}

QRectF Histogram::columnOf(std::size_t bin) const {
    const auto x = static_cast<double>(bin);
    return {QPointF(toPixel(x - halfBin, 0).x(), plotArea().top()), toPixel(x + halfBin, 0)};
}

void Histogram::paintUnder(QPainter& painter) const {
    for (const auto bin : {picked_, pointed_}) {
        if (bin && *bin < bins_.size()) {
            painter.fillRect(columnOf(*bin), wash(Color::Faint, 0.18F));
        }
    }
}

void Histogram::paintOver(QPainter& painter) const {
    if (empty()) {
        return;
    }
    painter.setPen(QPen(wash(Color::Text, 0.75F), 1));
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        if (const Bin& bin = bins_[i]; bin.margin > 0) {
            const QPointF high = toPixel(static_cast<double>(i), bin.count + bin.margin);
            const QPointF low = toPixel(static_cast<double>(i), std::max(0.0, bin.count - bin.margin));
            const QPointF cap(2, 0);
            painter.drawLines({QLineF(low, high), QLineF(high - cap, high + cap), QLineF(low - cap, low + cap)});
        }
    }
    for (const Rule& marker : markers_) {
        paintMarker(painter, marker.value - halfBin, marker.label, marker.color);
    }
    if (pointed_) {
        const Bin& bin = bins_.at(*pointed_);
        paintReadout(painter, rect(), {columnOf(*pointed_).center().x(), plotArea().top()}, bin.title,
                     {{noun_, bin.color, binCountText(bin)}});
    }
}

void Histogram::point(std::optional<std::size_t> bin) {
    if (std::exchange(pointed_, bin) != bin) {
        setCursor(bin ? Qt::PointingHandCursor : Qt::ArrowCursor);
        setAccessibleDescription(bin ? bins_.at(*bin).title + ": " + binCountText(bins_.at(*bin)) : QString());
        redraw();
    }
}

void Histogram::pickPointed() {
    if (pointed_) {
        setPicked(picked_ == pointed_ ? std::nullopt : pointed_);
        Q_EMIT picked(picked_);
    }
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    if (empty() || event->position().x() < plotArea().left()) {
        point(std::nullopt);
    } else {
        point(std::min(static_cast<std::size_t>(xAt(event->position().x()) + halfBin), bins_.size() - 1));
    }
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    pickPointed();
}

void Histogram::leaveEvent(QEvent* /*event*/) {
    point(std::nullopt);
}

void Histogram::focusOutEvent(QFocusEvent* /*event*/) {
    point(std::nullopt);
}

void Histogram::keyPressEvent(QKeyEvent* event) {
    if (!empty() && event->key() == Qt::Key_Right) {
        point(pointed_ ? std::min(*pointed_ + 1, bins_.size() - 1) : 0);
    } else if (!empty() && event->key() == Qt::Key_Left) {
        point(std::max<std::size_t>(pointed_.value_or(bins_.size()), 1) - 1);
    } else if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) {
        pickPointed();
    } else {
        Chart::keyPressEvent(event);
    }
}

} // namespace unread::ui
