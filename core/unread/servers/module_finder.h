#pragma once

#include "redis/client.h"

namespace unread {

/// Which servers have the module, as each last said. Thread-safe.
class ModuleFinder {
public:
    /// A key, and the route to its server. The key is empty for a call that the module would not take.
    struct Target {
        redis::Route route;
        std::string_view key;
    };

    /// Questions that are due. They go behind the calls, so that they cost no round trip.
    struct Questions {
        std::vector<Target> targets{};
        std::vector<redis::Request> requests{};
    };

    explicit ModuleFinder(redis::Client& client) : client_(client) {}

    /// Whether each target's server has it. Asks those that it has never asked, and adds others that are due to `due`.
    std::vector<bool> find(std::span<const Target> targets, Questions& due);
    void takeAnswers(const Questions& asked, std::span<const Result<redis::Reply>> replies);
    /// For a server that has refused the module's command.
    void forget(const redis::Route& route);

private:
    struct Known {
        bool loaded = false;
        std::optional<SteadyClock::time_point> asked{};
    };

    /// Null if no node serves the route.
    redis::Node* nodeOf(const redis::Route& route);

    redis::Client& client_;
    std::mutex mutex_;
    std::map<redis::Node*, Known> servers_;
};

} // namespace unread
