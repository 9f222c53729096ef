#include "ops/operations/open_snapshots.h"

#include "ops/fleet/snapshot_server.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <QFileInfo>

namespace unread::ops {
namespace {

/// The ring holds only if the files are its shards, and if it does not go by their addresses.
redis::ServerOptions serversOf(const Snapshots& snapshots, const std::optional<FleetSpec>& like) {
    const redis::ServerOptions real = like ? like->config.servers : redis::ServerOptions();
    const std::size_t count = snapshots.servers.size();
    redis::ServerOptions options{.mode = count > 1 ? redis::Mode::Sharded : redis::Mode::Single,
                                 .timeout = std::chrono::seconds(30)};
    for (const auto& server : snapshots.servers) {
        options.endpoints.push_back(server->endpoint());
        if (const std::size_t i = options.endpoints.size() - 1; !real.endpoints.empty()) {
            options.endpoints[i].database = real.endpoints[real.endpoints.size() == count ? i : 0].database;
        }
    }
    if (count > 1) {
        const bool ring = real.endpoints.size() == count &&
                          real.mode.value_or(redis::Mode::Sharded) == redis::Mode::Sharded &&
                          (real.ringNaming != redis::RingNaming::Ketama || !real.shardNames.empty());
        options.shardBy = real.shardBy;
        options.ringNaming = ring ? real.ringNaming : redis::RingNaming::Search;
        options.shardNames = ring ? real.shardNames : options.shardNames;
        options.shardWeights = ring ? real.shardWeights : options.shardWeights;
    }
    return options;
}

/// Every shard of a published fleet knows its place and the ring, so its files may come in any order.
void followRecords(FleetSpec& spec) {
    Fleet fleet(spec);
    const FleetFacts facts = readFleetFacts(fleet.keyspace());
    redis::ServerOptions& options = spec.config.servers;
    std::map<std::size_t, redis::Endpoint> byPlace;
    for (std::size_t i = 0; i < facts.shards.size(); ++i) {
        if (const auto& record = facts.shards[i].record; record && record->place.count == options.endpoints.size()) {
            byPlace[record->place.index] = options.endpoints[i];
        }
    }
    if (byPlace.size() == options.endpoints.size()) {
        std::ranges::transform(byPlace, options.endpoints.begin(), [](const auto& entry) { return entry.second; });
        const SharedSettings& published = facts.record()->settings;
        const auto ring = published.find(Setting::Ring);
        const bool byAddress =
            ring == published.end() || ring->second == redis::ringNamingNames(redis::RingNaming::Ketama);
        if (!byAddress && options.endpoints.size() > 1) {
            applySetting(spec.config, Setting::Ring, ring->second);
        }
    }
}

} // namespace

std::shared_ptr<Fleet> openSnapshots(const QStringList& files, const std::optional<FleetSpec>& like,
                                     const std::stop_token& stop) {
    requireInput(!like || !like->config.counters,
                 WORDING("snapshotWithCounters", "a fleet with a separate counter store cannot be opened from "
                                                 "snapshots, since its counts would be missing"));
    auto snapshots = std::make_shared<Snapshots>();
    snapshots->servers.resize(static_cast<std::size_t>(files.size()));
    inParallel(snapshots->servers.size(), [&](std::size_t i) {
        snapshots->servers[i] = std::make_shared<SnapshotServer>(files[static_cast<qsizetype>(i)], stop);
    });
    FleetSpec spec = like.value_or(FleetSpec());
    spec.config.servers = serversOf(*snapshots, like);
    spec.config.readOnly = true;
    spec.secrets.clear();
    spec.id.clear();

    std::vector<std::string> names;
    const KeyLayout layout(spec.config.keys, spec.config.settings.types);
    snapshots->taken = Timestamp::max();
    for (std::size_t i = 0; i < snapshots->servers.size(); ++i) {
        SnapshotServer& server = *snapshots->servers[i];
        names.push_back(printable(QFileInfo(server.file()).fileName().toStdString()));
        snapshots->taken = std::min(snapshots->taken, server.taken());
        const auto note = [&](const std::string& key) {
            if (!isFleetKey(key)) {
                ++snapshots->expired;
                ++snapshots->expiredByType[layout.parse(key).value_or(ParsedKey()).type];
                if (snapshots->expiredKeys.size() < Snapshots::mostExpiredNamed) {
                    snapshots->expiredKeys.push_back(key);
                }
            }
        };
        server.dropExpired(spec.config.servers.endpoints[i].database, note, stop);
    }
    std::ranges::sort(snapshots->expiredKeys);
    followRecords(spec);

    // Without the published fleet's id, nothing that is seen here is filed under it.
    auto fleet = resolveFleet(spec);
    for (const auto& server : snapshots->servers) {
        for (redis::Node* node : fleet->keyspace().client().primaries()) {
            if (server->isLaterThanFile() && node->endpoint().address == server->endpoint().address) {
                fleet->keyspace().setSizes().standsInForOlder(*node);
            }
        }
    }
    FleetResolution resolution = fleet->resolution();
    resolution.snapshots = std::move(snapshots);
    spec = fleet->spec();
    spec.id.clear();
    spec.name = names.size() > 1 ? names.front() + " +" + std::to_string(names.size() - 1) : names.front();
    fleet->setResolution(std::move(resolution), std::move(spec));
    return fleet;
}

Phrase describe(const Snapshots& snapshots) {
    std::multimap<std::int64_t, Phrase, std::greater<>> byCount;
    for (const auto& [type, count] : snapshots.expiredByType) {
        byCount.emplace(count, type.empty() ? WORDING("keysOfNoType", "%1 of no one type")(formatCount(count))
                                            : WORDING("keysOfType", "%1 of %2")(formatCount(count), inQuotes(type)));
    }
    std::vector<Phrase> most;
    for (auto entry = byCount.begin(); entry != byCount.end() && most.size() < 4; ++entry) {
        most.push_back(entry->second);
    }
    const Phrase some = words::joined(most, words::comma);
    const std::int64_t more = std::ssize(byCount) - std::ssize(most);
    const Phrase age =
        words::then(WORDING("snapshotAge", "This is a snapshot, taken %1 ago.")(
                        describeSpan(std::max<Millis>(std::chrono::seconds(1), systemTime() - snapshots.taken))),
                    snapshots.expired == 0 ? WORDING("noneExpired", "No key has expired since.")
                                           : PLURAL("expiredSince", "%n key has expired since, and is left out: %1.",
                                                    "%n keys have expired since, and are left out: %1.")(
                                                 snapshots.expired, more > 0 ? words::andMore(more, some) : some));
    std::int64_t savedBytes = 0;
    for (const auto& server : snapshots.servers) {
        savedBytes += server->savedBytes();
    }
    const SnapshotServer& first = *snapshots.servers.front();
    return first.isLaterThanFile()
               ? words::then(age, WORDING("savedByOlder",
                                          "It is from Redis %1, which used %2. A later server holds it here, "
                                          "and takes less; the lists' sizes are estimated for Redis %1.")(
                                      first.savedBy(), formatBytes(savedBytes)))
               : age;
}

} // namespace unread::ops
