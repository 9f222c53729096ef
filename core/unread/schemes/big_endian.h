#pragma once

#include "redis/error.h"
#include "words/common.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace unread {

/// The unsigned number in up to seven bytes, highest first.
[[nodiscard]] constexpr std::int64_t bigEndian(std::string_view bytes) {
    std::uint64_t number = 0;
#pragma GCC unroll 8
    for (const char byte : bytes) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return static_cast<std::int64_t>(number);
}

/// Writes the number in that many bytes, highest first, and gives their end.
inline char* putNumber(char* at, std::int64_t number, int width) {
#pragma GCC unroll 8
    for (int byte = width - 1; byte >= 0; --byte) {
        *at++ = static_cast<char>(number >> (8 * byte));
    }
    return at;
}

/// Appends them.
inline void putNumber(std::string& text, std::int64_t number, int width) {
    std::array<char, sizeof number> bytes{};
    text.append(bytes.data(), putNumber(bytes.data(), number, width));
}

/// Throws Damaged unless that holds of a stored value.
inline void requireIntact(bool holds) {
    if (!holds) {
        throw Error(ErrorKind::Damaged, words::damagedValue(words::theValue));
    }
}

/// These take from the front of a stored value, and throw Damaged if it is too short.
inline std::string_view takeBytes(std::string_view& rest, std::int64_t count) {
    requireIntact(count <= std::ssize(rest));
    const auto taken = rest.substr(0, static_cast<std::size_t>(count));
    rest.remove_prefix(taken.size());
    return taken;
}

inline std::int64_t takeNumber(std::string_view& rest, std::int64_t width) {
    return bigEndian(takeBytes(rest, width));
}

} // namespace unread
