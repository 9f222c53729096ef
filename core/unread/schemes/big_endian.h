#pragma once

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

} // namespace unread
