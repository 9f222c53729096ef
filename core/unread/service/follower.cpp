#include "unread/service/follower.h"

#include "redis/parallel.h"
#include "words/common.h"

#include <algorithm>

namespace unread {

Follower::Follower(Link old, Link fresh) : links_{old, fresh}, keeper_(*fresh.keyspace, old.keyspace) {
    Reading first = read();
    if (old.keyspace == nullptr && !keeper_.record() && !first.failure) {
        // Only the new fleet can tell the phase. If that has just lost it, a running writer is about to put it back.
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
        first = read();
    }
    if (first.failure && !keeper_.record()) {
        throw Error(*first.failure);
    }
    if (following_.foreign) {
        throw Error(ErrorKind::Mismatch,
                    WORDING("oldSideNotCopied",
                            "the move into the new fleet is not from this old fleet; check its addresses, "
                            "key names and ring. If it has just lost its data, run unreadctl move status"));
    }
    renew(first);
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (sleepUnlessStopped(std::chrono::milliseconds(500), stop)) {
            const std::lock_guard lock(refreshing_);
            renew(read());
        }
    });
}

Follower::~Follower() {
    thread_ = {};
    for (const Side side : bothSides) {
        if (links_[side].announcer != nullptr) {
            links_[side].announcer->stopFollowing(following());
        }
    }
}

Follower::Reading Follower::read() {
    using enum RecordKeeper::Held;
    Reading reading;
    const RecordKeeper::Round onNew = keeper_.keepOnOwnShards();
    const RecordKeeper::Round onOld = keeper_.keepOnOldShards(oldKnowsMove_);
    const auto any = [](const RecordKeeper::Round& round, std::initializer_list<RecordKeeper::Held> what) {
        return std::ranges::find_first_of(round.held, what) != round.held.end();
    };
    reading.answered = any(onNew, {Same, Older, None, Newer}) || any(onOld, {Same, Older, None, Newer});
    const bool ledElsewhere = onOld.failure && onOld.failure->kind() == ErrorKind::Mismatch;
    reading.failure = ledElsewhere ? onOld.failure : onNew.failure;

    const std::optional<FleetRecord>& record = keeper_.record();
    const std::lock_guard lock(mutex_);
    if (record && record->move) {
        const RecordKeeper::OldWasCopied copied = keeper_.oldWasCopied();
        oldKnowsMove_ = oldKnowsMove_ || copied == RecordKeeper::OldWasCopied::Yes || any(onOld, {Same, Older, Newer});
        const bool unknownToOld = !oldKnowsMove_ && !any(onOld, {Silent});
        following_.foreign =
            writesBoth(record->move->phase) && (copied == RecordKeeper::OldWasCopied::No || unknownToOld);
        if (!following_.foreign && *state_ != *record->move) {
            state_ = std::make_shared<const MoveState>(*record->move);
            following_.phase = movePhaseNames(state_->phase);
        }
    }
    following_.seen = record ? record->published : Timestamp();
    return reading;
}

/// A step waits only for writers that are announced, so the lease needs both a reading and an announcement.
void Follower::renew(const Reading& reading) {
    bool announced = links_.fresh.keyspace->config().readOnly;
    for (const Side side : {Side::New, Side::Old}) {
        if (links_[side].announcer != nullptr && links_[side].announcer->follow(following())) {
            announced = true;
        }
    }
    const std::lock_guard lock(mutex_);
    if (announced && reading.answered) {
        leaseEnds_ = reading.began + lease;
    }
    // Callers do not queue up to try what has only just failed. A try that has outlasted the lease was only paused.
    const auto now = SteadyClock::now();
    const bool failed = now >= leaseEnds_ && now < reading.began + lease;
    nextTry_ = failed ? now + std::chrono::seconds(1) : leaseEnds_;
}

bool Follower::shouldRenew() const {
    const std::lock_guard lock(mutex_);
    return state_->phase != MovePhase::Finished && SteadyClock::now() >= nextTry_;
}

std::shared_ptr<const MoveState> Follower::lastKnown() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

std::shared_ptr<const MoveState> Follower::leased() {
    // The process may be paused in the first try.
    for (int tries = 0; tries < 2 && shouldRenew(); ++tries) {
        if (const std::lock_guard turn(refreshing_); shouldRenew()) {
            renew(read());
        }
    }
    const std::lock_guard lock(mutex_);
    return state_->phase == MovePhase::Finished || SteadyClock::now() < leaseEnds_ ? state_ : nullptr;
}

void Follower::countMissed(Side side) {
    const std::lock_guard lock(mutex_);
    ++following_.faults.missed[side];
}

void Follower::countUnsure() {
    const std::lock_guard lock(mutex_);
    ++following_.faults.unsure;
}

Following Follower::following() const {
    const std::lock_guard lock(mutex_);
    return following_;
}

} // namespace unread
