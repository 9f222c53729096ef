#pragma once

#include "unread/servers/announcement.h"
#include "unread/service/meter.h"

#include <mutex>
#include <thread>

namespace unread {

/// Tells every shard who this writer is, what settings it has and what it has counted, puts back the fleet's record
/// where it is lost, and keeps the register of types. It has a thread of its own, so that it adds nothing to the time
/// of a call. No failure reaches the writer.
class Announcer {
public:
    Announcer(Keyspace& keyspace, bool wanted) : keyspace_(keyspace), wanted_(wanted) {}
    Announcer(const Announcer&) = delete;
    Announcer& operator=(const Announcer&) = delete;
    /// Withdraws the announcement.
    ~Announcer();

    /// After a write, which may have had a time: announces from now on, if that is wanted.
    void start(bool dated);
    /// Keeps the register of types fresh from now on, if announcing is wanted.
    void keepUp();
    /// Announces that at once. Gives whether any shard has taken it.
    bool follow(const Following& following);
    /// Withdraws with those last words. The writer is announced anew if it goes on writing.
    void stopFollowing(const Following& last);

    [[nodiscard]] Meter& meter() { return meter_; }

private:
    void startThread();
    bool announce(Millis lifetime);

    Keyspace& keyspace_;
    bool wanted_;
    Meter meter_{keyspace_.config()};
    std::atomic<bool> hasWritten_ = false;
    std::atomic<bool> sendsTimes_ = false;
    std::mutex mutex_;
    std::string token_ = randomId();
    Following following_;
    std::optional<Stats> announcedStats_;
    std::vector<std::string> members_; ///< By shard, the last that it gave.
    std::once_flag started_;
    std::jthread thread_;
};

} // namespace unread
