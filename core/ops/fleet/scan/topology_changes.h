#pragma once

#include "redis/client.h"

#include <set>

namespace unread::ops {

/// A place, and the node that it is going or has gone to.
using Move = std::pair<redis::Place, const redis::Node*>;

/// Where keys may have gone while some nodes were being scanned.
struct TopologyChanges {
    /// Primaries that took over, or are importing, a place of one of those nodes. Scanning them finds the keys.
    std::vector<redis::Node*> receivers{};
    /// Set while keys are on their way to a node that cannot be scanned yet.
    std::optional<Error> unsettled{};
    std::set<Move> moves{};
};

/// Compares the servers' word now with the topology from before the `scanned` nodes were scanned.
/// Moves that an earlier scan has `covered` need no other, however long they stay open.
[[nodiscard]] TopologyChanges findTopologyChanges(redis::Client& client, const redis::Topology& before,
                                                  std::span<redis::Node* const> scanned, const std::set<Move>& covered);

} // namespace unread::ops
