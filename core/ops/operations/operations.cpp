#include "ops/operations/operations.h"

#include "ops/health/history/history.h"
#include "ops/jobs/engine.h"
#include "ops/jobs/move/move.h"
#include "unread/scheme_choices.h"
#include "words/jobs.h"

#include <filesystem>

namespace unread::ops {

Operations::Operations(std::shared_ptr<Fleet> fleet, const FleetFiles& files)
    : fleet_(std::move(fleet)), files_(files.of(fleet_->spec())) {}

std::unique_ptr<Journal> Operations::journalFor(const JobRequest& request) const {
    try {
        return request.journalled || request.resumes || request.spec.undoes ? std::make_unique<Journal>(files_.journal)
                                                                            : nullptr;
    } catch (const Error& error) {
        throw request.couldSkipJournal(error) ? withoutJournalAdvice(error) : error;
    }
}

JobReport Operations::preview(const JobSpec& spec, JobControl& control) const {
    return previewJob(*fleet_, spec, journalFor({.spec = spec, .journalled = false}).get(), control);
}

ReplayReport Operations::previewReplay(const QString& log, JobControl& control) const {
    return ops::previewReplay(*fleet_, log, control);
}

JobReport Operations::run(const JobRequest& request, JobControl& control) const {
    fleet_->keyspace().requireWritable();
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
    // Looking makes no journal. A path that cannot lead to one is an error, and not an empty list.
    if (std::error_code why; !std::filesystem::exists(std::filesystem::status(files_.journal.toStdString(), why)) &&
                             why == std::errc::no_such_file_or_directory) {
        return {.limitBytes = Journal::defaultLimit()};
    }
    Journal journal(files_.journal);
    return {journal.jobs(fleet_->spec(), most), journal.usedBytes(), journal.limitBytes()};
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

Diagnosis Operations::diagnose(const Result<std::shared_ptr<const Census>>& census, const std::stop_token& stop) const {
    const auto saved = attempt([this] { return rules(); });
    return ops::diagnose(*fleet_, census, saved.ok() ? saved.value().thresholds : Thresholds(), stop);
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
