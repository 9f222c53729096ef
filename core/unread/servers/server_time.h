#pragma once

#include "redis/client.h"
#include "unread/schemes/clock.h"

namespace unread {

/// The servers' clock, which it asks once a minute. If they do not tell it, this machine's. Thread-safe.
class ServerTime {
public:
    ServerTime(redis::Client& client, Clock own) : client_(client), own_(std::move(own)) {}

    [[nodiscard]] Timestamp now();

private:
    redis::Client& client_;
    Clock own_;
    std::mutex mutex_;
    SteadyClock::time_point due_;
    Millis lead_{0};
};

} // namespace unread
