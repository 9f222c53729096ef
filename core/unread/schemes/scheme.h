#pragma once

#include "redis/names.h"

#include <array>
#include <cstdint>

/// Marks a text that the window looks up in its translation.
#define UNREAD_TRANSLATE_NOOP(context, text) text

namespace unread {

enum class Scheme : std::uint8_t { Set, SetCounter, Bloom, Packed, Timed };
inline constexpr EnumNames<Scheme, 5> schemeNames{"scheme", {"set", "set-counter", "bloom", "packed", "timed"}};
inline constexpr std::array allSchemes{Scheme::Set, Scheme::SetCounter, Scheme::Bloom, Scheme::Packed, Scheme::Timed};

/// That of a fleet for which nothing names one, and what the product advises where nothing speaks against it.
inline constexpr Scheme usualScheme = Scheme::Timed;

/// `Packed` is the user's key, which holds their packed and timed lists.
enum class KeyKind : std::uint8_t { Set, Filter, Counter, Packed, Pin };
inline constexpr EnumNames<KeyKind, 5> keyKindNames{"key", {"set", "bloom", "counter", "packed", "pin"}};
inline constexpr std::array allKeyKinds{KeyKind::Set, KeyKind::Filter, KeyKind::Counter, KeyKind::Packed, KeyKind::Pin};

/// Whether one key of that kind serves all of a user's types.
[[nodiscard]] constexpr bool isPerUser(KeyKind kind) {
    return kind == KeyKind::Packed || kind == KeyKind::Pin;
}

/// What the rest of the product needs to know of a scheme. Its behaviour is in `lua/lib`, and its cost in
/// `id_holder.cpp`.
struct SchemeTraits {
    KeyKind holder; ///< The key that remembers ids.
    bool counted;   ///< Whether a counter gives the count.
    bool listsIds;  ///< Whether the ids can be read back, and so be moved to another scheme.
    std::string_view summary;
    bool bounded = false;      ///< Whether a list stops growing.
    bool hasFillRatio = false; ///< Whether it misses more messages as it fills.
    /// Whether it keeps a list by the day and only up to the cap, so that a move into it rounds lifetimes up.
    bool keepsDays = false;
    bool keepsTimes = false; ///< Whether it keeps the times of events, so that their order does not matter.
};

[[nodiscard]] constexpr SchemeTraits traitsOf(Scheme scheme) {
    switch (scheme) {
    case Scheme::Set:
        return {KeyKind::Set, false, true, UNREAD_TRANSLATE_NOOP("Scheme", "Exact, and grows with every id.")};
    case Scheme::SetCounter:
        return {
            KeyKind::Set, true, true,
            UNREAD_TRANSLATE_NOOP("Scheme", "Exact, with a counter beside the set so that the set can be dropped.")};
    case Scheme::Bloom:
        return {.holder = KeyKind::Filter,
                .counted = true,
                .listsIds = false,
                .summary = UNREAD_TRANSLATE_NOOP(
                    "Scheme", "A filter of fixed size and a counter. It misses messages once it overfills."),
                .bounded = true,
                .hasFillRatio = true};
    case Scheme::Packed:
        return {.holder = KeyKind::Packed,
                .counted = false,
                .listsIds = false,
                .summary = UNREAD_TRANSLATE_NOOP(
                    "Scheme", "The smallest: three bytes an id in one key a user. Each id expires alone."),
                .bounded = true,
                .keepsDays = true};
    case Scheme::Timed:
        break;
    }
    return {.holder = KeyKind::Packed,
            .counted = false,
            .listsIds = false,
            .summary = UNREAD_TRANSLATE_NOOP(
                "Scheme", "Right in any order of messages, reads and deletions. Eight bytes an id in one key a user."),
            .bounded = true,
            .keepsTimes = true};
}

} // namespace unread
