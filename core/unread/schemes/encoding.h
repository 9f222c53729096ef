#pragma once

#include "redis/names.h"

#include <cstdint>
#include <optional>
#include <string>

namespace unread {

/// How another service turns text into a key's name or a set's member.
enum class Encoding : std::uint8_t {
    Plain,
    Json, ///< A JSON string, as Jackson writes it: only quotes, backslashes and control characters are escaped.
    Jdk,  ///< A Java-serialized string, as Spring Data Redis writes by default.
};
inline constexpr EnumNames<Encoding, 3> encodingNames{"encoding", {"plain", "json", "jdk"}};

/// What every Java-serialized object starts with.
inline constexpr std::string_view javaStreamHeader("\xAC\xED\x00\x05", 4);

[[nodiscard]] std::string encoded(Encoding encoding, std::string_view text);
/// Empty if `stored` is not in that encoding.
[[nodiscard]] std::optional<std::string> decoded(Encoding encoding, std::string_view stored);

} // namespace unread
