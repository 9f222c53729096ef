#pragma once

#include "ops/support/format.h"
#include "ui/theme/theme.h"
#include "unread/schemes/scheme.h"

namespace unread::ui {

/// Our own UTF-8, such as a message or a formatted figure. Use ops::displayText for bytes from a server or a user.
[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// In the window's language.
[[nodiscard]] QString qs(const Phrase& phrase);

/// What stands for a figure that is not known or does not apply.
[[nodiscard]] QString noFigure();
[[nodiscard]] QString bytesText(std::optional<std::int64_t> bytes);
[[nodiscard]] QString countText(std::optional<std::int64_t> count);
[[nodiscard]] QString percentText(std::optional<double> ratio, int decimals = 1);
[[nodiscard]] QString spanText(std::optional<Millis> span);
/// A probability: "12%", "1 in 10,000".
[[nodiscard]] QString chanceText(double chance);
/// Local time, with the date unless it is today.
[[nodiscard]] QString timeText(Timestamp time);
/// A message of core's, which starts in lower case and has no full stop, as a sentence.
[[nodiscard]] QString sentence(const Phrase& message);

/// Leaves out the address that a message starts with, for where that is shown beside it.
[[nodiscard]] Phrase withoutAddress(const Phrase& message, std::string_view address);

/// Tooltips guess at markup. This makes one show `text` as it is.
[[nodiscard]] QString plainTip(const QString& text);
/// Menus, buttons and tabs take `&` for a shortcut. This makes them show `text` as it is.
[[nodiscard]] QString plainCaption(QString text);

/// A list's type. The empty one stands for no single type, as a marker for all of them does.
[[nodiscard]] QString typeText(std::string_view type);
[[nodiscard]] QString summaryOf(Scheme scheme);
[[nodiscard]] Color colorOf(Scheme scheme);

} // namespace unread::ui
