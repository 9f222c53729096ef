#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unread {

/// Bytes as one line of UTF-8: control characters and bytes that are not UTF-8 become `\xNN`.
[[nodiscard]] std::string printable(std::string_view bytes);

/// The inverse of printable().
[[nodiscard]] std::string fromPrintable(std::string_view text);

/// printable(), shortened and in single quotes, for messages.
[[nodiscard]] std::string inQuotes(std::string_view bytes);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Decodes `%NN`. Empty if a percent sign lacks its two hex digits.
[[nodiscard]] std::optional<std::string> percentDecoded(std::string_view text);

/// Writes each of the `special` bytes as `%NN`.
[[nodiscard]] std::string percentEncoded(std::string_view bytes, std::string_view special);

/// The number that the whole of `text` spells.
template <class Number, class... Base>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text, Base... base) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value, base...);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace unread
