#pragma once

#include "ops/fleet/fleet.h"

namespace unread::ops {

/// The two fleets of a move, and what they have in common. Thread-safe.
class FleetPair {
public:
    /// Asks the servers who they are. Throws Unsupported if no move between these fleets can work.
    FleetPair(Fleet& old, Fleet& fresh);

    Fleet& from;
    Fleet& to;

    [[nodiscard]] Fleet& operator[](Side side) const { return side == Side::Old ? from : to; }
    /// Whether a repair can write that fleet. The service's own code keeps lists in its own way.
    [[nodiscard]] bool canWrite(Side side) const;
    /// The primaries that can hold a part of the list in that fleet.
    [[nodiscard]] std::vector<redis::Node*> holdersOf(Side side, const ListId& list) const;

    /// Whether any database is in both.
    [[nodiscard]] bool sharesServers() const { return sharesServers_; }
    /// As in MoveState.
    [[nodiscard]] const std::vector<std::size_t>& shares() const { return shares_; }
    /// Whether the user's lists are the same keys in both fleets, and so are neither copied nor dropped.
    [[nodiscard]] bool shared(std::string_view user) const {
        return listsAreShared(from.keyspace(), to.keyspace(), shares_, user);
    }
    /// Whether a key that a scan of the old fleet has met on `node` is one that the new fleet uses.
    [[nodiscard]] bool belongsToNew(const ParsedKey& key, const redis::Node& node) const;
    /// The new fleet's instance under the old fleet's name for it, if it has one.
    [[nodiscard]] std::string instanceName(const redis::Node& node) const;

private:
    bool sharesServers_ = false;
    std::vector<std::size_t> shares_;
    std::map<const redis::Node*, const redis::Node*> oldNodeOf_;
};

} // namespace unread::ops
