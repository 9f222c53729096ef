#pragma once

#include "unread/list_editor.h"

namespace unread {

/// Two readings of a far counter's expiry time differ by a round trip, and the drift between two machines' clocks.
inline constexpr Millis roundTripSlack{1000};

/// A counter that the scripts cannot reach: in a counter store, or another service's.
struct FarCounter {
    KeyAddress address{};
    bool present = false;
    ListMark mark{};
    bool bad = false; ///< It is below zero or holds no count, and `mark` has what a repair makes of it.

    /// Whether it has the count and the expiry time of that mark.
    [[nodiscard]] bool matches(const ListMark& other) const {
        return mark.count == other.count && Millis(std::abs(mark.expiresAt - other.expiresAt)) <= roundTripSlack;
    }
    /// Gives it those, or for a count of 0 removes it.
    void write(const ListMark& wanted);
};

/// Whether the list's count lies where its script does not see it.
[[nodiscard]] inline bool countIsFar(const Keyspace& keyspace, const Target& target) {
    return !keyspace.config().atomic() && traitsOf(target.scheme).counted;
}

[[nodiscard]] std::vector<Result<FarCounter>> readFarCounters(Keyspace& keyspace, std::span<const Target> targets);

} // namespace unread
