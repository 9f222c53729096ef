#pragma once

#include "unread/servers/move_state.h"
#include "unread/servers/stats.h"

namespace unread {

/// What a writer that follows a move says of it, to both fleets alike.
struct Following {
    std::string id{};    ///< Empty from a client that does not name itself, and cannot say what it has seen.
    std::string phase{}; ///< Empty for a writer that follows no move.
    Timestamp seen{};    ///< When the last record that it has read was published.
    WriterFaults faults{};
    bool foreign = false; ///< Its old side is not the fleet that was copied, so it stays in its phase.

    bool operator==(const Following&) const = default;
};

struct Announcement {
    /// How long one outlasts a writer that was killed.
    static constexpr std::chrono::seconds lifetime{30};

    std::string token{}; ///< Tells apart the writers of one host.
    std::string host{};
    std::string client{}; ///< "C++ 1.0.0".
    SharedSettings settings{};
    std::optional<ShardPlace> place{}; ///< What it takes this shard for. Empty behind a proxy.
    Following following{};
    bool knowsTimed = true;       ///< False for a client of an earlier release, which fails on a timed list.
    bool sendsTimes = false;      ///< It has given an event its time.
    std::optional<Stats> stats{}; ///< Empty for a client of an earlier release.

    bool operator==(const Announcement&) const = default;
};

/// A member of a shard's set of announcements.
struct StoredAnnouncement {
    Announcement writer{};
    Timestamp ends{}; ///< By the server's clock.
    bool withdrawn = false;
    std::string member{};
};

/// The fields that `lua/announce.lua` takes.
[[nodiscard]] std::string encodeAnnouncement(const Announcement& announcement);
/// Empty for a member that is no announcement, or one that this release cannot read.
[[nodiscard]] std::optional<StoredAnnouncement> decodeAnnouncement(std::string member);

/// The member that has `lua/announce.lua` keep announcements that have ended.
inline constexpr std::string_view moveIsOpenMember = "0 9999999999999 move";

} // namespace unread
