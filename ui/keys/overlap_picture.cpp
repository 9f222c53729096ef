#include "ui/keys/overlap_picture.h"

#include "ui/keys/exact_text.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "ui/widgets/usage_bar.h"

#include <QPainter>
#include <QPainterPath>

namespace unread::ui {
namespace {

constexpr qreal legendLine = 22;

/// In units of a circle's radius, around the origin.
struct VennLayout {
    QRectF bounds;
    std::vector<QPointF> centres;
    std::vector<QPointF> letters;
    std::vector<QPointF> counts; ///< By region.
};

VennLayout vennLayout(std::size_t circles) {
    if (circles == 2) {
        return {{-1.6, -1.05, 3.2, 2.1},
                {{-0.52, 0}, {0.52, 0}},
                {{-1.42, -0.85}, {1.42, -0.85}},
                {{}, {-1, 0}, {1, 0}, {0, 0}}};
    }
    return {{-1.6, -1.36, 3.2, 3.02},
            {{-0.52, -0.3}, {0.52, -0.3}, {0, 0.6}},
            {{-1.42, -1.15}, {1.42, -1.15}, {0.9, 1.45}},
            {{}, {-0.98, -0.55}, {0.98, -0.55}, {0, -0.7}, {0, 1.12}, {-0.64, 0.36}, {0.64, 0.36}, {0, 0}}};
}

QString operandLetter(std::size_t index) {
    return QChar('A' + static_cast<int>(index));
}

bool regionHas(std::size_t region, std::size_t operand) {
    return ((region >> operand) & 1U) != 0;
}

} // namespace

OverlapPicture::OverlapPicture() {
    named(this, "overlapPicture", tr("How the keys overlap"));
    setMinimumHeight(150);
}

void OverlapPicture::setOverlap(ops::SetOperation operation, const ops::Combined& combined) {
    operation_ = operation;
    regions_ = combined.regions;
    resultSize_ = std::ssize(combined.members);
    operands_.clear();
    for (const ops::KeyFacts& key : combined.keys) {
        const QString name = exactCell(key.name()).text;
        operands_.push_back({key.exists() ? name : tr("%1 (missing)").arg(name), key.size.value_or(0)});
    }
    QStringList lines;
    for (std::size_t region = 1; region < regions_.size(); ++region) {
        QStringList names;
        for (std::size_t i = 0; i < operands_.size(); ++i) {
            if (regionHas(region, i)) {
                names << operands_[i].name;
            }
        }
        lines << tr("Only in %1: %2").arg(names.join(tr(" and ")), countText(regions_[region]));
    }
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainTip(accessibleDescription()));
    update();
}

void OverlapPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (regions_.empty()) {
        paintBars(painter);
        return;
    }
    const qreal legend = legendLine * static_cast<qreal>(operands_.size());
    const qreal picture = std::min<qreal>(height() - legend - space::s, width() * 0.9);
    paintCircles(painter, {0, 0, static_cast<qreal>(width()), picture});
    paintLegend(painter, {0, picture + space::s, static_cast<qreal>(width()), legendLine});
}

void OverlapPicture::paintCircles(QPainter& painter, const QRectF& area) const {
    const VennLayout layout = vennLayout(operands_.size());
    const qreal radius = std::min(area.width() / layout.bounds.width(), area.height() / layout.bounds.height());
    const auto place = [&](QPointF point) { return area.center() + (point - layout.bounds.center()) * radius; };
    const auto label = [&](QPointF point, const QString& text, TextStyle style, Color color) {
        paintText(painter, QRectF(place(point) - QPointF(48, 10), QSizeF(96, 20)), text, style, color,
                  Qt::AlignHCenter);
    };
    std::vector<QPainterPath> circles(operands_.size());
    for (std::size_t i = 0; i < circles.size(); ++i) {
        circles[i].addEllipse(place(layout.centres[i]), radius, radius);
    }
    QPainterPath result = circles.front();
    for (const QPainterPath& circle : std::span(circles).subspan(1)) {
        result = operation_ == ops::SetOperation::Union          ? result | circle
                 : operation_ == ops::SetOperation::Intersection ? result & circle
                                                                 : result - circle;
    }
    painter.fillPath(result, wash(Color::Accent, 0.22F));
    for (std::size_t i = 0; i < circles.size(); ++i) {
        painter.strokePath(circles[i], QPen(rgb(seriesColor(i)), 2));
        label(layout.letters[i], operandLetter(i), TextStyle::Strong, seriesColor(i));
    }
    for (std::size_t region = 1; region < regions_.size(); ++region) {
        const bool kept = ops::regionInResult(operation_, region, operands_.size());
        label(layout.counts[region], countText(regions_[region]), kept ? TextStyle::CaptionStrong : TextStyle::Caption,
              kept ? Color::Text : Color::Muted);
    }
}

void OverlapPicture::paintLegend(QPainter& painter, QRectF line) const {
    for (std::size_t i = 0; i < operands_.size(); ++i, line.translate(0, legendLine)) {
        const QString size = countText(operands_[i].size);
        paintText(painter, line, operandLetter(i), TextStyle::Strong, seriesColor(i));
        paintText(painter, line.adjusted(space::xl, 0, -textWidth(size, TextStyle::Body) - space::s, 0),
                  operands_[i].name, TextStyle::Body, Color::Text);
        paintText(painter, line, size, TextStyle::Body, Color::Muted, Qt::AlignRight);
    }
}

void OverlapPicture::paintBars(QPainter& painter) const {
    constexpr int barHeight = 36;
    const auto room = static_cast<std::size_t>(std::max((height() - static_cast<int>(legendLine)) / barHeight - 1, 1));
    std::vector<Operand> bars{{tr("Result"), resultSize_}};
    std::copy_n(operands_.begin(), std::min(room, operands_.size()), std::back_inserter(bars));
    const auto longest =
        static_cast<double>(std::max<std::int64_t>(std::ranges::max(bars, {}, &Operand::size).size, 1));
    QRectF line(0, 0, width(), legendLine);
    for (const Operand& bar : bars) {
        const bool result = &bar == &bars.front();
        const QString size = countText(bar.size);
        paintText(painter, line.adjusted(0, 0, -textWidth(size, TextStyle::Body) - space::s, 0), bar.name,
                  result ? TextStyle::Strong : TextStyle::Body, Color::Text);
        paintText(painter, line, size, TextStyle::Body, Color::Muted, Qt::AlignRight);
        paintUsageBar(painter, line.translated(0, space::l), static_cast<double>(bar.size) / longest,
                      result ? Color::Accent : Color::Faint);
        line.translate(0, barHeight);
    }
    if (operands_.size() > room) {
        paintText(painter, line, tr("and %1 more").arg(operands_.size() - room), TextStyle::Caption, Color::Muted);
    }
}

} // namespace unread::ui
