#pragma once

#include "ui/theme/theme.h"

#include <QIcon>
#include <QLabel>

namespace unread::ui {

/// A label that never takes its text for markup.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body, Color color = Color::Text);

    void setText(const QString& text);
    void setColor(Color color);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void recolor();

    Color color_;
};

/// A label whose text wraps, and can be selected and copied.
[[nodiscard]] Label* paragraph(const QString& text = {}, Color color = Color::Text);

/// One line that gives way when room is short. Its tooltip then has the whole text.
class ElidedLabel : public Label {
public:
    using Label::Label;

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

/// An icon on its own.
class IconLabel : public QWidget {
public:
    IconLabel(QIcon icon, int size);

    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon icon_;
};

/// Draws one line of plain text, cut short if it does not fit.
void paintText(QPainter& painter, const QRectF& box, const QString& text, TextStyle style, Color color,
               Qt::Alignment alignment = Qt::AlignLeft);
[[nodiscard]] int textWidth(const QString& text, TextStyle style);

} // namespace unread::ui
