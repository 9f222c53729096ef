#include "ui/jobs/job_runner.h"

#include "ops/fleet/low_priority.h"
#include "ui/session/job_feed.h"
#include "ui/session/session.h"

namespace unread::ui {
namespace {

constexpr Millis progressInterval{200};

} // namespace

JobRunner::JobRunner(Session& session) : session_(session), feed_(session.part<JobFeed>()) {
    ticker_.setInterval(progressInterval);
    connect(&ticker_, &QTimer::timeout, this, &JobRunner::progressed);
    // So the rule's cleanup shows in the status bar and on the Jobs page, where it can be paused or cancelled.
    session.watcher().setJobStarter([this](const ops::JobSpec& spec, const auto& done) { start({spec}, done); });
}

JobRunner::~JobRunner() {
    interruptAll();
}

ActiveJob JobRunner::start(ops::JobRequest request, const ops::HealthWatcher::JobDone& done) {
    ActiveJob job{++lastTicket_, std::move(request), std::make_shared<ops::JobControl>()};
    active_.push_back(job);
    ops::runInBackground(
        [this, job, done, fleet = session_.fleet(), operations = session_.operations(), mailbox = mailbox_] {
            const auto outcome = ops::attemptAnything(
                [&] { return ops::atLowPriority(*fleet, [&] { return operations.run(job.request, *job.control); }); });
            mailbox.post([this, job, done, outcome] {
                finish(job, outcome);
                if (done) {
                    done(outcome);
                }
            });
        });
    ticker_.start();
    Q_EMIT progressed();
    return job;
}

void JobRunner::interruptAll() {
    for (const ActiveJob& job : active_) {
        job.control->interrupt();
    }
}

void JobRunner::finish(const ActiveJob& job, const Result<ops::JobReport>& outcome) {
    std::erase_if(active_, [&](const ActiveJob& other) { return other.ticket == job.ticket; });
    if (active_.empty()) {
        ticker_.stop();
    }
    if (outcome.ok()) {
        if (!outcome.value().id) {
            unjournalled_.push_back(outcome.value());
        }
        feed_.acknowledge(outcome.value());
        Q_EMIT ended(job, outcome.value());
        Q_EMIT session_.dataChanged(outcome.value().spec.selection);
    } else {
        Q_EMIT refused(job, outcome.error());
    }
    feed_.refresh();
    Q_EMIT progressed();
}

bool JobRunner::runs(const ops::JobSummary& job) const {
    return std::ranges::any_of(active_, [&](const ActiveJob& own) {
        return own.control->progress().name == job.name ||
               (job.report && job.report->id && own.request.resumes == job.report->id);
    });
}

} // namespace unread::ui
