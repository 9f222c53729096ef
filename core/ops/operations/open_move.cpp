#include "ops/operations/open_move.h"

#include "ops/operations/open_fleet.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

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

} // namespace unread::ops
