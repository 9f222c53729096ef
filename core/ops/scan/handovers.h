#pragma once

#include "redis/client.h"

namespace unread::ops {

/// Where keys may have gone while some nodes were being scanned.
struct Handovers {
    /// Primaries that took over, or are importing, a place of one of those nodes. Scanning them finds the keys.
    std::vector<redis::Node*> receivers{};
    /// Set while keys are on their way to a node that cannot be scanned yet.
    std::optional<Error> unsettled{};
};

/// Compares the servers' word now with the topology from before the `scanned` nodes were scanned.
[[nodiscard]] Handovers findHandovers(redis::Client& client, const redis::Topology& before,
                                      std::span<redis::Node* const> scanned);

} // namespace unread::ops
