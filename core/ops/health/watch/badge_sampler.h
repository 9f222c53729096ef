#pragma once

#include "ops/fleet/fleet.h"
#include "ops/health/watch/health_evaluator.h"
#include "ops/support/async.h"

namespace unread::ops {

/// Audits a small sample against the saved database now and then, from an event loop.
class BadgeSampler : public QObject {
public:
    explicit BadgeSampler(std::shared_ptr<Fleet> fleet) : fleet_(std::move(fleet)) {}

    /// Starts an audit if one is due. In trouble, they come more often.
    void tick(const WatchState& state, bool troubled);
    /// Makes one due now.
    void hurry() { triedAt_.reset(); }
    /// The result of one that has ended since the last call.
    [[nodiscard]] std::optional<AuditSummary> take() { return std::exchange(result_, {}); }
    /// Why the last one failed.
    [[nodiscard]] const std::optional<Phrase>& failure() const { return failure_; }

private:
    std::shared_ptr<Fleet> fleet_;
    SavedDatabase database_;
    bool awaitsKeyring_ = false;
    std::optional<Timestamp> triedAt_;
    std::optional<AuditSummary> result_;
    std::optional<Phrase> failure_;
    LatestTask task_{this};
};

} // namespace unread::ops
