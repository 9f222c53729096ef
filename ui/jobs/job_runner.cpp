#include "ui/jobs/job_runner.h"

#include "ui/session/session.h"

namespace unread::ui {
namespace {

constexpr Millis progressInterval{200};

} // namespace

JobRunner::JobRunner(Session& session) : session_(session) {
    ticker_.setInterval(progressInterval);
    connect(&ticker_, &QTimer::timeout, this, &JobRunner::progressed);
}

JobRunner::~JobRunner() {
    interruptAll();
}

ActiveJob JobRunner::start(ops::JobRequest order) {
    ActiveJob job{++lastTicket_, std::move(order), std::make_shared<ops::JobControl>()};
    active_.push_back(job);
    ops::runInBackground([this, job, operations = session_.operations(), mailbox = mailbox_] {
        const auto outcome = ops::attemptAnything(
            [&] { return ops::atLowPriority([&] { return operations.run(job.order, *job.control); }); });
        mailbox.post([this, job, outcome] { finish(job, outcome); });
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
        Q_EMIT ended(job, outcome.value());
        Q_EMIT session_.dataChanged(outcome.value().spec.selection);
    } else {
        Q_EMIT refused(job, outcome.error());
    }
    Q_EMIT progressed();
}

} // namespace unread::ui
