#pragma once

#include "ui/theme/theme.h"

#include <QPainter>

namespace unread::ui {

/// Draws a thin bar that is filled to a ratio, across the middle of `box`.
void paintUsageBar(QPainter& painter, const QRectF& box, double ratio, Color color);

} // namespace unread::ui
