#pragma once

#include "unread/servers/keyspace.h"

#include <thread>

namespace unread::ops {

/// The right to run a bulk job on a fleet. It lies on every shard that answers, is renewed while this object
/// lives, and runs out by itself if the process is killed.
class Lease {
public:
    static constexpr std::chrono::seconds lifetime{15};

    /// Whoever brings the same `token` may take it over, as a resumed job does. `holder` is for others to read.
    /// Throws Busy, naming the holder. `onLost` is called, on another thread, if someone else gets it later.
    Lease(Keyspace& keyspace, std::string token, std::string holder, std::function<void(const Error&)> onLost);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

private:
    struct Answers {
        bool granted = false;
        std::optional<Error> refusal{};
        std::optional<Error> failure{};
    };

    Answers ask(std::span<const redis::Route> routes, Millis duration);

    redis::Client& client_;
    std::string token_;
    std::string holder_;
    std::vector<redis::Route> routes_;
    std::jthread renewer_;
};

} // namespace unread::ops
