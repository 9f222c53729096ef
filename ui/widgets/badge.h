#pragma once

#include "ui/widgets/label.h"

namespace unread::ui {

/// A word or two on a tinted pill.
class Badge : public Label {
public:
    explicit Badge(const QString& text = {}, Tone tone = Tone::Neutral);

    /// An empty text hides it.
    void setBadge(const QString& text, Color color);
    void setBadge(const QString& text, Tone tone) { setBadge(text, colorOf(tone)); }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Color ink_;
};

/// Draws a badge at one end of `box`, and gives its width.
qreal paintBadge(QPainter& painter, const QRectF& box, const QString& text, Color color,
                 Qt::Alignment side = Qt::AlignLeft);

} // namespace unread::ui
