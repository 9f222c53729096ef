// The part of Operations that looks at a fleet's health, and keeps its history and rules.

#include "ops/health/history/history.h"
#include "ops/health/history/traffic_log.h"
#include "ops/health/watch/event_log.h"
#include "ops/health/watch/silence_log.h"
#include "ops/operations/operations.h"
#include "ops/operations/report/incident.h"
#include "ops/settings/own_record.h"
#include "ops/support/format.h"
#include "ops/support/paths.h"
#include "words/common.h"

namespace unread::ops {

TakenCensus Operations::census(const CensusOptions& options, Keep keep) const {
    TakenCensus taken{takeCensus(*fleet_, options)};
    if (keep == Keep::Always || !taken.census->sampled) {
        taken.kept = attempt([&] { History(fleet_->spec(), files_.history).recordCensus(*taken.census); });
    }
    return taken;
}

std::vector<CensusTotals> Operations::pastCensuses() const {
    return History(fleet_->spec(), files_.history).censuses({});
}

std::vector<DataLoss> Operations::lossesAsOf(const FleetStatus& status) const {
    if (fleet_->resolution().snapshots) {
        return {};
    }
    History history(fleet_->spec(), files_.history);
    LossLog log(history, fleet_->settings());
    log.note(status.withOtherFleet(), status);
    return log.standing();
}

JobReport Operations::withLosses(JobReport report) const {
    if (traitsOf(report.spec).reach != JobReach::NewFleet) {
        return report;
    }
    const FleetStatus status = readFullStatus(*fleet_);
    const auto found = attempt([&] { return lossesAsOf(status); });
    const std::vector<DataLoss> losses = found.ok() ? found.value() : std::vector<DataLoss>();
    for (const InstanceStatus& instance : status.instances) {
        // A restart from an older file need not show in the number of keys.
        const auto restart = attempt([&] {
            History history(fleet_->spec(), files_.history);
            return LossLog(history, fleet_->settings()).lastRestartOf(instance.address);
        });
        if (const auto loss = std::ranges::find(losses, instance.address, &DataLoss::instance); loss != losses.end()) {
            report.warnings.push_back(WORDING("lostBeforeCopy", "%1 has lost data, which a copy cannot bring back. %2")(
                loss->instance, describe(*loss)));
        } else if (instance.evictedKeys > 0) {
            report.warnings.push_back(
                WORDING("evictedBeforeCopy",
                        "%1 has evicted keys. A copy cannot bring back the lists among them.")(instance.address));
        } else if (restart.ok() && restart.value() > systemTime() - fleet_->settings().retention) {
            report.warnings.push_back(
                WORDING("restartedBeforeCopy",
                        "%1 restarted at %2. If it went back to older data then, a copy cannot bring back the rest.")(
                    instance.address, formatTime(*restart.value())));
        }
    }
    return report;
}

FleetStatus Operations::status() const {
    FleetStatus status = readFullStatus(*fleet_);
    (void)attempt([&] { return lossesAsOf(status); });
    return status;
}

std::vector<DataLoss> Operations::acknowledgeLosses(const std::string& reason) const {
    const FleetStatus status = readFullStatus(*fleet_);
    std::vector<DataLoss> losses = lossesAsOf(status);
    if (losses.empty()) {
        return losses;
    }
    const Timestamp upTo = systemTime();
    if (status.news.publishedSince && !fleet_->config().readOnly) {
        republish(*fleet_, [&](FleetRecord& record) { record.acknowledged = std::max(record.acknowledged, upTo); });
        (void)log_->note(
            {.kind = "acknowledge", .title = WORDING("acknowledgedTitle", "Acknowledge lost data"), .reason = reason});
    }
    History history(fleet_->spec(), files_.history);
    LossLog(history, fleet_->settings()).acknowledge(upTo);
    return losses;
}

Publication Operations::publish() const {
    (void)status(); // A shard that has lost its record has lost its lists too, and that must not be forgotten.
    return publishFleet(*fleet_);
}

Diagnosis Operations::diagnose(const Result<std::shared_ptr<const Census>>& census, const std::stop_token& stop,
                               std::span<const Alert> alerts) const {
    const auto saved = attempt([this] { return rules(); });
    const auto shared = attempt([this] { return sharedSilences(*log_, fleet_->spec()); });
    Past past{std::bind_front(&Operations::lossesAsOf, this)};
    // A history that cannot be read shows as a gap in the check for lost data.
    (void)attempt([&] {
        History history(fleet_->spec(), files_.history);
        past.audit = history.lastAudit().summary;
        SilenceLog(history).add(shared.ok() ? shared.value() : std::vector<Silence>());
        past.silences = SilenceLog(history).standing(systemTime());
    });
    return ops::diagnose(*fleet_, census, saved.ok() ? saved.value().thresholds : Thresholds(), stop, alerts, past);
}

Silenced Operations::silence(SilenceRequest request) const {
    using namespace std::chrono_literals;
    constexpr std::size_t longestNote = 500;
    constexpr Millis longest = 90 * 24h;
    std::vector<std::string_view> names = checkNames();
    names.emplace_back("not-checked");
    bool isAlert = false;
    for (const std::string_view name : alertKindNames.words) {
        names.push_back(subjectOf(alertKindNames.parse(name)));
        request.subject = request.subject == name ? names.back() : request.subject;
        isAlert = isAlert || request.subject == names.back();
    }
    if (std::ranges::count(names, request.subject) == 0) {
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        throw unknownName("alert or check", request.subject, names);
    }
    requireInput(request.length <= longest, WORDING("silenceTooLong", "a silence lasts at most 90 days"));
    requireInput(request.note.size() <= longestNote, WORDING("noteTooLong", "the note is longer than 500 bytes"));
    // No watcher may be there to see an alert end, and it must not be missed when it comes again.
    const Timestamp now = systemTime();
    Silenced done{{request.subject, request.instance, operatorName(), request.note, now,
                   now + request.length.value_or(isAlert && request.mark == 0 ? 24h : longest),
                   request.length ? std::nullopt : std::optional(request.severity), request.mark}};
    const auto shared = attempt([&] {
        fleet_->keyspace().requireWritable();
        shareSilence(*log_, fleet_->spec(), done.silence);
    });
    if (shared.ok()) {
        const auto title = !request.length        ? WORDING("acknowledgeOneTitle", "Acknowledge %1")
                           : request.length > 0ms ? WORDING("silenceTitle", "Silence %1")
                                                  : WORDING("unsilenceTitle", "End the silence of %1");
        (void)log_->note({.kind = "acknowledge", .title = title(request.subject), .reason = request.note});
    } else {
        done.unshared = words::notInJobLog(fleet_->config().readOnly ? WORDING("isReadOnly", "the fleet is read-only")()
                                                                     : shared.error().phrase());
    }
    History history(fleet_->spec(), files_.history);
    SilenceLog(history).add({&done.silence, 1});
    return done;
}

void ReportRequest::validate() const {
    requireInput(since - until >= std::chrono::minutes(1) && since <= History::tiers.back().kept,
                 WORDING("badReportSpan", "a report must span from a minute to 31 days"));
}

std::vector<Phrase> Operations::writeReport(const ReportRequest& request,
                                            const Result<std::shared_ptr<const Census>>& census,
                                            const std::stop_token& stop) const {
    request.validate();
    Incident incident{.fleetName = fleet_->spec().displayName(),
                      .author = operatorName(),
                      .diagnosis = diagnose(census, stop),
                      .census = census.ok() ? census.value() : nullptr};
    const Timestamp now = systemTime();
    incident.from = now - request.since;
    incident.to = now - request.until;
    const auto gather = [&](const auto& part) {
        if (const auto outcome = attempt(part); !outcome.ok()) {
            incident.gaps.push_back(outcome.error().phrase());
        }
    };
    gather([&] {
        History history(fleet_->spec(), files_.history);
        incident.memory = history.read(incident.from, incident.to, now, 400);
        incident.traffic = TrafficLog(history).read(incident.from, incident.to, now);
        incident.audit = history.lastAudit().summary;
        incident.events = EventLog(history).events(Incident::mostEvents, incident.from, incident.to);
        std::ranges::reverse(incident.events);
    });
    gather([&] {
        const JobList list = jobs(INT32_MAX);
        std::copy_if(list.jobs.rbegin(), list.jobs.rend(), std::back_inserter(incident.jobs),
                     [&](const JobSummary& job) {
                         return job.started <= incident.to &&
                                (job.started + job.duration >= incident.from || job.state == JobState::Running);
                     });
        if (list.gap) {
            incident.gaps.push_back(*list.gap);
        }
    });
    writeFileAtomically(request.file, incidentPage(incident, request.language), Readers::Owner);
    return incident.gaps;
}

void Operations::saveRules(const WatchRules& rules) const {
    rules.cleanup.requireTypesOf(fleet_->settings());
    ops::saveRules(files_.rules, rules);
}

std::unique_ptr<HealthWatcher> Operations::watch(StatusPoller& poller) const {
    return std::make_unique<HealthWatcher>(fleet_, poller, files_);
}

} // namespace unread::ops
