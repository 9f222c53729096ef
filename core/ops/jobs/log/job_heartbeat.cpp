#include "ops/jobs/log/job_heartbeat.h"

#include "redis/parallel.h"
#include "words/common.h"

namespace unread::ops {

JobHeartbeat::JobHeartbeat(Fleet& fleet, const JobReport& report, JobControl& control,
                           const std::optional<JobReport>& undone)
    : log_(fleet), control_(control), entry_(summaryOf(report)) {
    entry_.report.reset();
    entry_.title =
        undone ? WORDING("undoOf", "Undo: %1")(titleWithoutNames(undone->spec)) : titleWithoutNames(report.spec);
    entry_.undoes = undone ? undone->name : "";
    // A request that is there already was meant for an earlier run.
    (void)attempt([&] { return log_.write(entry_); });
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (sleepUnlessStopped(JobLog::beat, stop)) {
            (void)attempt([&] { beat(); });
        }
    });
}

void JobHeartbeat::beat() {
    entry_.progress = control_.progress();
    const auto request = log_.write(entry_);
    if (!request) {
        return;
    }
    entry_.steeredBy = request->who;
    switch (request->steering) {
    case Steering::Pause:
        control_.pause();
        break;
    case Steering::Resume:
        control_.resume();
        break;
    case Steering::Cancel:
        cancelledBy_ = request->who;
        control_.cancel();
        break;
    }
}

void JobHeartbeat::finish(JobReport& report) {
    thread_ = {};
    if (cancelledBy_ && report.state == JobState::Cancelled) {
        entry_.remark = report.notes.emplace_back(WORDING("cancelledBy", "%1 cancelled it.")(printable(*cancelledBy_)));
    }
    entry_.state = report.state;
    entry_.duration = report.duration;
    entry_.progress = {.totals = report.totals};
    if (const auto written = attempt([&] { return log_.write(entry_); }); !written.ok()) {
        report.warnings.push_back(words::notInJobLog(written.error().phrase()));
    }
}

void JobHeartbeat::withdraw() {
    thread_ = {};
    (void)attempt([&] { log_.withdraw(entry_.name); });
}

} // namespace unread::ops
