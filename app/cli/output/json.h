#pragma once

#include "redis/error.h"

#include <QJsonArray>
#include <QJsonObject>

#include <chrono>
#include <optional>
#include <span>

namespace unread::cli {

/// For our own words and messages, which are UTF-8.
[[nodiscard]] QJsonValue toJson(std::string_view text);
[[nodiscard]] QJsonValue toJson(const Error& error);
[[nodiscard]] inline QJsonValue toJson(std::integral auto number) {
    return static_cast<qint64>(number);
}
[[nodiscard]] inline QJsonValue toJson(double number) {
    return number;
}
/// Null for what is not known.
template <class Value>
[[nodiscard]] QJsonValue toJson(const std::optional<Value>& value) {
    return value ? toJson(*value) : QJsonValue();
}
template <class Value>
[[nodiscard]] QJsonValue toJson(const std::vector<Value>& values) {
    QJsonArray array;
    for (const Value& value : values) {
        array.append(toJson(value));
    }
    return array;
}
[[nodiscard]] QJsonValue textOrNull(std::string_view text);
[[nodiscard]] QJsonValue jsonSeconds(std::chrono::milliseconds span);

/// For bytes from a user or a server. UTF-8 goes in as it is. Anything else is escaped, and NAME_hex has the bytes.
void putBytes(QJsonObject& object, const QString& name, std::string_view bytes);
/// Likewise for an array. If any element is not UTF-8, NAME_hex has them all.
void putBytes(QJsonObject& object, const QString& name, std::span<const std::string> values);

} // namespace unread::cli
