#pragma once

#include "redis/error.h"
#include "redis/text.h"

#include <array>
#include <optional>
#include <string_view>

namespace unread {

/// The words for an enum's values in files, flags and JSON, in the order of the enum.
template <class Enum, std::size_t Size>
struct EnumNames {
    std::string_view noun;
    std::array<std::string_view, Size> words;

    [[nodiscard]] constexpr std::string_view operator()(Enum value) const {
        return words.at(static_cast<std::size_t>(value));
    }

    [[nodiscard]] constexpr std::optional<Enum> find(std::string_view word) const {
        for (std::size_t i = 0; i < Size; ++i) {
            if (words.at(i) == word) {
                return static_cast<Enum>(i);
            }
        }
        return std::nullopt;
    }

    /// As people type it: case and outer blanks don't matter. The error lists the choices.
    [[nodiscard]] Enum parse(std::string_view word) const {
        if (const auto value = find(lowered(trimmed(word)))) {
            return *value;
        }
        throw unknownName(noun, word, words);
    }
};

} // namespace unread
