#pragma once

#include "redis/error.h"
#include "words/common.h"

#include <cstdint>
#include <string_view>

namespace unread {

/// The unsigned number in up to seven bytes, highest first.
[[nodiscard]] constexpr std::int64_t bigEndian(std::string_view bytes) {
    std::int64_t number = 0;
    for (const char byte : bytes) {
        number = number * 256 + static_cast<unsigned char>(byte);
    }
    return number;
}

/// Appends the number in that many bytes, highest first.
inline void putNumber(std::string& text, std::int64_t number, int width) {
    while (width-- > 0) {
        text += static_cast<char>(number >> (8 * width));
    }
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
