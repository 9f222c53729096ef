#pragma once

#include "ops/fleet/key_survey.h"
#include "ops/monitor/status.h"

namespace unread::ops {

/// What trying out a fleet's settings showed.
struct ConnectionCheck {
    FleetStatus status{};
    std::optional<redis::Mode> mode{}; ///< Empty if no server could tell.
    std::vector<SampledKey> sample{};
    std::optional<Error> sampleProblem{}; ///< Why there is no sample, though a server is up.
    LayoutProposal proposal{};
    /// Of the sample: the keys that belong to lists under the fleet's settings, and under the proposal.
    std::int64_t recognised = 0;
    std::int64_t proposed = 0;

    /// Whether another service's keys were found, which the fleet's settings would not see.
    [[nodiscard]] bool suggestsTemplates() const { return proposal.templates && proposed > 2 * recognised; }
};

/// Asks every instance and samples the keys, writing nothing. Throws InvalidInput for a spec that is not valid.
[[nodiscard]] ConnectionCheck checkConnection(FleetSpec spec);

/// The passwords for want of which a whole store is locked, each with the server's words. A server that is down
/// refuses nothing.
[[nodiscard]] std::map<SecretSlot, std::string> findPasswordRefusals(const Config& config, const FleetStatus& status);

} // namespace unread::ops
