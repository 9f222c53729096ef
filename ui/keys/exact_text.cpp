#include "ui/keys/exact_text.h"

#include "redis/text.h"
#include "ui/widgets/form.h"

#include <QLineEdit>

namespace unread::ui {

QString exactText(std::string_view bytes) {
    QByteArray text = QByteArray::fromStdString(printable(bytes)).replace("\xEF\xBB\xBF", R"(\xef\xbb\xbf)");
    if (text.startsWith(' ')) {
        text.replace(0, 1, R"(\x20)");
    }
    if (text.endsWith(' ')) {
        text.replace(text.size() - 1, 1, R"(\x20)");
    }
    return QString::fromUtf8(text);
}

Cell exactCell(std::string_view bytes) {
    constexpr std::size_t longest = 4096;
    if (bytes.size() <= longest) {
        return {exactText(bytes)};
    }
    return {.text = exactText(bytes.substr(0, longest)) + "…",
            .whole = [all = std::string(bytes)] { return exactText(all); }};
}

std::string exactBytes(const QString& text) {
    return fromPrintable(trimmed(text.toStdString()));
}

QLineEdit* makeBytesEdit(const QString& objectName, const QString& accessibleName, const QString& placeholder) {
    QLineEdit* edit = makeLineEdit(objectName, placeholder);
    edit->setAccessibleName(accessibleName);
    edit->setMaxLength(std::numeric_limits<int>::max());
    return edit;
}

} // namespace unread::ui
