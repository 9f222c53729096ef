#pragma once

#include <QSettings>

namespace unread::ui {

/// What the console remembers between runs: `console.ini` in the config folder. For the GUI thread.
[[nodiscard]] QSettings& preferences();

} // namespace unread::ui
