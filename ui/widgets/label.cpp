#include "ui/widgets/label.h"

#include "ui/widgets/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace unread::ui {
namespace {

/// Shaping Inter takes almost half of a page's first paint. In small Latin text it would only kern by a fraction of a
/// pixel, and turn a user's "->" into an arrow.
QFont fontFor(const QString& text, QFont font) {
    const auto standsAlone = [](QChar c) { return c.unicode() < 0x300 || c.isPunct(); };
    const bool plain =
        font.pixelSize() <= fontOf(TextStyle::Body).pixelSize() && std::ranges::all_of(text, standsAlone);
    const int others = font.styleStrategy() & ~QFont::PreferNoShaping;
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(plain ? others | QFont::PreferNoShaping : others));
    return font;
}

} // namespace

Label::Label(const QString& text, TextStyle style, Color color) : color_(color) {
    setTextFormat(Qt::PlainText);
    setFont(fontOf(style));
    setText(text);
    recolor();
    connect(&Theme::instance(), &Theme::changed, this, &Label::recolor);
}

void Label::setText(const QString& text) {
    if (const QFont suited = fontFor(text, font()); suited != font()) {
        setFont(suited);
    }
    QLabel::setText(text);
}

void Label::setColor(Color color) {
    if (std::exchange(color_, color) != color) {
        recolor();
    }
}

/// If the theme has changed before a label was first shown, the style sheet puts its earlier colours back.
void Label::showEvent(QShowEvent* event) {
    QLabel::showEvent(event);
    if (palette().color(QPalette::Active, QPalette::WindowText) != rgb(color_)) {
        recolor();
    }
}

void Label::recolor() {
    QPalette inked = palette();
    for (const auto group : {QPalette::Active, QPalette::Inactive}) {
        inked.setColor(group, QPalette::WindowText, rgb(color_));
        inked.setColor(group, QPalette::Text, rgb(color_));
    }
    setPalette(inked);
}

Label* paragraph(const QString& text, Color color) {
    auto* label = new Label(text, TextStyle::Body, color);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Otherwise one long word, such as a user's name, would widen the window.
    label->setMinimumWidth(space::xl);
    return label;
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, Label::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect box = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= box.width();
    painter.drawText(box, static_cast<int>(alignment()) | Qt::TextSingleLine,
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, box.width()));
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(dynamic_cast<QHelpEvent&>(*event).globalPos(), plainTip(text()), this);
        return true;
    }
    return Label::event(event);
}

IconLabel::IconLabel(QIcon icon, int size) : icon_(std::move(icon)) {
    setFixedSize(size, size);
}

void IconLabel::setIcon(const QIcon& icon) {
    icon_ = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    icon_.paint(&painter, rect());
}

void paintText(QPainter& painter, const QRectF& box, const QString& text, TextStyle style, Color color,
               Qt::Alignment alignment) {
    painter.setFont(fontFor(text, fontOf(style)));
    painter.setPen(rgb(color));
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, box.width()));
}

int textWidth(const QString& text, TextStyle style) {
    return QFontMetrics(fontFor(text, fontOf(style))).horizontalAdvance(text) + 1;
}

} // namespace unread::ui
