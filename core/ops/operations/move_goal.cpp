#include "ops/operations/move_goal.h"

#include "ops/jobs/memory_change.h"
#include "ops/jobs/move/copy_scheme.h"
#include "ops/jobs/move/move.h"
#include "ops/lists/census/census.h"
#include "ops/lists/planner/fleet_workload.h"
#include "ops/lists/planner/planner.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace unread::ops {
namespace {

constexpr std::int64_t listsSampledForGoal = 20'000;

bool sameAddresses(const redis::ServerOptions& first, const redis::ServerOptions& second) {
    return std::ranges::equal(first.endpoints, second.endpoints, {}, &redis::Endpoint::label, &redis::Endpoint::label);
}

/// The old shards' names or weights in the order of the new addresses. `fresh` gives a value to a shard that is new.
template <class Value, class Fresh>
std::vector<Value> realigned(const std::vector<Value>& values, const redis::ServerOptions& old,
                             const redis::ServerOptions& servers, const Fresh& fresh) {
    std::vector<Value> aligned;
    for (const redis::Endpoint& endpoint : values.empty() ? std::vector<redis::Endpoint>() : servers.endpoints) {
        const auto known = std::ranges::find(old.endpoints, endpoint.label(), &redis::Endpoint::label);
        aligned.push_back(known != old.endpoints.end()
                              ? values.at(static_cast<std::size_t>(known - old.endpoints.begin()))
                              : fresh(endpoint));
    }
    return aligned;
}

/// What the operator has left as it was follows the addresses and the keys.
redis::ServerOptions serversFor(const Config& old, redis::ServerOptions servers, bool otherKeys) {
    if (!sameAddresses(servers, old.servers)) {
        if (servers.mode == old.servers.mode && servers.mode != redis::Mode::Sentinel) {
            servers.mode.reset();
        }
        if (servers.shardNames == old.servers.shardNames) {
            servers.shardNames =
                realigned(servers.shardNames, old.servers, servers, std::mem_fn(&redis::Endpoint::label));
        }
        if (const std::vector<int> weights = servers.shardWeights; weights == old.servers.shardWeights) {
            servers.shardWeights =
                realigned(weights, old.servers, servers, [&](const auto&) { return std::ranges::min(weights); });
        }
    }
    // Neither of these rules can place every user.
    if (servers.ringNaming == redis::RingNaming::Search ||
        (otherKeys && servers.ringNaming == redis::RingNaming::Modulo)) {
        servers.ringNaming = redis::RingNaming::Jedis210;
    }
    servers.shardBy = redis::ShardBy::User;
    return servers;
}

FleetSpec newFleetFor(const Fleet& fleet, const MoveGoal& goal) {
    const Config& old = fleet.config();
    const bool otherKeys = old.keys && (goal.ourKeys || old.externalWriters());
    FleetSpec spec{.config = {.servers = serversFor(old, goal.servers.config.servers, otherKeys),
                              .settings = old.settings,
                              .keys = otherKeys ? std::nullopt : old.keys},
                   .secrets = goal.servers.secrets,
                   .poolIdle = fleet.spec().poolIdle,
                   .stated = {{Setting::Retention, Setting::Expiry, Setting::Cap, Setting::Hash, Setting::FilterSize,
                               Setting::Ring}}};
    std::erase_if(spec.secrets, [](const auto& secret) { return secret.first >= SecretSlot::Counters; });
    spec.config.settings.scheme = goal.scheme.value_or(usualScheme);
    if (goal.scheme || !old.atomic()) {
        spec.stated.settings.insert(Setting::Scheme);
    }
    spec.config.validate();
    return spec;
}

/// The new fleet, opened so that it cannot be written. Throws unless every server answers.
std::shared_ptr<Fleet> openToLook(FleetSpec spec) {
    spec.config.readOnly = true;
    spec.readEnvironmentSecrets();
    for (const InstanceStatus& instance : readFleetStatus(*std::make_unique<Fleet>(spec)).instances) {
        if (instance.role == redis::Role::Primary && instance.state != InstanceState::Up && instance.problem) {
            throw Error(*instance.problem);
        }
    }
    return resolveFleet(spec);
}

std::vector<ServerFit> fitsOf(const FleetPair& pair, const Census& census, std::int64_t bytes) {
    const std::vector<redis::Node*> nodes = pair.to.keyspace().client().primaries();
    std::vector<int> weights = pair.to.config().servers.shardWeights;
    weights.resize(nodes.size(), 1);
    std::vector<ServerFit> fits;
    for (MemoryChange& memory : measureMemory(pair.to)) {
        const std::size_t position = fits.size();
        const auto old =
            std::ranges::find(census.instances, pair.instanceName(*nodes.at(position)), &InstanceCensus::address);
        ServerFit& fit = fits.emplace_back(ServerFit{std::move(memory), {}, old != census.instances.end()});
        if (const auto used = fit.memory.before) {
            const std::int64_t share = bytes * weights[position] / std::reduce(weights.begin(), weights.end());
            const std::int64_t held = fit.inOldFleet ? old->unread.bytes : 0;
            fit.atTheEnd = std::max<std::int64_t>(0, *used - held) + share;
            // Lists that stay put are not there twice.
            fit.memory.after = pair.shares().empty() ? *used + share : std::max(*used, *fit.atTheEnd);
        }
    }
    return fits;
}

Phrase changeOfServers(const FleetPair& pair, std::span<const ServerFit> servers) {
    const std::int64_t before = std::ssize(pair.from.keyspace().client().primaries());
    const std::int64_t after = std::ssize(servers);
    const std::int64_t kept = std::ranges::count(servers, true, &ServerFit::inOldFleet);
    if (kept == before && after == before) {
        return WORDING("goalSameServers", "The lists stay on the same servers.");
    }
    if (pair.to.keyspace().client().mode() == redis::Mode::Cluster) {
        return PLURAL("goalCluster", "The lists go to a Redis Cluster with %n primary.",
                      "The lists go to a Redis Cluster with %n primaries.")(after);
    }
    return kept == 0 ? PLURAL("goalOtherServers", "The lists go to %n other server.",
                              "The lists go to %n other servers.")(after)
                     : PLURAL("goalShards", "The fleet goes from %1 to %n shard.",
                              "The fleet goes from %1 to %n shards.")(after, before);
}

void addWarnings(GoalPreview& preview, const Move& move, const CopyScheme& chosen, const Census& census,
                 const MoveGoal& goal) {
    preview.warnings = textsOf(move.objectionsToCopy());
    if (chosen.overruled) {
        preview.warnings.push_back(*chosen.overruled);
    }
    if (goal.scheme && !chosen.migratesFirst && !move.pair().shares().empty() &&
        census.byScheme.size() > census.byScheme.count(*goal.scheme)) {
        preview.warnings.push_back(WORDING("goalNeedsMigration",
                                           "The fleet's file names %1 already, so the move converts no list that stays "
                                           "on its shard. Migrate those first.")(schemeNames(*goal.scheme)));
    }
    for (const ServerFit& server : preview.servers) {
        if (!server.memory.fits()) {
            preview.warnings.push_back(
                WORDING("goalDoesNotFit", "%1 would need about %2 during the move, and its limit is %3.")(
                    server.memory.instance, formatBytes(server.memory.after.value_or(0)),
                    formatBytes(server.memory.limit.value_or(0))));
        }
    }
    for (const Error& failure : census.failures) {
        preview.warnings.push_back(words::fullStop(failure.phrase()));
    }
}

} // namespace

