#include "ui/charts/bar_chart.h"

#include "ui/widgets/label.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <numeric>

namespace unread::ui {
namespace {

constexpr int leastRowHeight = 14;
constexpr int mostRowHeight = 34;
constexpr int noteHeight = 20;

double totalOf(const Bar& bar) {
    return std::accumulate(bar.parts.begin(), bar.parts.end(), 0.0,
                           [](double sum, const BarPart& part) { return sum + part.value; });
}

} // namespace

BarChart::BarChart(Unit unit) : unit_(unit) {
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void BarChart::setBars(std::vector<Bar> bars) {
    bars_ = std::move(bars);
    pointed_.reset();
    QStringList spoken;
    for (const Bar& bar : bars_) {
        spoken.append(bar.label + ' ' + figureOf(bar));
    }
    setAccessibleDescription(spoken.join(", "));
    updateGeometry();
    update();
}

void BarChart::setLimit(std::optional<Rule> limit) {
    limit_ = std::move(limit);
    updateGeometry();
    update();
}

void BarChart::setLegendVisible(bool visible) {
    legendVisible_ = visible;
    updateGeometry();
    update();
}

QSize BarChart::minimumSizeHint() const {
    return {160, static_cast<int>(bars_.size()) * leastRowHeight + (limit_ ? noteHeight : 0) +
                     (legendVisible_ ? noteHeight : 0)};
}

QRectF BarChart::rowBox(std::size_t bar) const {
    const qreal top = limit_ ? noteHeight : 0;
    const qreal room = height() - top - (legendVisible_ ? noteHeight : 0);
    const qreal rowHeight = std::floor(std::min<qreal>(mostRowHeight, room / static_cast<qreal>(bars_.size())));
    return {0, top + static_cast<qreal>(bar) * rowHeight, static_cast<qreal>(width()), rowHeight};
}

QString BarChart::figureOf(const Bar& bar) const {
    return bar.figure.isEmpty() ? valueText(unit_, totalOf(bar)) : bar.figure;
}

std::vector<Caption> BarChart::legend() const {
    std::vector<Caption> entries;
    for (const Bar& bar : bars_) {
        for (const BarPart& part : bar.parts) {
            if (std::ranges::find(entries, part.name, &Caption::name) == entries.end()) {
                entries.push_back({part.name, part.color});
            }
        }
    }
    return entries;
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty()) {
        return;
    }
    QPainter painter(this);
    const TextStyle style = rowBox(0).height() >= 22 ? TextStyle::Body : TextStyle::Caption;
    int labelWidth = 0;
    int figureWidth = 0;
    double longest = limit_ ? limit_->value : 0;
    for (const Bar& bar : bars_) {
        labelWidth = std::max(labelWidth, std::min(textWidth(bar.label, style), width() / 3));
        figureWidth = std::max(figureWidth, std::min(textWidth(figureOf(bar), style), width() / 2));
        longest = std::max(longest, totalOf(bar));
    }
    const qreal left = labelWidth + space::m;
    const qreal scale = longest > 0 ? std::max(0.0, width() - left - figureWidth - space::m) / longest : 0;
    for (std::size_t i = 0; i < bars_.size(); ++i) {
        const QRectF row = rowBox(i);
        if (pointed_ == i) {
            painter.fillRect(row, wash(Color::Faint, 0.15F));
        }
        paintText(painter, {0, row.top(), static_cast<qreal>(labelWidth), row.height()}, bars_[i].label, style,
                  Color::Text);
        paintText(painter, row.adjusted(width() - figureWidth, 0, 0, 0), figureOf(bars_[i]), style, Color::Muted,
                  Qt::AlignRight);
        const qreal inset = std::round(row.height() / 5);
        QRectF piece(left, row.top() + inset, 0, row.height() - 2 * inset);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        for (const BarPart& part : bars_[i].parts) {
            piece.setWidth(part.value * scale);
            if (part.value > 0) {
                painter.setBrush(rgb(part.color));
                painter.drawRoundedRect(
                    QRectF(piece.topLeft(), QSizeF(std::max(1.5, piece.width() - 1), piece.height())), 2, 2);
            }
            piece.moveLeft(piece.right());
        }
    }
    if (limit_) {
        const qreal x = std::round(left + limit_->value * scale) + 0.5;
        painter.setPen(QPen(rgb(limit_->color), 1, Qt::DashLine));
        painter.drawLine(QLineF(x, space::xs, x, rowBox(bars_.size() - 1).bottom()));
        const bool atLeft = x > width() / 2.0;
        paintText(painter,
                  atLeft ? QRectF(0, 0, x - space::xs, noteHeight) : QRectF(x + space::xs, 0, width() - x, noteHeight),
                  limit_->label, TextStyle::Caption, limit_->color, atLeft ? Qt::AlignRight : Qt::AlignLeft);
    }
    if (legendVisible_) {
        paintLegend(painter, QRectF(0, height() - space::l, width(), space::l), legend());
    }
    if (pointed_) {
        std::vector<Caption> rows;
        for (const BarPart& part : bars_.at(*pointed_).parts) {
            rows.push_back({part.name, part.color, valueText(unit_, part.value)});
        }
        paintReadout(painter, rect(), pointer_, bars_.at(*pointed_).label, rows);
    }
}

void BarChart::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    pointed_.reset();
    for (std::size_t i = 0; i < bars_.size(); ++i) {
        pointed_ = rowBox(i).contains(pointer_) ? i : pointed_;
    }
    update();
}

void BarChart::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (pointed_) {
        Q_EMIT clicked(*pointed_);
    }
}

void BarChart::leaveEvent(QEvent* /*event*/) {
    pointed_.reset();
    update();
}

} // namespace unread::ui
