#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

namespace unread::ui {

/// The drawing `resources/icons/NAME.svg` in a colour of the theme, or white without one. It follows the theme.
[[nodiscard]] QIcon icon(const QString& name, std::optional<Color> color = Color::Muted);

/// The sign that goes with a tone, so that colour never carries the meaning alone.
[[nodiscard]] QIcon icon(Tone tone);

[[nodiscard]] QIcon applicationIcon();

} // namespace unread::ui
