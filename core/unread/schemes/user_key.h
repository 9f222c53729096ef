#pragma once

#include "redis/error.h"
#include "unread/schemes/packed.h"
#include "unread/schemes/timed.h"

#include <span>

namespace unread {

/// One type's part of a user's key, which is a packed value or a hash. One of the last three members is set.
struct Entry {
    std::string type{}; ///< Empty for the marker that holds for all types.
    std::size_t storedBytes = 0;
    std::optional<PackedEntry> packed{};
    std::optional<TimedEntry> timed{};
    std::optional<Error> problem{};

    [[nodiscard]] bool holds(std::string_view id) const {
        return packed ? packed->holds(id) : timed && timed->holds(id);
    }
};

/// The entries of a packed value that have not ended. Throws Damaged.
[[nodiscard]] std::vector<Entry> entriesOfValue(std::string_view value, Timestamp now);
/// The same for a hash, given its names and values in turn, as `lua/lib/user_hash.lua` has them. A field that is
/// damaged has a problem.
[[nodiscard]] std::vector<Entry> entriesOfHash(std::span<const std::string> fields, Timestamp now);

} // namespace unread
