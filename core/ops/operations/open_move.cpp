#include "ops/operations/open_move.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/saved_fleets.h"
#include "ops/operations/open_fleet.h"
#include "words/common.h"

#include <QFileInfo>

#include <algorithm>

namespace unread::ops {
namespace {

FleetSpec withShard(Fleet& fleet, std::string_view url, const std::string& name) {
    const redis::Mode mode = fleet.keyspace().client().mode();
    if (mode == redis::Mode::Cluster || mode == redis::Mode::Sentinel) {
        throw Error(
            ErrorKind::Unsupported,
            WORDING("onlyRingsGrow",
                    "a shard can be added only to one server or a ring; a cluster grows by its own resharding"));
    }
    if (!fleet.config().atomic()) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("moveToScriptsFirst",
                            "only a fleet that the scripts alone write can gain a shard in place; write "
                            "the file of such a fleet with all the shards, and move to that"));
    }
    FleetSpec spec = fleet.spec();
    redis::ServerOptions& servers = spec.config.servers;
    servers.mode = redis::Mode::Sharded;
    const redis::Endpoint added = redis::parseUrl(url);
    requireInput(std::ranges::count(servers.endpoints, added.label(), &redis::Endpoint::label) == 0,
                 WORDING("isShardAlready", "%1 is a shard of this fleet already")(added.label()));
    servers.endpoints.push_back(added);
    if (!servers.shardNames.empty()) {
        requireInput(!name.empty(),
                     WORDING("shardNeedsName", "the fleet's shards have names, so the new one needs one too"));
        servers.shardNames.push_back(name);
    }
    if (!servers.shardWeights.empty()) {
        servers.shardWeights.push_back(std::ranges::min(servers.shardWeights));
    }
    spec.id.clear();
    spec.name = PLURAL("fleetOnShards", "%1, %n shard", "%1, %n shards")(std::ssize(servers.endpoints),
                                                                         fleet.spec().displayName())
                    .english();
    for (const Setting setting : {Setting::Scheme, Setting::Retention, Setting::Cap, Setting::Ring}) {
        spec.stated.settings.insert(setting);
    }
    spec.config.validate();
    return spec;
}

/// A step back must work when no server of the new fleet answers. Its kind and settings are then taken from the old
/// fleet's copy of its record.
std::shared_ptr<Fleet> openDestination(Fleet& old, const FleetSpec& given) {
    std::shared_ptr<Fleet> fleet = resolveFleet(given);
    if (attempt([&] { return fleet->keyspace().client().primaries(); }).ok()) {
        return fleet;
    }
    const auto move = openMoveOf(old.config(), readFleetFacts(old.keyspace()));
    if (!move) {
        return fleet;
    }
    FleetSpec spec = given;
    spec.config = withSettings(spec.config, move->record.settings);
    redis::ServerOptions& servers = spec.config.servers;
    servers.endpoints.resize(std::min(servers.endpoints.size(), move->record.place.count));
    servers.mode = servers.endpoints.size() > 1 ? redis::Mode::Sharded : redis::Mode::Single;
    servers.masterName.clear();
    fleet = std::make_shared<Fleet>(spec);
    fleet->setResolution({given}, spec);
    return fleet;
}

} // namespace

OpenMove::OpenMove(std::shared_ptr<Fleet> old, const FleetSpec& fresh, QString path)
    : file(std::move(path)), from(std::move(old)), to(openDestination(*from, fresh)), steps(*from, *to) {
    rememberFleets(*from, *to, file);
    from->setOtherFleet(to);
}

Comparison OpenMove::compare(const CompareOptions& options, JobControl& control, const JobRequest& request) const {
    return steps.compare(options, control, [&](std::shared_ptr<RepairOrder> order) {
        JobSpec spec = job(JobKind::Repair);
        spec.reason = request.spec.reason;
        spec.fullSpeed = options.fullSpeed;
        spec.repairs = std::move(order);
        return Operations(from).run({spec, request.journalled}, control);
    });
}

StepReport OpenMove::take(MoveStep step, bool force, JobControl& control) const {
    StepReport report = steps.take(step, force, control);
    const auto inherited = attempt([&] {
        if (step == MoveStep::Finish) {
            // Opening it files this machine's history and rules under it.
            const std::shared_ptr<Fleet> heir = openFleet(to->resolution().given);
            JobLog log(*heir);
            std::vector<JobSummary> jobs = JobLog(*from).read();
            std::ranges::reverse(jobs);
            for (const JobSummary& job : jobs) {
                log.write(job);
            }
        }
    });
    if (!inherited.ok()) {
        report.warnings.push_back(WORDING("logNotInherited", "The new fleet has not got the old one's job log: %1")(
            inherited.error().phrase()));
    }
    return report;
}

QString saveWithShard(Fleet& fleet, std::string_view url, const std::string& name, QString path) {
    const FleetSpec spec = withShard(fleet, url, name);
    Fleet grown(spec);
    grown.keyspace().client().primaries().back()->call({"PING"});
    (void)FleetPair(fleet, grown);
    path = path.isEmpty() ? newFleetPath(spec.name) : QFileInfo(path).absoluteFilePath();
    requireInput(!QFile::exists(path), WORDING("fileExists", "%1 exists already")(printable(path.toStdString())));
    saveFleet(spec, path);
    return path;
}

} // namespace unread::ops
