#pragma once

#include "redis/node.h"
#include "unread/clock.h"

namespace unread::ops {

struct SlowCommand {
    Timestamp time{};
    std::chrono::microseconds duration{0};
    std::vector<std::string> words{}; ///< With anything that could be a password blanked.
    std::string client{};
};

/// The newest entries first. Throws Denied where SLOWLOG is blocked.
[[nodiscard]] std::vector<SlowCommand> readSlowLog(redis::Node& node);

/// The server's settings by name, without those that hold secrets. Throws Denied where CONFIG is blocked.
[[nodiscard]] std::map<std::string, std::string> readServerSettings(redis::Node& node);

} // namespace unread::ops
