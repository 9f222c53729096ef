// The part of Operations that runs jobs, and finds them in the journal and the fleet's log.

#include "ops/operations/operations.h"

#include "ops/jobs/engine/engine.h"
#include "ops/jobs/job_file.h"
#include "ops/jobs/user_jobs.h"
#include "words/common.h"

#include <filesystem>

namespace unread::ops {
namespace {

std::optional<JobSpec> prerequisiteOf(Fleet& fleet, const JobSpec& spec) {
    const auto find = traitsOf(spec).prerequisite;
    return find != nullptr ? find(fleet, spec) : std::nullopt;
}

/// Puts what a job's prerequisite would do, or has done, before the job's own notes.
JobReport withPrerequisite(JobReport report, const JobReport& first) {
    const JobTraits traits = traitsOf(first.spec);
    std::vector<Phrase> notes{
        PLURAL("prerequisiteChanges", "A job of its own comes first, and changes %n list: %1.",
               "A job of its own comes first, and changes %n lists: %1.")(first.totals.changed, traits.title),
        traits.loses};
    notes.insert(notes.end(), first.notes.begin(), first.notes.end());
    report.notes.insert(report.notes.begin(), notes.begin(), notes.end());
    report.warnings.insert(report.warnings.begin(), first.warnings.begin(), first.warnings.end());
    report.errors.insert(report.errors.begin(), first.errors.begin(), first.errors.end());
    report.duration += first.duration;
    return report;
}

} // namespace

/// The journal's jobs as last read. A job's spec can name a million users, and the window asks every few seconds.
struct Operations::KnownJobs {
    std::mutex mutex;
    std::string version;
    std::vector<JobReport> jobs;
};

Operations::Operations(std::shared_ptr<Fleet> fleet, const FleetFiles& files)
    : fleet_(std::move(fleet)), files_(files.of(fleet_->spec())), log_(std::make_shared<JobLog>(*fleet_)),
      known_(std::make_shared<KnownJobs>()) {
    if (fleet_->resolution().snapshots) {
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
    const JobReport report =
        previewJob(*fleet_, withTruth(spec), journalFor({.spec = spec, .journalled = false}).get(), control);
    keepAudit(spec, report.audit.get(), false);
    const auto first = prerequisiteOf(*fleet_, spec);
    return withLosses(first ? withPrerequisite(report, preview(*first, control)) : report);
}

JobReport Operations::run(const JobRequest& request, JobControl& control) const {
    const auto prerequisite = request.resumes ? std::nullopt : prerequisiteOf(*fleet_, request.spec);
    if (!prerequisite) {
        return runAlone(request, control);
    }
    if (!previewJob(*fleet_, request.spec, nullptr, control).fits()) {
        throw Error(ErrorKind::OutOfMemory, WORDING("noRoomAfterPrerequisite",
                                                    "the preview finds no room for this job, so nothing was changed"));
    }
    JobReport first = runAlone({*prerequisite, request.journalled}, control);
    const auto report = attempt([&] {
        requireInput(first.state == JobState::Done, WORDING("prerequisiteUnfinished", "this one is not done"));
        return runAlone(request, control);
    });
    if (!report.ok()) {
        first.errors.push_back(WORDING("nextJobNotStarted", "the job that was to follow has not started (%1): %2")(
            traitsOf(request.spec).title, report.error().phrase()));
    }
    return report.ok() ? withPrerequisite(report.value(), first) : first;
}

JobReport Operations::runAlone(const JobRequest& request, JobControl& control) const {
    JobRequest complete = request;
    const JobSpec begun = request.resumes ? job(*request.resumes, 0).spec : request.spec;
    complete.spec.truth = begun.truth;
    complete.spec.truth.database = request.spec.truth.database;
    complete.spec.kind = begun.kind;
    complete.spec = withTruth(std::move(complete.spec));
    const JobReport report = startOrResume(complete, control);
    const JobSpec changing = report.spec.undoes ? job(*report.spec.undoes, 0).spec : report.spec;
    keepAudit(changing, report.audit.get(), report.totals.changed > 0);
    return withLosses(report);
}

JobReport Operations::startOrResume(const JobRequest& request, JobControl& control) const {
    fleet_->keyspace().requireWritable();
    requireNotUndone(request.resumes ? request.resumes : request.spec.undoes);
    if (request.resumes) {
        return resumeJob(*fleet_, *request.resumes, *journalFor(request), control, request.spec);
    }
    const JobTraits traits = traitsOf(request.spec);
    if (traits.unfinished != nullptr && request.journalled) {
        const auto journal = journalFor(request);
        if (const auto begun = traits.unfinished(*fleet_, request.spec, *journal)) {
            return resumeJob(*fleet_, *begun, *journal, control, request.spec);
        }
    }
    try {
        return runJob(*fleet_, request.spec, journalFor(request).get(), control);
    } catch (const Error& error) {
        if (traits.needsJournal || !request.couldSkipJournal(error)) {
            throw;
        }
        JobReport report = runJob(*fleet_, request.spec, nullptr, control);
        report.warnings.push_back(WORDING("readNotLogged", "this read is not logged: %1")(error.phrase()));
        return report;
    }
}

JobList Operations::jobs(std::size_t most) const {
    JobList list{.limitBytes = Journal::defaultLimit()};
    auto logged = attempt([&] { return log_->read(); });
    if (!logged.ok()) {
        list.gap = WORDING("jobLogUnread",
                           "other operators' jobs are missing, because the fleet's job log could not be read: %1")(
            logged.error().phrase());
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
            if (isAboutLists(job.subject) && job.totals().changed > 0 && job.started > oldest) {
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

} // namespace unread::ops
