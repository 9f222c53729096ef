#pragma once

#include "ui/widgets/table_model.h"

#include <string>

class QLineEdit;

// Keys and members are any bytes, and must come through being shown, copied and pasted unchanged.
namespace unread::ui {

/// Like ops::displayText, and it also escapes what a field would drop from the ends.
[[nodiscard]] QString exactText(std::string_view bytes);
/// The same for a table, where a very long text is cut short.
[[nodiscard]] Cell exactCell(std::string_view bytes);
/// The inverse of exactText(). Blanks at the ends do not count.
[[nodiscard]] std::string exactBytes(const QString& text);

/// A line edit that takes text of any length.
[[nodiscard]] QLineEdit* makeBytesEdit(const QString& objectName, const QString& accessibleName,
                                       const QString& placeholder);

} // namespace unread::ui
