#pragma once

#include "redis/client.h"
#include "unread/schemes/scheme.h"

namespace unread {

/// The default scheme as each shard last gave it. Thread-safe.
class DefaultSchemes {
public:
    DefaultSchemes(redis::Client& client, Millis refresh) : client_(client), refresh_(refresh) {}

    /// For each route, reading it again where that is due. Empty where none is stored. A server that fails to say
    /// keeps its last word, since any scheme counts correctly.
    std::vector<std::optional<Scheme>> of(std::span<const redis::Route> routes);
    /// Makes the next call read them again.
    void forget();

private:
    struct Copy {
        std::optional<Scheme> scheme{};
        SteadyClock::time_point due{};
    };

    redis::Client& client_;
    Millis refresh_;
    std::mutex mutex_;
    std::map<redis::Place, Copy> copies_;
};

} // namespace unread
