#pragma once

#include "unread/schemes/config.h"

#include <span>

/// What keys add to `used_memory`. That is more than MEMORY USAGE and the rest of `footprint` tell, since they leave
/// out the rounding of table entries, and the server's tables of keys.
namespace unread::footprint {

struct ServerCosts;

/// The lengths that the cost of a list depends on.
struct NameLengths {
    std::size_t holderKey = 0;
    std::size_t counterKey = 0;
    std::size_t type = 0;
    std::optional<std::int64_t> textId{}; ///< Empty for ids that are 15-digit numbers.
    const ServerCosts* server = nullptr;  ///< Null for Redis 7.0 with jemalloc.

    [[nodiscard]] const ServerCosts& costs() const;
};

struct Resident {
    std::int64_t bytes = 0; ///< Without the tables of keys.
    std::int64_t keys = 0;
};

/// One user whose lists were given these numbers of ids, each list on at most `days` different days.
[[nodiscard]] Resident resident(Scheme scheme, std::span<const std::int64_t> lists, const NameLengths& lengths,
                                const Settings& settings, std::int64_t days = 1);

/// One server's two tables, of keys and of their lifetimes, on Redis 7.0.
[[nodiscard]] std::int64_t keyTables(std::int64_t keys);

} // namespace unread::footprint
