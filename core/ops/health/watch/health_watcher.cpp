#include "ops/health/watch/health_watcher.h"

#include "ops/jobs/engine.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/support/format.h"

namespace unread::ops {
namespace {

/// Long enough for the answers to one tick of the poller to share a round.
constexpr Millis gatheringTime{150};

WatchFiles completed(WatchFiles files, const FleetSpec& fleet) {
    files.rules = files.rules.isEmpty() ? rulesPath(fleet) : files.rules;
    files.journal = files.journal.isEmpty() ? Journal::defaultPath() : files.journal;
    return files;
}

WatchEvent cleanupOutcome(const JobReport& report) {
    std::string message = "The cleanup rule freed " + formatBytes(report.totals.bytesFreed) + " from " +
                          formatCount(report.totals.changed, "list");
    if (report.state != JobState::Done) {
        message += " (" + std::string(jobStateNames(report.state)) + ")";
    }
    const std::vector<std::string>& remarks = report.errors.empty() ? report.warnings : report.errors;
    return {.time = systemTime(),
            .kind = EventKind::CleanupEnded,
            .severity = report.clean() && remarks.empty() ? Severity::Info : Severity::Warning,
            .message = remarks.empty() ? message : message + ". " + remarks.front(),
            .job = report.id};
}

} // namespace

HealthWatcher::HealthWatcher(std::shared_ptr<Fleet> fleet, StatusPoller& poller, WatchFiles files, QObject* parent)
    : QObject(parent), fleet_(std::move(fleet)), poller_(poller), files_(completed(std::move(files), fleet_->spec())),
      evaluator_(std::make_shared<HealthEvaluator>(fleet_->spec(), files_)), webhook_(fleet_->spec().displayName()),
      starter_(std::bind_front(&HealthWatcher::runOwnJob, this)) {
    gatherer_.setSingleShot(true);
    gatherer_.setInterval(gatheringTime);
    connect(&gatherer_, &QTimer::timeout, this, &HealthWatcher::startRound);
    connect(&poller, &StatusPoller::sampled, this, [this](const InstanceStatus& look) {
        pending_.looks.push_back(look);
        if (!gatherer_.isActive()) {
            gatherer_.start();
        }
    });
    connect(&webhook_, &Webhook::failed, this, [this](const QString& reason) {
        tell({systemTime(), EventKind::Problem, Severity::Warning, reason.toStdString()});
    });
    startRound();
}

HealthWatcher::~HealthWatcher() {
    if (ownJob_) {
        ownJob_->interrupt();
    }
    // Closing the history waits for the disk.
    state_.history.reset();
    releaseInBackground(std::move(evaluator_));
}

void HealthWatcher::startRound() {
    if (round_.running()) {
        gatherer_.start();
        return;
    }
    HealthEvaluator::Input input = std::exchange(pending_, {});
    const Timestamp now = systemTime();
    input.now = now;
    input.status = poller_.status();
    input.cleaning = cleaning_;
    round_.start([evaluator = evaluator_, input = std::move(input)](const auto&) { return evaluator->digest(input); },
                 [this, now](Result<HealthEvaluator::Round> round) {
                     if (round.ok()) {
                         finishRound(std::move(round).value(), now);
                     } else {
                         tell({now, EventKind::Problem, Severity::Warning, round.error().what()});
                     }
                 });
}

void HealthWatcher::finishRound(HealthEvaluator::Round round, Timestamp time) {
    state_ = std::move(round.state);
    for (const WatchEvent& event : round.forWebhook) {
        webhook_.post(state_.rules.webhook, event);
    }
    for (const WatchEvent& event : round.events) {
        Q_EMIT happened(event);
    }
    if (round.cleanup) {
        startCleanup(*round.cleanup, time);
    }
    Q_EMIT changed();
}

void HealthWatcher::startCleanup(const JobSpec& spec, Timestamp claimed) {
    cleaning_ = true;
    tell({systemTime(), EventKind::CleanupStarted, Severity::Info, spec.title() + " (" + spec.reason + ")"});
    starter_(spec, [this, claimed](const Result<JobReport>& result) { finishCleanup(result, claimed); });
}

void HealthWatcher::runOwnJob(const JobSpec& spec, JobDone done) {
    ownJob_ = std::make_shared<JobControl>();
    job_.start(
        [fleet = fleet_, spec, control = ownJob_, path = files_.journal](const auto&) {
            Journal journal(path);
            // The fleet may have been published anew since this watch began.
            const auto current = fleet->trustsSettings() ? fleet : resolveFleet(fleet->opening().given);
            return runJob(*current, spec, &journal, *control);
        },
        std::move(done));
}

void HealthWatcher::finishCleanup(const Result<JobReport>& result, Timestamp claimed) {
    cleaning_ = false;
    if (result.ok()) {
        tell(cleanupOutcome(result.value()));
    } else {
        pending_.unusedTurn = claimed;
        tell({systemTime(), EventKind::CleanupEnded, Severity::Warning,
              std::string("The cleanup rule could not start its job, and tries again in a minute: ") +
                  result.error().what()});
    }
}

void HealthWatcher::tell(const WatchEvent& event) {
    pending_.events.push_back(event);
    Q_EMIT happened(event);
}

} // namespace unread::ops
