#include "ui/widgets/badge.h"

#include <QPainter>

namespace unread::ui {
namespace {

QSize badgeSize(const QString& text) {
    return {textWidth(text, TextStyle::CaptionStrong) + 2 * space::s, 20};
}

} // namespace

Badge::Badge(const QString& text, Tone tone) : Label(text), ink_(colorOf(tone)) {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (text.isEmpty()) {
        hide();
    }
}

void Badge::setBadge(const QString& text, Color color) {
    ink_ = color;
    setText(text);
    // Showing a widget that has no parent yet would open it as a window.
    if (text.isEmpty() || parentWidget() != nullptr) {
        setHidden(text.isEmpty());
    }
    update();
}

QSize Badge::sizeHint() const {
    return badgeSize(text());
}

void Badge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBadge(painter, rect(), text(), ink_);
}

qreal paintBadge(QPainter& painter, const QRectF& box, const QString& text, Color color, Qt::Alignment side) {
    const QSizeF size = QSizeF(badgeSize(text)).boundedTo(box.size());
    const qreal left = side.testFlag(Qt::AlignRight) ? box.right() - size.width() : box.left();
    const QRectF pill({left, box.center().y() - size.height() / 2}, size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash(color));
    painter.drawRoundedRect(pill, size.height() / 2, size.height() / 2);
    paintText(painter, pill.adjusted(space::xs, 0, -space::xs, 0), text, TextStyle::CaptionStrong, color,
              Qt::AlignHCenter);
    return size.width();
}

} // namespace unread::ui
