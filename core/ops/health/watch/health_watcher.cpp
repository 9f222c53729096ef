#include "ops/health/watch/health_watcher.h"

#include "ops/health/watch/silence_log.h"
#include "ops/jobs/engine/engine.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/support/format.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// Long enough for the answers to one tick of the poller to share a round.
constexpr Millis gatheringTime{150};

WatchEvent cleanupOutcome(const JobReport& report) {
    const std::string freed = formatBytes(report.totals.bytesFreed);
    const Phrase message = report.state == JobState::Done
                               ? PLURAL("ruleFreed", "The cleanup rule freed %1 from %n list",
                                        "The cleanup rule freed %1 from %n lists")(report.totals.changed, freed)
                               : PLURAL("ruleFreedPartly", "The cleanup rule freed %1 from %n list (%2)",
                                        "The cleanup rule freed %1 from %n lists (%2)")(report.totals.changed, freed,
                                                                                        describe(report.state));
    const std::vector<Phrase>& remarks = report.errors.empty() ? report.warnings : report.errors;
    return {.time = systemTime(),
            .kind = EventKind::CleanupEnded,
            .severity = report.clean() && remarks.empty() ? Severity::Info : Severity::Warning,
            .message = remarks.empty() ? message : words::then(words::fullStop(message), remarks.front()),
            .job = report.id};
}

} // namespace

HealthWatcher::HealthWatcher(std::shared_ptr<Fleet> fleet, StatusPoller& poller, const FleetFiles& files,
                             QObject* parent)
    : QObject(parent), fleet_(std::move(fleet)), poller_(poller), files_(files.of(fleet_->spec())),
      evaluator_(std::make_shared<HealthEvaluator>(fleet_->spec(), files_)), webhook_(fleet_->spec().displayName()),
      starter_(std::bind_front(&HealthWatcher::runOwnJob, this)), log_(std::make_shared<JobLog>(*fleet_)) {
    gatherer_.setSingleShot(true);
    gatherer_.setInterval(gatheringTime);
    connect(&gatherer_, &QTimer::timeout, this, &HealthWatcher::startRound);
    connect(&poller, &StatusPoller::sampled, this, [this](const InstanceStatus& look) {
        pending_.looks.push_back(look);
        if (!gatherer_.isActive()) {
            gatherer_.start();
        }
    });
    connect(&webhook_, &Webhook::failed, this, [this](const Phrase& reason) {
        emitEvent({systemTime(), EventKind::Problem, Severity::Warning, reason});
    });
    connect(&webhook_, &Webhook::settled, this, [this](std::int64_t ticket) {
        pending_.settled.push_back(ticket);
        gatherer_.start();
    });
    connect(&silenceTicker_, &QTimer::timeout, this, &HealthWatcher::fetchSilences);
    silenceTicker_.start(std::chrono::seconds(4));
    fetchSilences();
    startRound();
}

void HealthWatcher::fetchSilences() {
    if (!silences_.running()) {
        silences_.start([fleet = fleet_, log = log_](const auto&) { return sharedSilences(*log, fleet->spec()); },
                        [this](Result<std::vector<Silence>> found) {
                            pending_.silences = found.ok() ? std::move(found).value() : pending_.silences;
                        });
    }
}

HealthWatcher::~HealthWatcher() {
    if (ownJob_) {
        ownJob_->interrupt();
    }
    // Closing the history waits for the disk.
    state_.history.reset();
    runInBackground([evaluator = std::move(evaluator_), settled = pending_.settled] { evaluator->settle(settled); });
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
    input.audit = sampler_.take();
    input.auditFailure = sampler_.failure();
    round_.start([evaluator = evaluator_, input = std::move(input)](const auto&) { return evaluator->evaluate(input); },
                 [this, now](Result<HealthEvaluator::Round> round) {
                     if (round.ok()) {
                         finishRound(std::move(round).value(), now);
                     } else {
                         emitEvent({now, EventKind::Problem, Severity::Warning, round.error().phrase()});
                     }
                 });
}

void HealthWatcher::finishRound(HealthEvaluator::Round round, Timestamp time) {
    state_ = std::move(round.state);
    webhook_.redirect(state_.rules.webhookTarget());
    for (const auto& [ticket, event] : round.forWebhook) {
        webhook_.post(state_.rules.webhookTarget(), event, ticket);
    }
    for (const WatchEvent& event : round.events) {
        Q_EMIT happened(event);
    }
    if (round.cleanup) {
        startCleanup(*round.cleanup, time);
    }
    sampler_.tick(state_, round.troubled);
    Q_EMIT changed();
}

void HealthWatcher::startCleanup(const JobSpec& spec, Timestamp claimed) {
    cleaning_ = true;
    emitEvent({systemTime(), EventKind::CleanupStarted, Severity::Info,
               WORDING("ruleStarted", "%1 (%2)")(traitsOf(spec).title, spec.reason)});
    starter_(spec, [this, claimed](const Result<JobReport>& result) { finishCleanup(result, claimed); });
}

void HealthWatcher::runOwnJob(const JobSpec& spec, JobDone done) {
    ownJob_ = std::make_shared<JobControl>();
    job_.start(
        [fleet = fleet_, spec, control = ownJob_, path = files_.journal](const auto&) {
            Journal journal(path);
            // The fleet may have been published anew since this watch began.
            const auto current = fleet->trustsSettings() ? fleet : resolveFleet(fleet->resolution().given);
            return runJob(*current, spec, &journal, *control);
        },
        std::move(done));
}

void HealthWatcher::finishCleanup(const Result<JobReport>& result, Timestamp claimed) {
    cleaning_ = false;
    if (result.ok()) {
        emitEvent(cleanupOutcome(result.value()));
    } else {
        pending_.unusedTurn = claimed;
        emitEvent(
            {systemTime(), EventKind::CleanupEnded, Severity::Warning,
             WORDING("ruleCouldNotStart", "The cleanup rule could not start its job, and tries again in a minute: %1")(
                 result.error().phrase())});
    }
}

void HealthWatcher::emitEvent(const WatchEvent& event) {
    pending_.events.push_back(event);
    Q_EMIT happened(event);
}

} // namespace unread::ops
