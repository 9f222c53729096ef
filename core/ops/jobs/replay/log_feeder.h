#pragma once

#include "ops/jobs/contract/instance_worker.h"
#include "ops/jobs/replay/message_log.h"

#include <future>

namespace unread::ops {

/// What became of some rows.
struct FedRows {
    ReplayCounts counts{};
    JobTotals totals{};
    std::vector<ListRemark> remarks{};
};

/// Sends a log's rows to the servers in batches, and adds what they reply to the job's figures.
///
/// Users are split between partitions, each with one batch in flight, so that reading, encoding and the servers' work
/// overlap while each user's rows keep their order.
class LogFeeder {
public:
    explicit LogFeeder(RunContext& run) : run_(run) {}

    void add(LogRow row);
    /// Sends what is pending, and waits for every reply.
    void flush();

private:
    struct Partition {
        std::vector<LogRow> pending;
        std::future<FedRows> inFlight;
    };

    void launch(Partition& partition);
    void collect(Partition& partition);

    RunContext& run_;
    std::array<Partition, 2> partitions_;
};

} // namespace unread::ops
