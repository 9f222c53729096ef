#include "ui/widgets/usage_bar.h"

#include "ui/widgets/text.h"

#include <QPainter>

namespace unread::ui {
namespace {

constexpr int usageBarHeight = 6;

} // namespace

UsageBar::UsageBar() {
    setMinimumSize(2 * space::xl, usageBarHeight);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void UsageBar::setRatio(std::optional<double> ratio, std::optional<Color> color) {
    ratio_ = ratio.value_or(0);
    color_ = color.value_or(colorOf(usageTone(ratio)));
    setAccessibleDescription(percentText(ratio));
    update();
}

void UsageBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintUsageBar(painter, rect(), ratio_, color_);
}

void paintUsageBar(QPainter& painter, const QRectF& box, double ratio, Color color) {
    constexpr qreal radius = usageBarHeight / 2.0;
    QRectF bar(box.left(), box.center().y() - radius, box.width(), usageBarHeight);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash(Color::Faint, 0.28F));
    painter.drawRoundedRect(bar, radius, radius);
    if (ratio > 0) {
        bar.setWidth(std::max(radius, bar.width() * std::min(ratio, 1.0)));
        painter.setBrush(rgb(color));
        painter.drawRoundedRect(bar, radius, radius);
    }
}

} // namespace unread::ui
