#pragma once

#include "ops/fleet/status/status.h"
#include "ops/settings/key_survey.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

/// What trying out a fleet's settings showed.
struct ConnectionCheck {
    FleetStatus status{};
    std::optional<redis::Mode> mode{}; ///< Empty if no server could tell.
    std::vector<SampledKey> sample{};
    std::optional<Error> sampleProblem{}; ///< Why there is no sample, though a server is up.
    bool published = false;
    std::vector<Announcement> writers{};
    /// What contradicts the description, in the order in which it was found.
    std::vector<Mismatch> mismatches{};
    /// The description with every suggestion of those applied. Empty if there is none.
    std::optional<Config> suggested{};
};

/// Asks every instance and samples the keys, writing nothing. Throws InvalidInput for a spec that is not valid.
[[nodiscard]] ConnectionCheck checkConnection(FleetSpec spec);

/// The passwords for want of which a whole store is locked, each with the server's words. A server that is down
/// refuses nothing.
[[nodiscard]] std::map<SecretSlot, Phrase> findPasswordRefusals(const Config& config, const FleetStatus& status);

} // namespace unread::ops
