#pragma once

#include "redis/node.h"
#include "unread/schemes/clock.h"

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

struct InfoField {
    std::string section{};
    std::string name{};
    std::string value{};

    /// Whether any of the three holds `text`, in any case.
    [[nodiscard]] bool mentions(std::string_view text) const;
};

/// The whole of INFO, in the server's order.
[[nodiscard]] std::vector<InfoField> readInfoFields(redis::Node& node);

/// The connections from one host.
struct ClientHost {
    /// `byIdleTime` counts those idle for less than each of these, and last the rest.
    static constexpr std::array<std::chrono::seconds, 3> idleMarks{std::chrono::seconds(10), std::chrono::minutes(1),
                                                                   std::chrono::minutes(10)};

    std::string host{};
    std::int64_t connections = 0;
    std::array<std::int64_t, idleMarks.size() + 1> byIdleTime{};
    std::chrono::seconds longestIdle{0};
};

/// Most connections first. Throws Denied where CLIENT is blocked.
[[nodiscard]] std::vector<ClientHost> readClientHosts(redis::Node& node);

} // namespace unread::ops
