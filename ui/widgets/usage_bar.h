#pragma once

#include "ui/theme/theme.h"

#include <QWidget>

namespace unread::ui {

/// A thin bar that is filled to a ratio. Put the figure beside it.
class UsageBar : public QWidget {
public:
    UsageBar();

    /// An unknown ratio leaves the bar empty. Without a colour, it has that of usageTone().
    void setRatio(std::optional<double> ratio, std::optional<Color> color = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double ratio_ = 0;
    Color color_ = Color::Good;
};

/// Draws such a bar across the middle of `box`.
void paintUsageBar(QPainter& painter, const QRectF& box, double ratio, Color color);

} // namespace unread::ui
