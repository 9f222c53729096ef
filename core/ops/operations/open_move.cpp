#include "ops/operations/open_move.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/saved_fleets.h"
#include "ops/settings/resolve_fleet.h"
#include "words/move.h"

#include <QFileInfo>

#include <algorithm>

namespace unread::ops {
namespace {

FleetSpec withShard(Fleet& fleet, std::string_view url, const std::string& name) {
    const redis::Mode mode = fleet.keyspace().client().mode();
    if (mode == redis::Mode::Cluster || mode == redis::Mode::Sentinel) {
        throw Error(ErrorKind::Unsupported, words::onlyRingsGrow);
    }
    if (!fleet.config().atomic()) {
        throw Error(ErrorKind::Unsupported, words::moveToScriptsFirst);
    }
    FleetSpec spec = fleet.spec();
    redis::ServerOptions& servers = spec.config.servers;
    servers.mode = redis::Mode::Sharded;
    const redis::Endpoint added = redis::parseUrl(url);
    requireInput(std::ranges::count(servers.endpoints, added.label(), &redis::Endpoint::label) == 0,
                 words::isShardAlready(added.label()));
    servers.endpoints.push_back(added);
    if (!servers.shardNames.empty()) {
        requireInput(!name.empty(), words::shardNeedsName);
        servers.shardNames.push_back(name);
    }
    if (!servers.shardWeights.empty()) {
        servers.shardWeights.push_back(std::ranges::min(servers.shardWeights));
    }
    spec.id.clear();
    spec.name = words::fleetOnShards(std::ssize(servers.endpoints), fleet.spec().displayName()).english();
    for (const Setting setting : {Setting::Scheme, Setting::Retention, Setting::Cap, Setting::Ring}) {
        spec.stated.settings.insert(setting);
    }
    spec.config.validate();
    return spec;
}

} // namespace

OpenMove::OpenMove(std::shared_ptr<Fleet> old, const FleetSpec& fresh, QString path)
    : file(std::move(path)), from(std::move(old)), to(resolveFleet(fresh)), steps(*from, *to) {}

FleetSpec readDestination(const Fleet& old, const QString& path) {
    FleetSpec spec = loadFleetFile(path.toStdString());
    spec.config.readOnly = spec.config.readOnly || old.config().readOnly;
    const redis::ServerOptions& known = old.config().servers;
    redis::ServerOptions& servers = spec.config.servers;
    const bool overlaps = std::ranges::find_first_of(servers.endpoints, known.endpoints, {}, &redis::Endpoint::label,
                                                     &redis::Endpoint::label) != servers.endpoints.end();
    if (overlaps && servers.credentials.password.empty() && servers.credentials.user == known.credentials.user) {
        servers.credentials = known.credentials;
    }
    return spec;
}

QString saveWithShard(Fleet& fleet, std::string_view url, const std::string& name, QString path) {
    const FleetSpec spec = withShard(fleet, url, name);
    Fleet grown(spec);
    grown.keyspace().client().primaries().back()->call({"PING"});
    (void)FleetPair(fleet, grown);
    path = path.isEmpty() ? newFleetPath(spec.name) : QFileInfo(path).absoluteFilePath();
    requireInput(!QFile::exists(path), words::fileExists(printable(path.toStdString())));
    saveFleet(spec, path);
    return path;
}

} // namespace unread::ops
