#include "ops/settings/resolve_fleet.h"

#include "ops/support/json.h"
#include "ops/support/paths.h"

#include <QDir>
#include <QJsonDocument>

namespace unread::ops {
namespace {

/// What this machine remembers of a published fleet under one way of writing its addresses.
struct KnownFleet {
    FleetRecord record{};
    std::vector<std::string> addresses{}; ///< By place. Empty where it is not known.

    bool operator==(const KnownFleet&) const = default;
};

QDir knownFleetsFolder() {
    return {dataFolder() + "/published"};
}

QString knownFleetPath(const std::string& identity) {
    return knownFleetsFolder().filePath(QString::fromStdString(identity) + ".json");
}

std::optional<KnownFleet> readKnownFleet(const QString& path) {
    QFile file(path);
    const QJsonObject json = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
    const auto record = attempt([&] { return decodeRecord(textFrom(json["record"])); });
    return json["version"] == 1 && record.ok()
               ? std::optional(KnownFleet{record.value(), arrayFrom(json["addresses"], textFrom)})
               : std::nullopt;
}

void writeKnownFleet(const QString& path, const KnownFleet& known) {
    QJsonObject json{{"version", 1}, {"record", storedText(encodeRecord(known.record))}};
    putArray(json, "addresses", known.addresses, storedText);
    writeFileAtomically(path, QJsonDocument(json).toJson().toStdString());
}

/// A cluster and a sentinel name their instances themselves, so only configured addresses count.
std::vector<std::string> addressesByPlace(const FleetSpec& spec, const FleetFacts& facts, const FleetRecord& record) {
    std::vector<std::string> addresses(record.place.count);
    for (const ShardFacts& shard : facts.shards) {
        if (shard.record && shard.record->id == record.id && shard.record->place.count == addresses.size() &&
            std::ranges::count(spec.config.servers.endpoints, shard.address, &redis::Endpoint::label) > 0) {
            addresses[shard.record->place.index] = shard.address;
        }
    }
    return addresses;
}

void findFormerAddresses(const KnownFleet& now, FleetResolution& resolution) {
    for (const QFileInfo& file : knownFleetsFolder().entryInfoList({"*.json"}, QDir::Files)) {
        const auto known = readKnownFleet(file.filePath());
        if (!known || known->record.id != now.record.id || known->addresses.size() != now.addresses.size()) {
            continue;
        }
        for (std::size_t place = 0; place < now.addresses.size(); ++place) {
            const std::string& former = known->addresses[place];
            if (!former.empty() && !now.addresses[place].empty() &&
                std::ranges::count(resolution.facts.shards, former, &ShardFacts::address) == 0) {
                resolution.formerAddresses[former] = now.addresses[place];
            }
        }
    }
}

/// Gives the spec its id even while no server has the record, so that nothing vanishes during an outage.
void remember(FleetResolution& resolution, FleetSpec& spec, const std::optional<KnownFleet>& before,
              const Refile& refile) {
    const FleetRecord* record = resolution.facts.record();
    if (record == nullptr && !before) {
        return;
    }
    KnownFleet now =
        record != nullptr ? KnownFleet{*record, addressesByPlace(spec, resolution.facts, *record)} : *before;
    now.record.place.index = 0;
    if (before && before->record.id == now.record.id && before->record.isLaterThan(now.record)) {
        now.record = before->record; // The servers have come back from an older file.
    }
    resolution.lastRecord = now.record;
    spec.id = now.record.id;
    findFormerAddresses(now, resolution);
    // A home folder that cannot be written is no reason not to look at the servers. The next opening tries again.
    (void)attempt([&] {
        if (refile && (now != before || !resolution.formerAddresses.empty())) {
            refile(resolution, spec);
            writeKnownFleet(knownFleetPath(resolution.given.identity()), now);
        }
    });
}

} // namespace

std::shared_ptr<Fleet> resolveFleet(const FleetSpec& given, const Refile& refile) {
    auto fleet = std::make_shared<Fleet>(given);
    FleetResolution resolution{given, readFleetFacts(fleet->keyspace())};
    const FleetSpec primaries = withoutReplicas(given, resolution.facts);
    if (primaries != given) {
        for (const ShardFacts& shard : resolution.facts.shards) {
            if (shard.replicaOf) {
                resolution.replicasLeftOut.push_back(shard.address);
            }
        }
        fleet = std::make_shared<Fleet>(primaries);
        resolution.facts = readFleetFacts(fleet->keyspace());
    }
    FleetFacts known = resolution.facts;
    const auto before = readKnownFleet(knownFleetPath(given.identity()));
    if (before && known.record() == nullptr && !known.shards.empty()) {
        known.shards.front().record = before->record;
    }
    auto [spec, origins] = resolveSettings(primaries, known);
    resolution.origins = std::move(origins);
    remember(resolution, spec, before, refile);
    if (spec.config != fleet->config()) {
        fleet = std::make_shared<Fleet>(spec);
    }
    fleet->setResolution(std::move(resolution), std::move(spec));
    return fleet;
}

std::optional<FleetRecord> rememberedRecord(const std::string& identity) {
    const auto known = readKnownFleet(knownFleetPath(identity));
    return known ? std::optional(known->record) : std::nullopt;
}

void rememberRecord(const FleetSpec& given, FleetRecord record) {
    record.place.index = 0;
    const auto before = readKnownFleet(knownFleetPath(given.identity()));
    const bool sameFleet = before && before->record.id == record.id;
    if (!sameFleet || record.isLaterThan(before->record)) {
        // Without addresses it counts as new at the next opening, which files what belongs to it.
        const bool filed = sameFleet && before->record.generation == record.generation;
        (void)attempt([&] {
            writeKnownFleet(knownFleetPath(given.identity()),
                            {record, filed ? before->addresses : std::vector<std::string>()});
        });
    }
}

FleetSpec withRememberedId(FleetSpec given) {
    if (const auto known = readKnownFleet(knownFleetPath(given.identity()))) {
        given.id = known->record.id;
    }
    return given;
}

} // namespace unread::ops