GoalPreview previewGoal(Fleet& fleet, const MoveGoal& goal, const std::stop_token& stop) {
    GoalPreview preview{newFleetFor(fleet, goal)};
    const Config& config = preview.spec.config;
    const auto census = takeCensus(fleet, {.sample = listsSampledForGoal, .stop = stop});
    preview.bytesNow = census->bytes.value;
    const auto bytesAs = [&](Scheme scheme) {
        return census->table.size() == 0 ? 0 : makePlan({workloadOf(fleet, *census), config}).of(scheme).bytes;
    };
    const std::size_t shards = config.servers.endpoints.size();
    if (fleet.config().atomic() && sameAddresses(config.servers, fleet.config().servers) &&
        layoutDistance(sharedSettingsOf(config), shards, sharedSettingsOf(fleet.config()), shards) == 0) {
        requireInput(goal.scheme.has_value(),
                     WORDING("goalChangesNothing",
                             "that is the fleet as it is; choose another scheme, or change the addresses"));
        preview.migration = JobSpec{.kind = JobKind::Migrate, .target = config.scheme()};
        preview.bytesThen = bytesAs(config.scheme());
        preview.changes = {WORDING("goalOnlyScheme", "Only the scheme changes, so a migration converts the lists where "
                                                     "they lie. The service needs no deploy.")};
        return preview;
    }

    const std::shared_ptr<Fleet> fresh = openToLook(preview.spec);
    const Move move(fleet, *fresh);
    const CopyScheme chosen = schemeOfCopy(move.pair());
    // A list that stays on its shard keeps its size, unless it is migrated.
    const std::int64_t staying = std::ssize(move.pair().shares());
    const std::int64_t most =
        std::max(std::ssize(fleet.keyspace().client().primaries()), std::ssize(fresh->keyspace().client().primaries()));
    std::int64_t keptLists = 0;
    for (const auto& [scheme, share] : census->byScheme) {
        if (!chosen.migratesFirst || waitsFor(chosen.scheme, scheme)) {
            keptLists += share.lists * staying / most;
            preview.bytesThen += share.bytes * staying / most;
        }
    }
    const double converted =
        1 - static_cast<double>(keptLists) / static_cast<double>(std::max<std::int64_t>(1, census->lists.value));
    preview.bytesThen += std::llround(converted * static_cast<double>(bytesAs(chosen.scheme)));
    preview.servers = fitsOf(move.pair(), *census, preview.bytesThen);
    preview.changes = {changeOfServers(move.pair(), preview.servers)};
    if (config.keys != fleet.config().keys) {
        preview.changes.emplace_back(WORDING("goalOurKeys", "Our key names take the place of the service's own."));
    }
    const std::string_view scheme = schemeNames(chosen.scheme);
    preview.changes.push_back(
        chosen.migratesFirst ? WORDING("goalMigrates", "Every list is migrated to %1 in place, and then those that "
                                                       "change shards are copied.")(scheme)
        : move.pair().shares().empty()
            ? WORDING("goalCopies", "Every list is copied, and stored as %1.")(scheme)
            : WORDING("goalCopiesSome", "Only the lists that change shards are copied, and stored as %1.")(scheme));
    addWarnings(preview, move, chosen, *census, goal);
    if (chosen.migratesFirst && keptLists > 0) {
        preview.warnings.push_back(describeWaiting(keptLists));
    }
    preview.spec.name = PLURAL("fleetOnShards", "%1, %2 on %n shard",
                               "%1, %2 on %n shards")(std::ssize(preview.servers), fleet.spec().displayName(), scheme)
                            .english();
    return preview;
}

} // namespace unread::ops
