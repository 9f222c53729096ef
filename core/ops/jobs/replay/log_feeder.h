#pragma once

#include "ops/jobs/replay/message_log.h"
#include "ops/jobs/replay/replay.h"

#include <future>

namespace unread::ops {

/// Sends a log's rows to the servers in batches, and adds what they reply to a report.
///
/// Users are split between lanes, each with one batch in flight, so that reading, encoding and the servers' work
/// overlap while each user's rows keep their order.
class LogFeeder {
public:
    LogFeeder(Store& store, ReplayReport& report, JobControl& control)
        : store_(store), report_(report), control_(control) {}

    void add(LogRow row);
    /// Sends what is pending, and waits for every reply.
    void flush();

private:
    struct Lane {
        std::vector<LogRow> pending;
        std::future<ReplayReport> inFlight;
    };

    void launch(Lane& lane);
    void collect(Lane& lane);

    Store& store_;
    ReplayReport& report_;
    JobControl& control_;
    std::array<Lane, 2> lanes_;
};

} // namespace unread::ops
