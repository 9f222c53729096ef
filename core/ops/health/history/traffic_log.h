#pragma once

#include "ops/health/history/history.h"
#include "ops/health/history/traffic.h"

namespace unread::ops {

/// The time since the last write that any writer has announced.
struct Lull {
    Timestamp since{};
    Millis watched{0};             ///< For how much of it this computer was watching.
    std::int64_t writesBefore = 0; ///< In the ten minutes before it.
    Millis watchedBefore{0};
};

/// Keeps the writers' counters in the history's file. Each writer is held against what the file last heard from that
/// very process, so neither a restart nor a second watcher makes a spike. Every call may wait for the disk, and throws
/// Storage.
class TrafficLog {
public:
    explicit TrafficLog(History& history) : history_(history) {}

    void note(const WriterLook& look);
    [[nodiscard]] Traffic read(Timestamp from, Timestamp to, Timestamp now);
    /// Empty if no write is on record for the last few hours.
    [[nodiscard]] std::optional<Lull> lull();

private:
    History& history_;
};

} // namespace unread::ops
