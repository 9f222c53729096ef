#include "ops/operations/operations.h"

#include "ops/health/history/history.h"
#include "ops/health/watch/event_log.h"
#include "ops/jobs/engine.h"
#include "ops/jobs/job_file.h"
#include "ops/jobs/move/move.h"
#include "ops/jobs/user_jobs.h"
#include "ops/operations/report/incident.h"
#include "ops/settings/own_record.h"
#include "ops/support/paths.h"
#include "unread/scheme_choices.h"
#include "words/alerts.h"
#include "words/jobs.h"
#include "words/report.h"
#include "words/team.h"

#include <filesystem>

namespace unread::ops {

/// The journal's jobs as last read. A job's spec can name a million users, and the window asks every few seconds.
struct Operations::KnownJobs {
    std::mutex mutex;
    std::string version;
    std::vector<JobReport> jobs;
};

Operations::Operations(std::shared_ptr<Fleet> fleet, const FleetFiles& files)
    : fleet_(std::move(fleet)), files_(files.of(fleet_->spec())), log_(std::make_shared<JobLog>(*fleet_)),
      known_(std::make_shared<KnownJobs>()) {
    if (fleet_->opening().snapshots) {
        files_.history.clear();
    }
}

std::unique_ptr<Journal> Operations::journalFor(const JobRequest& request) const {
    try {
        return request.journalled || request.resumes || request.spec.undoes ? std::make_unique<Journal>(files_.journal)
                                                                            : nullptr;
    } catch (const Error& error) {
        throw request.couldSkipJournal(error) ? withoutJournalAdvice(error) : error;
    }
}

void Operations::requireNotUndone(std::optional<JobId> id) const {
    if (id) {
        requireInput(findJob(std::to_string(*id)).state != JobState::Undone, words::undoneAlready(*id));
    }
}

JobReport Operations::preview(const JobSpec& spec, JobControl& control) const {
    requireNotUndone(spec.undoes);
    return withLosses(previewJob(*fleet_, spec, journalFor({.spec = spec, .journalled = false}).get(), control));
}

ReplayReport Operations::previewReplay(const QString& log, JobControl& control) const {
    return ops::previewReplay(*fleet_, log, control);
}

JobReport Operations::run(const JobRequest& request, JobControl& control) const {
    return withLosses(startOrResume(request, control));
}

JobReport Operations::startOrResume(const JobRequest& request, JobControl& control) const {
    fleet_->keyspace().requireWritable();
    requireNotUndone(request.resumes ? request.resumes : request.spec.undoes);
    if (request.resumes) {
        return resumeJob(*fleet_, *request.resumes, *journalFor(request), control, request.spec.destination);
    }
    if (request.spec.kind == JobKind::Copy && request.journalled && request.spec.destination) {
        const auto journal = journalFor(request);
        if (const auto begun = Move(*fleet_, *request.spec.destination).unfinishedCopy(*journal)) {
            return resumeJob(*fleet_, *begun, *journal, control, request.spec.destination);
        }
    }
    if (request.spec.kind == JobKind::Replay) {
        return runReplay(request, control).job;
    }
    try {
        return runJob(*fleet_, request.spec, journalFor(request).get(), control);
    } catch (const Error& error) {
        if (traitsOf(request.spec).needsJournal || !request.couldSkipJournal(error)) {
            throw;
        }
        JobReport report = runJob(*fleet_, request.spec, nullptr, control);
        report.warnings.push_back(words::readNotLogged(error.phrase()));
        return report;
    }
}

ReplayReport Operations::runReplay(const JobRequest& request, JobControl& control) const {
    return ops::runReplay(*fleet_, request.log, journalFor(request).get(), control, request.spec.reason);
}

JobList Operations::jobs(std::size_t most) const {
    JobList list{.limitBytes = Journal::defaultLimit()};
    auto logged = attempt([&] { return log_->read(); });
    if (!logged.ok()) {
        list.gap = words::jobLogUnread(logged.error().phrase());
    }
    std::vector<JobReport> local;
    // Looking makes no journal. A path that cannot lead to one is an error, and not an empty list.
    if (std::error_code why; std::filesystem::exists(std::filesystem::status(files_.journal.toStdString(), why)) ||
                             why != std::errc::no_such_file_or_directory) {
        Journal journal(files_.journal);
        // Enough to know every job of the log that is this journal's.
        const std::size_t wanted = std::max<std::size_t>(most, JobLog::mostJobs);
        const std::string version = journal.version() + std::to_string(wanted);
        const std::lock_guard lock(known_->mutex);
        if (version != known_->version || std::ranges::count(known_->jobs, JobState::Running, &JobReport::state) > 0) {
            known_->jobs = journal.jobs(fleet_->spec(), wanted);
            known_->version = version;
        }
        local = known_->jobs;
        list.usedBytes = journal.usedBytes();
    }
    list.jobs = mergeJobs(std::move(local), logged.ok() ? std::move(logged).value() : std::vector<JobSummary>());
    list.jobs.resize(std::min(most, list.jobs.size()));
    return list;
}

JobSummary Operations::findJob(std::string_view label) const {
    const JobList list = jobs(INT32_MAX);
    const auto found = std::ranges::find_if(
        list.jobs, [&](const JobSummary& job) { return job.label() == label || job.name == label; });
    if (found != list.jobs.end()) {
        return *found;
    }
    if (const auto id = parseNumber<JobId>(label)) {
        return summaryOf(job(*id, 0)); // It says why that number is not among them.
    }
    throw list.gap ? Error(ErrorKind::Unreachable, *list.gap)
                   : Error(ErrorKind::InvalidInput, words::notLogged(inQuotes(label)));
}

JobReport Operations::exportJob(JobId id, const QString& file) const {
    Journal journal(files_.journal);
    return ops::exportJob(journal, fleet_->spec(), id, file);
}

JobReport Operations::importJob(const QString& file) const {
    Journal journal(files_.journal);
    const JobReport imported = ops::importJob(journal, fleet_->spec(), file);
    return findJob(imported.name).report.value_or(imported);
}

UserJobs Operations::jobsOf(const std::string& user, const std::optional<std::string>& type) const {
    UserJobs found;
    std::optional<Journal> journal;
    const Timestamp oldest = systemTime() - fleet_->settings().retention;
    for (JobSummary& job : jobs(JobLog::mostJobs).jobs) {
        if (!job.report) {
            if (job.subject == JobSubject::Lists && job.totals().changed > 0 && job.started > oldest) {
                found.others.push_back(std::move(job));
            }
        } else if (jobTouched(journal ? *journal : journal.emplace(files_.journal), *job.report, user, type)) {
            found.touched.push_back(std::move(job));
        }
    }
    return found;
}

JobReport Operations::job(JobId id, std::size_t mostRemarks) const {
    Journal journal(files_.journal);
    JobReport report = journal.job(fleet_->spec(), id);
    report.remarks = journal.remarks(id, 0, mostRemarks);
    return report;
}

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
    if (fleet_->opening().snapshots) {
        return {};
    }
    History history(fleet_->spec(), files_.history);
    LossLog log(history, fleet_->settings());
    log.note(status.withOtherFleet(), status);
    return log.standing();
}

