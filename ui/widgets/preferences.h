#pragma once

#include <QVariant>

namespace unread::ui {

/// What the console remembers between runs: `console.ini` in the config folder. The file is read once, at the first
/// call, which the main window makes before it shows. Writes go to the disk in the background.
[[nodiscard]] QVariant preference(const QString& key, const QVariant& otherwise = {});
void setPreference(const QString& key, const QVariant& value);

} // namespace unread::ui
