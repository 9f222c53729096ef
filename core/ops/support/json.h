#pragma once

#include "redis/text.h"
#include "words/phrase.h"

#include <QJsonArray>
#include <QJsonObject>

// For the JSON that we store and read back. What is empty is left out.
namespace unread::ops {

/// Any bytes as a JSON string. textFrom() gives them back.
[[nodiscard]] inline QJsonValue storedText(std::string_view bytes) {
    return QString::fromLatin1(bytes.data(), std::ssize(bytes));
}

[[nodiscard]] inline std::string textFrom(const QJsonValue& value) {
    return value.toString().toLatin1().toStdString();
}

[[nodiscard]] inline QJsonValue storedPhrase(const Phrase& phrase) {
    return storedText(phrase.stored());
}

[[nodiscard]] inline Phrase phraseFrom(const QJsonValue& value) {
    return Phrase::fromStored(textFrom(value));
}

template <class Number>
void putOptional(QJsonObject& json, const QString& name, const std::optional<Number>& value) {
    if (value) {
        json[name] = static_cast<std::conditional_t<std::is_integral_v<Number>, qint64, double>>(*value);
    }
}

template <class Number>
[[nodiscard]] std::optional<Number> optionalFrom(const QJsonValue& value) {
    if (!value.isDouble()) {
        return std::nullopt;
    }
    if constexpr (std::is_integral_v<Number>) {
        return value.toInteger();
    } else {
        return value.toDouble();
    }
}

template <class Range, class Encode>
void putArray(QJsonObject& json, const QString& name, const Range& items, const Encode& encode) {
    QJsonArray array;
    for (const auto& item : items) {
        array.append(encode(item));
    }
    if (!array.isEmpty()) {
        json[name] = array;
    }
}

template <class Decode>
[[nodiscard]] auto arrayFrom(const QJsonValue& value, const Decode& decode) {
    std::vector<decltype(decode(value))> items;
    const QJsonArray array = value.toArray();
    for (const auto item : array) {
        items.push_back(decode(item));
    }
    return items;
}

} // namespace unread::ops
