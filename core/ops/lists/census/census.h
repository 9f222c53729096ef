#pragma once

#include "ops/fleet/fleet.h"
#include "ops/lists/census/list_table.h"
#include "ops/lists/census/selection.h"
#include "ops/settings/mismatch.h"

#include <stop_token>

namespace unread::ops {

/// A total for the whole fleet. From a sample, the truth is within `margin` of it 95 times in 100, or more often.
struct Estimate {
    std::int64_t value = 0;
    std::int64_t margin = 0;
};

struct Share {
    std::int64_t lists = 0;
    std::int64_t bytes = 0;
};

/// The filters of one geometry.
struct GeometryShare {
    BloomGeometry geometry{};
    std::int64_t lists = 0;
    ListId example{};
};

struct InstanceCensus {
    std::string address{};
    Share unread{};
    std::int64_t otherKeys = 0;               ///< Keys that match no template.
    std::optional<std::int64_t> otherBytes{}; ///< Estimated from some of them. Empty where MEMORY is denied.
    std::vector<std::string> abandonedKeys{}; ///< Staging keys that a killed job has left.
    StoreKind store = StoreKind::Main;
    std::string replica{}; ///< The one that was read in its place, if any.
};

/// What a scan of the lists found. If it is `sampled`, totals, shares and histograms are scaled up to the fleet,
/// and `table` has only the lists that were seen.
struct Census {
    /// Bucket i holds set sizes from 2^i to 2^(i+1) - 1.
    static constexpr std::size_t sizeBuckets = 24;
    /// Bucket i holds fill ratios from i/20 to under (i+1)/20; the last one includes 1.
    static constexpr std::size_t fillBuckets = 20;
    /// Bucket i holds counts from 2^i to 2^(i+1) - 1 that are under the cap.
    static constexpr std::size_t badgeBuckets = 10;

    ListTable table{};
    Settings settings{};
    Timestamp takenAt{};
    Millis duration{0};
    bool sampled = false;
    bool cancelled = false;
    bool bytesMeasured = true;          ///< False if MEMORY was denied somewhere, so that bytes are a model's.
    std::vector<Error> failures{};      ///< Instances whose lists are missing, in whole or part.
    std::vector<Mismatch> mismatches{}; ///< How what was seen contradicts the settings, and why lists may be missing.
    bool countersUnscanned = false;     ///< A proxy hides the counter store's keys, so lists without ids are missing.

    Estimate users{};
    Estimate lists{};
    Estimate bytes{};
    std::int64_t problems = 0; ///< Lists with a key of the wrong type or a damaged value.
    std::int64_t overfullFilters = 0;
    std::map<Scheme, Share> byScheme{};
    std::map<std::string, std::map<Scheme, Share>, std::less<>> byType{};
    std::vector<InstanceCensus> instances{};
    std::vector<GeometryShare> otherGeometries{}; ///< The first few that differ from the settings, as seen.
    std::array<std::int64_t, sizeBuckets> setSizes{};
    std::array<std::int64_t, fillBuckets> fillRatios{};
    std::array<std::int64_t, badgeBuckets> badges{};
    std::int64_t badgesAtCap = 0;
    std::int64_t usersAtCap = 0; ///< Of those that were seen: it is not scaled up.
    MessageAges ages{};

    [[nodiscard]] bool complete() const { return !sampled && !cancelled && failures.empty(); }
    [[nodiscard]] bool hasSets() const { return setSizes != decltype(setSizes){}; }
    [[nodiscard]] bool hasFilters() const { return fillRatios != decltype(fillRatios){}; }
};

struct CensusProgress {
    std::int64_t keysSeen = 0;
    std::int64_t keysInAll = 0; ///< 0 while that is not known.
    std::int64_t lists = 0;
};

struct CensusOptions {
    bool fullSpeed = false;               ///< Don't rest between pages.
    std::optional<std::int64_t> sample{}; ///< Stop after about this many lists.
    std::stop_token stop{};               ///< Stopping gives what was found so far.
    /// Called from the scanning threads, one at a time, at most ten times a second.
    std::function<void(const CensusProgress&)> onProgress{};
    /// Read each instance through a replica that is in step with it, where there is one. A replica may lag a little.
    bool fromReplicas = false;
};

struct FleetStatus;

/// How many primaries have a replica that a census could read instead.
[[nodiscard]] std::int64_t primariesWithReplicas(const FleetStatus& status);

/// Scans all primaries at once, each at the pace that its latency allows. Throws only if none can be found.
[[nodiscard]] std::shared_ptr<const Census> takeCensus(Fleet& fleet, const CensusOptions& options = {});

} // namespace unread::ops
