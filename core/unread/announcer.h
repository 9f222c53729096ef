#pragma once

#include "unread/keyspace.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace unread {

/// Tells every shard who this writer is and what settings it has, from a thread of its own, so that it adds nothing to
/// the time of a call. No failure reaches the writer.
class Announcer {
public:
    /// How long an announcement outlasts a writer that was killed.
    static constexpr std::chrono::seconds lifetime{30};

    Announcer(Keyspace& keyspace, bool wanted) : keyspace_(keyspace), wanted_(wanted) {}

    /// Starts to announce, if that is wanted and it has not already. The destructor withdraws the announcement.
    void start();
    /// Announces at once that the writer follows that phase of a move, or with an empty one that it no longer does.
    void follow(std::string_view phase, std::int64_t missedWrites);

private:
    void run(const std::stop_token& stop);

    Keyspace& keyspace_;
    std::atomic<bool> wanted_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::string phase_;
    std::int64_t missedWrites_ = 0;
    std::once_flag started_;
    std::jthread thread_;
};

} // namespace unread
