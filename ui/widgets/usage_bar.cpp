#include "ui/widgets/usage_bar.h"

namespace unread::ui {
void paintUsageBar(QPainter& painter, const QRectF& box, double ratio, Color color) {
    constexpr int usageBarHeight = 6;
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
