#pragma once

#include "move_site.h"
#include "move_traffic.h"
#include "support/unreadctl.h"

namespace unread::test {

/// Takes a move to its end on the command line, with two writers and one fault. The operator does only what a refusal
/// tells them to. After each step that passes, every badge must be right, but for lists that both fleets have lost.
class MoveTrial {
public:
    struct Result {
        int refusals = 0;
        std::size_t listsLost = 0; ///< On both sides, and reported.
    };

    explicit MoveTrial(const MoveScenario& scenario);

    /// Throws, with the story so far, if a badge is wrong or a refusal has no remedy.
    Result run();

private:
    void walk();
    void startWriter();
    void makeTraffic();
    void strike();
    void recover();
    void resumeWriter();
    /// False if the operator is told to go forward instead.
    bool take(const QString& step);
    bool repair();
    void verifyBadges();
    void verifyLossIsReported();
    CliResult command(const QStringList& words);
    CliResult move(const QString& step);

    MoveScenario scenario_;
    std::mt19937 random_;
    MoveSite site_;
    MoveTraffic traffic_;
    QTemporaryDir home_;
    std::unique_ptr<ClientProcess> steady_;
    std::unique_ptr<ClientProcess> victim_; ///< Null once it has been killed.
    bool paused_ = false;
    bool outage_ = false; ///< A shard hangs, or the victim is cut off.
    std::set<std::string> mayBeLost_;
    bool warnedOfLoss_ = false;
    std::string story_;
    Result result_;
};

} // namespace unread::test
