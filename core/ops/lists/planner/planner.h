#pragma once

#include "ops/fleet/status/status.h"
#include "ops/lists/planner/workload.h"
#include "unread/tools/server_costs.h"

namespace unread::ops {

/// The servers that there are, or that would be bought.
struct Capacity {
    std::int64_t instanceBytes = std::int64_t{1} << 30U; ///< Each one's maxmemory.
    std::optional<std::int64_t> instances{};             ///< How many there are now.
    double fill = 0.8;                                   ///< The share of each that may be used.
    /// By address, the maxmemory of each instance that there is. One that is not named has `instanceBytes`.
    std::map<std::string, std::int64_t> limits{};

    /// From the main store's primaries. Without any limit among them, the defaults.
    [[nodiscard]] static Capacity of(const FleetStatus& status);
    /// What lists may take on that many.
    [[nodiscard]] double usableBytes(std::int64_t count) const;
};

struct PlanRequest {
    Workload workload{};
    Config config{}; ///< Its settings, key names and counter store matter, and its servers do not.
    Capacity capacity{};
    double monthlyGrowth = 0; ///< Of users: 0.05 for 5%.
    /// How much more than the average the fullest instance holds: 0.2 for 20%. If empty, what the workload shows.
    std::optional<double> imbalance{};
    /// What keys take on the fleet's servers, or why that is not known. Without either, Redis 7.0 is assumed.
    Result<footprint::ServerCosts> server = footprint::ServerCosts();
    /// The settings under which the workload came about, if they are not those of `config`.
    std::optional<Settings> present{};
};

struct SchemePlan {
    Scheme scheme = Scheme::Set;
    bool available = true;      ///< False if this fleet's layout or counter store rules it out.
    std::int64_t bytes = 0;     ///< What used_memory gains, over all instances.
    std::int64_t instances = 0; ///< Enough for the fullest of them to fit.
    std::int64_t keys = 0;
    /// The chance that a new id for a list whose badge is one short of the cap is taken for a repeat.
    double missChance = 0;
    /// Until the fullest of the instances that there are is outgrown: 0 if it is already. Empty if never, or if there
    /// are none.
    std::optional<double> monthsOfRoom{};
    double imbalance = 0;          ///< How much more than the average the fullest instance holds in this scheme.
    std::string fullestInstance{}; ///< Empty unless a census has shown it.
    /// What the fullest instance holds, of those that there are, or else of those that are needed.
    std::int64_t fullestBytes = 0;
    std::int64_t fullestRoom = 0; ///< What lists may take on it.
    /// Against the present cap and retention, if the request has others. Negative if it takes more.
    std::optional<std::int64_t> bytesSaved{};
};

struct Plan {
    PlanRequest request{};
    std::vector<SchemePlan> schemes{}; ///< In the order of allSchemes.
    Scheme recommended = usualScheme;
    Phrase reason{};
    std::int64_t textbookBloomBytes = 0; ///< Lists times bits, which is all that the usual formula counts.
    std::vector<Phrase> notes{};
    Phrase saving{}; ///< What the other cap or retention does to the recommended scheme. Empty if there is none.

    [[nodiscard]] const SchemePlan& of(Scheme scheme) const { return schemes.at(static_cast<std::size_t>(scheme)); }
    [[nodiscard]] double bytesAfter(Scheme scheme, double months) const;
    [[nodiscard]] double fullestBytesAfter(Scheme scheme, double months) const;
    /// "fits", "does not fit", "lasts 6 months", "not possible here". Empty if the number of instances is not known.
    [[nodiscard]] Phrase verdict(Scheme scheme) const;
};

/// What to measure for the request's `server`.
[[nodiscard]] footprint::Samples samplesFor(const PlanRequest& request);

/// Asks no server. Throws InvalidInput.
[[nodiscard]] Plan makePlan(PlanRequest request);

/// Gives the settings another cap or error rate, and the filters that go with them. Throws InvalidInput.
void resizeFilters(Settings& settings, std::optional<std::int64_t> cap, std::optional<double> errorRate);
/// The error rate that the settings' filters were sized for, to one digit.
[[nodiscard]] double nominalErrorRate(const Settings& settings);

} // namespace unread::ops
