#pragma once

#include "ops/health/alerts/alert_board.h"
#include "ops/health/history/history.h"
#include "ops/health/watch/outbox.h"
#include "ops/health/watch/rules.h"

namespace unread::ops {

/// What a watcher knows after a round of looks.
struct WatchState {
    WatchRules rules{};
    std::map<std::string, FillForecast> forecasts{}; ///< By address, for the instances that give their memory.
    std::vector<Alert> alerts{};                     ///< Worst first, and the silenced ones last.
    std::vector<WatchEvent> recent{};                ///< From all of the fleet's watchers, newest first.
    std::vector<Phrase> problems{};                  ///< Why the history or the rules cannot be used.
    /// Null before the first round. If the file cannot be opened, this is one that lasts only as long as the watcher.
    std::shared_ptr<History> history{};
    LastAudit audit{};
    std::map<std::string, Stats> callsByHost{}; ///< All that the writers seen by this watcher have counted.
    std::vector<Silence> silences{};            ///< Those that stand.
};

/// Where this machine keeps what it knows of a fleet.
struct FleetFiles {
    QString history = History::defaultPath();
    QString rules{};   ///< Empty for the fleet's own.
    QString journal{}; ///< Empty for the usual one.

    /// With the empty ones filled in.
    [[nodiscard]] FleetFiles of(const FleetSpec& fleet) const;
};

/// The part of a HealthWatcher that waits for the disk. It has no clock and no thread.
class HealthEvaluator {
public:
    struct Input {
        Timestamp now{};
        std::vector<InstanceStatus> looks{}; ///< Since the last round.
        FleetStatus status{};
        std::vector<WatchEvent> events{};      ///< The watcher's own, to be logged and passed on.
        bool cleaning = false;                 ///< The rule's last cleanup is still running.
        std::optional<Timestamp> unusedTurn{}; ///< When a cleanup was claimed that then could not start.
        std::vector<std::int64_t> settled{};   ///< The tickets of events that the webhook is done with.
        std::vector<Silence> silences{};       ///< From the fleet's job log.
        std::optional<AuditSummary> audit{};   ///< Of a sample that was taken since the last round.
        std::optional<Phrase> auditFailure{};  ///< Why the last sample could not be taken.
    };

    struct Round {
        WatchState state{};
        std::vector<WatchEvent> events{};
        std::vector<Undelivered> forWebhook{}; ///< Those that no other watcher has sent it, or is sending.
        std::optional<JobSpec> cleanup{};      ///< To be started now: the turn is taken.
        bool troubled = false;                 ///< Something has lately happened that may have left badges wrong.
    };

    HealthEvaluator(FleetSpec fleet, FleetFiles files);

    /// Trouble with a file is in the result, and the alerts go on without it.
    [[nodiscard]] Round evaluate(const Input& input);
    /// For the end of a watch, so that the next one does not send these again.
    void settle(std::span<const std::int64_t> tickets);

private:
    void openHistory(Timestamp now);
    void readRules();
    void updateAlerts(const Input& input, Round& round);
    void observeService(const Input& input, Round& round);
    void addUpCalls(const WriterLook& look);
    void applySilences(const Input& input, Round& round);
    void logEvents(const Input& input, Round& round);
    [[nodiscard]] std::optional<JobSpec> claimCleanup(const Input& input);

    FleetSpec fleet_;
    FleetFiles files_;
    AlertBoard board_{fleet_.config};
    WatchState state_;
    std::mutex turn_;
    std::unique_ptr<Outbox> outbox_; ///< Null until there is a webhook.
    std::vector<Phrase> problems_;   ///< Of this round.
    std::vector<DataLoss> losses_;
    std::optional<Phrase> unopened_;
    bool rulesSound_ = true;
    std::map<std::string, MemoryTrail> trails_;
    std::map<std::string, Timestamp> forecastAt_;
    ServiceObservation service_;
    std::shared_ptr<const WriterLook> lastWriters_;
    std::map<std::string, std::pair<Timestamp, Stats>> lastCounted_; ///< By writer, with when it was last seen.
    Timestamp countingSince_ = Timestamp::max();
    std::optional<Timestamp> lastSurge_;
    Timestamp openedAt_;
    Timestamp prunedAt_;
    Timestamp refusedAt_;
};

} // namespace unread::ops
