#include "cli/output/json.h"

#include "ops/support/format.h"

namespace unread::cli {
namespace {

std::optional<QString> losslessText(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
    return text.toStdString() == bytes ? std::optional(text) : std::nullopt;
}

QString hexOf(std::string_view bytes) {
    return QString::fromLatin1(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex());
}

} // namespace

QJsonValue toJson(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

QJsonValue toJson(const Error& error) {
    return toJson(error.what());
}

QJsonValue textOrNull(std::string_view text) {
    return text.empty() ? QJsonValue() : toJson(text);
}

QJsonValue jsonSeconds(std::chrono::milliseconds span) {
    return std::chrono::duration<double>(span).count();
}

void putBytes(QJsonObject& object, const QString& name, std::string_view bytes) {
    if (const auto text = losslessText(bytes)) {
        object[name] = *text;
    } else {
        object[name] = ops::displayText(bytes);
        object[name + "_hex"] = hexOf(bytes);
    }
}

void putBytes(QJsonObject& object, const QString& name, std::span<const std::string> values) {
    QJsonArray texts;
    bool escaped = false;
    for (const std::string& bytes : values) {
        const auto text = losslessText(bytes);
        texts.append(text ? *text : ops::displayText(bytes));
        escaped = escaped || !text;
    }
    object[name] = texts;
    if (escaped) {
        QJsonArray hex;
        for (const std::string& bytes : values) {
            hex.append(hexOf(bytes));
        }
        object[name + "_hex"] = hex;
    }
}

} // namespace unread::cli
