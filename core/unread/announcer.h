#pragma once

#include "unread/keyspace.h"

#include <mutex>
#include <thread>

namespace unread {

/// Tells every shard who this writer is and what settings it has, from a thread of its own, so that it adds nothing to
/// the time of a call. No failure reaches the writer.
class Announcer {
public:
    /// How long an announcement outlasts a writer that was killed.
    static constexpr std::chrono::seconds lifetime{30};

    explicit Announcer(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Starts to announce, unless it has already. The destructor withdraws the announcement.
    void start();

private:
    void run(const std::stop_token& stop);

    Keyspace& keyspace_;
    std::once_flag started_;
    std::jthread thread_;
};

} // namespace unread
