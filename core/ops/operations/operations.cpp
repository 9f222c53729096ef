#include "ops/operations/operations.h"

#include "ops/health/history/history.h"
#include "ops/jobs/engine.h"

namespace unread::ops {
namespace {

/// Null for a request that wants none.
std::unique_ptr<Journal> journalFor(const JobRequest& request) {
    try {
        return request.journalled || request.resumes || request.spec.undoes ? std::make_unique<Journal>() : nullptr;
    } catch (const Error& error) {
        throw request.couldSkipJournal(error) ? withoutJournalAdvice(error) : error;
    }
}

} // namespace

JobReport Operations::preview(const JobSpec& spec, JobControl& control) const {
    return previewJob(*fleet_, spec, journalFor({.spec = spec, .journalled = false}).get(), control);
}

ReplayReport Operations::previewReplay(const QString& log, JobControl& control) const {
    return ops::previewReplay(*fleet_, log, control);
}

JobReport Operations::run(const JobRequest& request, JobControl& control) const {
    fleet_->keyspace().requireWritable();
    if (request.resumes) {
        return resumeJob(*fleet_, *request.resumes, *journalFor(request), control);
    }
    if (request.spec.kind == JobKind::Replay) {
        return runReplay(request, control).job;
    }
    try {
        return runJob(*fleet_, request.spec, journalFor(request).get(), control);
    } catch (const Error& error) {
        // The journal only logs a read, so a broken one is no reason to leave a badge wrong.
        if (request.spec.kind != JobKind::MarkRead || !request.couldSkipJournal(error)) {
            throw;
        }
        JobReport report = runJob(*fleet_, request.spec, nullptr, control);
        report.warnings.push_back(std::string("this read is not logged: ") + error.what());
        return report;
    }
}

ReplayReport Operations::runReplay(const JobRequest& request, JobControl& control) const {
    return ops::runReplay(*fleet_, request.log, journalFor(request).get(), control, request.spec.reason);
}

JobList Operations::jobs(std::size_t most) const {
    Journal journal;
    return {journal.jobs(fleet_->spec(), most), journal.usedBytes(), journal.limitBytes()};
}

JobReport Operations::job(JobId id, std::size_t mostRemarks) const {
    Journal journal;
    JobReport report = journal.job(fleet_->spec(), id);
    report.remarks = journal.remarks(id, 0, mostRemarks);
    return report;
}

void Operations::keep(const Census& census) const {
    History(fleet_->spec()).recordCensus(census);
}

} // namespace unread::ops
