#pragma once

#include "redis/names.h"

#include <array>
#include <cstdint>

/// Marks a text that the window looks up in its translation.
#define UNREAD_TRANSLATE_NOOP(context, text) text

namespace unread {

/// How a list is stored. The first five are ours. The others are *shapes*: ways in which a service's own code keeps
/// lists, which we read and move from, and never write.
enum class Scheme : std::uint8_t { Set, SetCounter, Bloom, Packed, Timed, SortedSet, List, Hash, Counter };
inline constexpr EnumNames<Scheme, 5> schemeNames{"scheme", {"set", "set-counter", "bloom", "packed", "timed"}};
inline constexpr std::array allSchemes{Scheme::Set, Scheme::SetCounter, Scheme::Bloom, Scheme::Packed, Scheme::Timed};
/// For a stored list, which may be in a shape.
inline constexpr EnumNames<Scheme, 9> storedSchemeNames{
    "scheme", {"set", "set-counter", "bloom", "packed", "timed", "sorted-set", "list", "hash", "counter"}};

[[nodiscard]] constexpr bool isShape(Scheme scheme) {
    return scheme >= Scheme::SortedSet;
}

/// That of a fleet for which nothing names one, and what the product advises where nothing speaks against it.
inline constexpr Scheme usualScheme = Scheme::Timed;

/// `Packed` is the user's key, which holds their packed and timed lists. Those after `Pin` are only in shapes.
enum class KeyKind : std::uint8_t { Set, Filter, Counter, Packed, Pin, SortedSet, List, Hash };
inline constexpr EnumNames<KeyKind, 8> keyKindNames{
    "key", {"set", "bloom", "counter", "packed", "pin", "sorted_set", "list", "hash"}};
inline constexpr std::array allKeyKinds{KeyKind::Set, KeyKind::Filter,    KeyKind::Counter, KeyKind::Packed,
                                        KeyKind::Pin, KeyKind::SortedSet, KeyKind::List,    KeyKind::Hash};

/// Whether one key of that kind serves all of a user's types.
[[nodiscard]] constexpr bool isPerUser(KeyKind kind) {
    return kind == KeyKind::Packed || kind == KeyKind::Pin || kind == KeyKind::Hash;
}

/// What TYPE says of such a key. A user's key that has timed lists is a hash instead.
[[nodiscard]] constexpr std::string_view redisTypeOf(KeyKind kind) {
    constexpr std::array types{"set", "string", "string", "string", "string", "zset", "list", "hash"};
    return types.at(static_cast<std::size_t>(kind));
}

/// What the rest of the product needs to know of a scheme. Its behaviour is in `lua/lib`, and its cost in
/// `id_holder.cpp`. A shape has only a reader, in `shape_readers.cpp`.
struct SchemeTraits {
    KeyKind holder; ///< The key that remembers ids, or in a shape without ids the count.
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
    case Scheme::SortedSet:
        return {KeyKind::SortedSet, false, true,
                UNREAD_TRANSLATE_NOOP("Scheme", "The service's own sorted set of ids. Its size is the count.")};
    case Scheme::List:
        return {KeyKind::List, false, true,
                UNREAD_TRANSLATE_NOOP("Scheme", "The service's own list of ids. Each different id counts once.")};
    case Scheme::Hash:
        return {KeyKind::Hash, false, false,
                UNREAD_TRANSLATE_NOOP("Scheme", "A count in the service's own hash for the user. It keeps no ids.")};
    case Scheme::Counter:
        return {KeyKind::Counter, false, false,
                UNREAD_TRANSLATE_NOOP("Scheme", "The service's own counter. It keeps no ids.")};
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
