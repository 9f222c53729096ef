#pragma once

#include "redis/node.h"

namespace unread {

/// Corrects what MEMORY USAGE says of sets. From 7.2 on, Redis counts a whole table entry for each member of a big set,
/// though most members have none. Thread-safe. `lua/lib/image.lua` has the same rule.
class SetSizes {
public:
    /// Asks the server for its version the first time that it matters.
    [[nodiscard]] std::int64_t bytesOf(redis::Node& node, std::int64_t members, std::int64_t reported);
    /// That server holds the data of one before 7.2, and has made a table of each set that was one there.
    void standsInForOlder(redis::Node& node);

private:
    struct Correction {
        std::int64_t bytesPerMember = 0;
        std::int64_t fewestMembers = 0;
    };

    std::mutex mutex_;
    std::map<const redis::Node*, Correction> corrections_;
};

} // namespace unread