JobReport Operations::withLosses(JobReport report) const {
    if (report.spec.kind != JobKind::Copy) {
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
            report.warnings.push_back(words::lostBeforeCopy(loss->instance, describe(*loss)));
        } else if (instance.evictedKeys > 0) {
            report.warnings.push_back(words::evictedBeforeCopy(instance.address));
        } else if (restart.ok() && restart.value() > systemTime() - fleet_->settings().retention) {
            report.warnings.push_back(words::restartedBeforeCopy(instance.address, formatTime(*restart.value())));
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
        (void)log_->note({.kind = "acknowledge", .title = words::acknowledgedTitle, .reason = reason});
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
    return ops::diagnose(*fleet_, census, saved.ok() ? saved.value().thresholds : Thresholds(), stop, alerts,
                         std::bind_front(&Operations::lossesAsOf, this));
}

void ReportRequest::validate() const {
    requireInput(since - until >= std::chrono::minutes(1) && since <= History::tiers.back().kept, words::badReportSpan);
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

void Operations::setDefaultScheme(Scheme scheme) const {
    requireAgreement(*fleet_, Write::Lists);
    SchemeChoices(fleet_->keyspace()).setDefaultScheme(scheme);
}

bool Operations::unpin(std::string_view user) const {
    validateUser(user);
    requireAgreement(*fleet_, Write::NewData);
    return SchemeChoices(fleet_->keyspace()).unpin(user);
}

} // namespace unread::ops
