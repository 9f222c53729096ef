#pragma once

#include "ops/health/alerts/alert_board.h"
#include "ops/health/history/history.h"
#include "ops/health/watch/rules.h"

namespace unread::ops {

/// What a watcher knows after a round of looks.
struct WatchState {
    WatchRules rules{};
    std::map<std::string, FillForecast> forecasts{}; ///< By address, for the instances that give their memory.
    std::vector<Alert> alerts{};                     ///< Worst first.
    std::vector<WatchEvent> recent{};                ///< From all of the fleet's watchers, newest first.
    std::vector<std::string> problems{};             ///< Why the history or the rules cannot be used.
    /// Null before the first round. If the file cannot be opened, this is one that lasts only as long as the watcher.
    std::shared_ptr<History> history{};
};

struct WatchFiles {
    QString history = History::defaultPath();
    QString rules{};   ///< Empty for the fleet's own.
    QString journal{}; ///< Empty for the usual one.
};

/// The part of a HealthWatcher that waits for the disk. It has no clock and no thread; use it from one at a time.
class HealthEvaluator {
public:
    struct Input {
        Timestamp now{};
        std::vector<InstanceStatus> looks{}; ///< Since the last round.
        FleetStatus status{};
        std::vector<WatchEvent> events{};      ///< The watcher's own, to be logged and passed on.
        bool cleaning = false;                 ///< The rule's last cleanup is still running.
        std::optional<Timestamp> unusedTurn{}; ///< When a cleanup was claimed that then could not start.
    };

    struct Round {
        WatchState state{};
        std::vector<WatchEvent> events{};
        std::vector<WatchEvent> forWebhook{}; ///< Those that no other watcher has sent it.
        std::optional<JobSpec> cleanup{};     ///< To be started now: the turn is taken.
    };

    HealthEvaluator(FleetSpec fleet, WatchFiles files);

    /// Trouble with a file is in the result, and the alerts go on without it.
    [[nodiscard]] Round digest(const Input& input);

private:
    void openHistory(Timestamp now);
    void readRules();
    void judge(const Input& input, Round& round);
    void share(const Input& input, Round& round);
    [[nodiscard]] std::optional<JobSpec> claimCleanup(const Input& input);

    FleetSpec fleet_;
    WatchFiles files_;
    AlertBoard board_{fleet_.config};
    WatchState state_;
    std::vector<std::string> problems_; ///< Of this round.
    std::optional<std::string> unopened_;
    bool rulesSound_ = true;
    std::map<std::string, MemoryTrail> trails_;
    std::map<std::string, Timestamp> forecastAt_;
    Timestamp openedAt_;
    Timestamp prunedAt_;
    Timestamp refusedAt_;
};

} // namespace unread::ops
