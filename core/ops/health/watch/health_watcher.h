#pragma once

#include "ops/fleet/status/status_poller.h"
#include "ops/health/watch/badge_sampler.h"
#include "ops/health/watch/webhook.h"

namespace unread::ops {

class JobControl;
class JobLog;

/// Keeps watch over a fleet from an event loop: records its history, forecasts, audits samples, raises and clears
/// alerts, calls the webhook and runs the cleanup rule. Its own thread never waits. Saved rules take effect within a
/// round.
class HealthWatcher : public QObject {
    Q_OBJECT

public:
    using JobDone = std::function<void(const Result<JobReport>&)>;
    using JobStarter = std::function<void(const JobSpec&, JobDone)>;

    HealthWatcher(std::shared_ptr<Fleet> fleet, StatusPoller& poller, const FleetFiles& files = {},
                  QObject* parent = nullptr);
    /// Interrupts a cleanup that is running, so that it can be resumed.
    ~HealthWatcher() override;

    [[nodiscard]] const WatchState& state() const { return state_; }
    [[nodiscard]] const FleetFiles& files() const { return files_; }
    /// For a program that has its own way of running journalled jobs and showing them. It must call back once.
    void setJobStarter(JobStarter starter) { starter_ = std::move(starter); }
    /// For when the database's password has been given.
    void sampleBadgesSoon() { sampler_.hurry(); }
    /// Why the badges could not be sampled, the last time that it was tried.
    [[nodiscard]] const std::optional<Phrase>& sampleFailure() const { return sampler_.failure(); }

Q_SIGNALS:
    /// After each round.
    void changed();
    void happened(const unread::ops::WatchEvent& event);

private:
    void startRound();
    void fetchSilences();
    void finishRound(HealthEvaluator::Round round, Timestamp time);
    void startCleanup(const JobSpec& spec, Timestamp claimed);
    void runOwnJob(const JobSpec& spec, JobDone done);
    void finishCleanup(const Result<JobReport>& result, Timestamp claimed);
    void emitEvent(const WatchEvent& event);

    std::shared_ptr<Fleet> fleet_;
    StatusPoller& poller_;
    FleetFiles files_;
    std::shared_ptr<HealthEvaluator> evaluator_;
    HealthEvaluator::Input pending_;
    WatchState state_;
    Webhook webhook_;
    JobStarter starter_;
    bool cleaning_ = false;
    std::shared_ptr<JobControl> ownJob_;
    std::shared_ptr<JobLog> log_;
    BadgeSampler sampler_{fleet_};
    QTimer gatherer_;
    QTimer silenceTicker_;
    LatestTask silences_{this};
    LatestTask round_{this};
    LatestTask job_{this};
};

} // namespace unread::ops
