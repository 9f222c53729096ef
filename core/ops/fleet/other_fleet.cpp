#include "ops/fleet/other_fleet.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/json.h"
#include "ops/support/paths.h"
#include "words/common.h"

#include <QDir>
#include <QJsonDocument>

namespace unread::ops {
namespace {

QDir movesFolder() {
    return {dataFolder() + "/moves"};
}

FleetSpec withPasswordOf(const Fleet& other, FleetSpec spec) {
    spec.config.readOnly = spec.config.readOnly || other.config().readOnly;
    const redis::ServerOptions& known = other.config().servers;
    redis::ServerOptions& servers = spec.config.servers;
    const bool overlaps = std::ranges::find_first_of(servers.endpoints, known.endpoints, {}, &redis::Endpoint::label,
                                                     &redis::Endpoint::label) != servers.endpoints.end();
    if (overlaps && servers.credentials.password.empty() && servers.credentials.user == known.credentials.user) {
        servers.credentials = known.credentials;
    }
    return spec;
}

/// Of the moves that this machine knows of that fleet, the one under the names that the record has, or else the last.
QJsonObject rememberedMove(const Fleet& fleet, const MoveSeen& move) {
    const QString ours = QString::fromStdString(fleet.resolution().given.identity());
    const QString pattern = move.ours == Side::Old ? ours + "-%1.json" : "%1-" + ours + ".json";
    const MoveState& state = move.record.move.value();
    const std::string theirs = move.ours == Side::Old || state.from.empty() ? state.to : state.from.back();
    for (const QString& name : {QString::fromStdString(theirs), QString("*")}) {
        for (const QFileInfo& found : movesFolder().entryInfoList({pattern.arg(name)}, QDir::Files, QDir::Time)) {
            QFile file(found.filePath());
            QJsonObject json = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
            if (json["version"] == 1) {
                return json;
            }
        }
    }
    throw Error(ErrorKind::Unsupported,
                WORDING("otherFleetUnknown", "a move is open, but this machine does not know its other fleet; run "
                                             "'move status' here once, or open the Move page"));
}

} // namespace

std::optional<MoveSeen> openMoveOf(const Config& config, const FleetFacts& facts) {
    const auto open = [](const FleetRecord* record) {
        return record != nullptr && record->move && writesBoth(record->move->phase);
    };
    const SharedSettings ours = sharedSettingsOf(config);
    if (const FleetRecord* theirs = facts.moveOut(ours); open(theirs)) {
        return MoveSeen{*theirs, Side::Old};
    }
    const FleetRecord* own = facts.record();
    if (open(own) && layoutDistance(ours, facts.shards.size(), own->settings, own->place.count) == 0) {
        return MoveSeen{*own, Side::New};
    }
    return std::nullopt;
}

std::vector<std::string> rememberedDestinations(const Fleet& old) {
    std::vector<std::string> identities;
    const QString prefix = QString::fromStdString(old.resolution().given.identity()) + "-";
    for (const QFileInfo& found : movesFolder().entryInfoList({prefix + "*.json"}, QDir::Files)) {
        identities.push_back(found.baseName().mid(prefix.size()).toStdString());
    }
    return identities;
}

FleetSpec readDestination(const Fleet& old, const QString& path) {
    return withPasswordOf(old, loadFleetFile(path.toStdString()));
}

void rememberFleets(const Fleet& old, const Fleet& fresh, const QString& file) {
    const QJsonObject json{{"version", 1}, {"old", storedText(formatFleetFile(old.resolution().given))}, {"new", file}};
    const std::string name = old.resolution().given.identity() + "-" + fresh.resolution().given.identity() + ".json";
    (void)attempt([&] {
        writeFileAtomically(movesFolder().filePath(QString::fromStdString(name)),
                            QJsonDocument(json).toJson().toStdString());
    });
}

std::shared_ptr<Fleet> otherFleetOf(Fleet& fleet, const MoveSeen& move) {
    const QJsonObject json = rememberedMove(fleet, move);
    FleetSpec spec = move.ours == Side::Old ? peekFleetFile(json["new"].toString().toStdString())
                                            : parseFleetFile(textFrom(json["old"]), movesFolder().filesystemPath());
    if (auto open = fleet.otherFleet(); open && open->resolution().given.identity() == spec.identity()) {
        return open;
    }
    spec.readEnvironmentSecrets();
    spec = withPasswordOf(fleet, std::move(spec));
    if (!spec.missingSecrets().empty()) {
        throw Error(ErrorKind::Auth,
                    WORDING("otherFleetNeedsPassword",
                            "a move is open, but there is no password for its other fleet, %1; name a variable with "
                            "password_env in that fleet's file")(printable(spec.displayName())));
    }
    auto other = std::make_shared<Fleet>(std::move(spec));
    fleet.setOtherFleet(other);
    return other;
}

} // namespace unread::ops
