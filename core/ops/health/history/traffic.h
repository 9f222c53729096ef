#pragma once

#include "unread/servers/announcement.h"

#include <QString>

namespace unread::ops {

/// What the writers on one host have counted.
struct HostTraffic {
    std::string host{};
    std::string client{};
    std::int64_t running = 0;     ///< Its writers at the last look.
    std::optional<Stats> stats{}; ///< Empty if they announce no counters, or if nobody was watching.
    std::int64_t uncounted = 0;   ///< Those of the running writers that announce none.
};

struct TrafficPoint {
    Timestamp time{}; ///< When its stretch ends.
    Millis watched{0};
    CallCounts calls{};
    std::map<std::string, CallCounts> byHost{};
    bool afterGap = false;

    [[nodiscard]] double perSecond(std::int64_t count) const {
        return static_cast<double>(count) / std::chrono::duration<double>(watched).count();
    }
};

/// Far more stale or repeated messages for each new one than is usual.
struct Surge {
    std::int64_t CallCounts::*figure = &CallCounts::stale;
    Timestamp from{};
    Timestamp to{};
    std::int64_t count = 0;
    std::string host{}; ///< The one that had most of them.

    [[nodiscard]] Phrase describe() const;
};

/// The service's calls over a period.
struct Traffic {
    Timestamp from{};
    Timestamp to{};
    Millis step{0};
    Millis watched{0}; ///< For how much of the period this computer was watching.
    std::vector<TrafficPoint> points{};
    std::vector<HostTraffic> hosts{}; ///< By name.

    /// What those writers have counted since each started. It has no points.
    [[nodiscard]] static Traffic sinceStart(std::span<const Announcement> writers, Timestamp now);

    /// Of the hosts that are known. Empty if none is.
    [[nodiscard]] std::optional<Stats> total() const;
    /// The latest of each kind.
    [[nodiscard]] std::vector<Surge> surges() const;
    /// What the figures leave out.
    [[nodiscard]] std::vector<Phrase> gaps() const;
    /// A row for each host, and one for each type. Throws Storage.
    void writeCsv(const QString& path) const;
};

/// "12 timeouts on shard 2 (10.0.0.2:6379)", the commonest first.
[[nodiscard]] std::vector<Phrase> describeFailures(const Stats& stats);
/// "≤ 2.5 ms" for the bound under which that share of the calls stayed. Empty without calls.
[[nodiscard]] std::string formatLatency(const Stats& stats, double share);

} // namespace unread::ops
