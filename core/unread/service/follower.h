#pragma once

#include "unread/servers/record_keeper.h"
#include "unread/service/announcer.h"

namespace unread {

/// What a writer knows of the move that it follows, and tells its operators. Thread-safe.
///
/// It holds the phase on a lease. A step waits for every writer that is announced, and an announcement outlasts the
/// lease, so no step passes unnoticed while the lease runs.
class Follower {
public:
    static constexpr std::chrono::seconds lease{20};

    struct Link {
        Keyspace* keyspace = nullptr; ///< Null for the service's own code.
        Announcer* announcer = nullptr;
    };

    /// Throws if the phase cannot be read, or the move is from another fleet.
    Follower(Link old, Link fresh);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower();

    [[nodiscard]] std::shared_ptr<const MoveState> lastKnown() const;
    /// Renews a lease that has run out. Null if that fails, since operators may have moved on without this writer.
    [[nodiscard]] std::shared_ptr<const MoveState> leased();

    void countMissed(Side side);
    void countUnsure();
    [[nodiscard]] Following following() const;

private:
    struct Reading {
        SteadyClock::time_point began = SteadyClock::now();
        bool answered = false;
        std::optional<Error> failure{}; ///< Of a shard of the new fleet.
    };

    Reading read();
    void renew(const Reading& reading);
    [[nodiscard]] bool shouldRenew() const;

    BySide<Link> links_;
    std::mutex refreshing_; ///< Guards the next two.
    RecordKeeper keeper_;
    bool oldKnowsMove_ = false;
    mutable std::mutex mutex_;
    std::shared_ptr<const MoveState> state_ = std::make_shared<const MoveState>();
    Following following_{randomId(), std::string(movePhaseNames(MovePhase::Idle))};
    SteadyClock::time_point leaseEnds_;
    SteadyClock::time_point nextTry_;
    std::jthread thread_;
};

} // namespace unread
