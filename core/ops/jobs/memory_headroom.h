#pragma once

#include "redis/node.h"

#include <functional>

namespace unread::ops {

/// How far a job may fill an instance with that maxmemory. The rest is left to the service's own writes.
[[nodiscard]] std::int64_t fillLimit(std::int64_t maxBytes);

/// What growing by that much takes on top for a while: a table that grows is held twice, and commands take memory.
[[nodiscard]] std::int64_t passingBytes(std::int64_t growth);

/// About what the members add to a big set, sorted set, hash or list.
[[nodiscard]] std::int64_t bytesOfMembers(std::span<const std::string> members);

/// Keeps a job short of one instance's maxmemory, where the server would evict keys or refuse the service's messages.
/// It asks the server again before it has given out half of what was free. For one thread.
class MemoryHeadroom {
public:
    enum class Guard : std::uint8_t { Always, IfEvicting };

    explicit MemoryHeadroom(redis::Node& node, Guard guard = Guard::Always) : node_(node), guard_(guard) {}

    /// Throws OutOfMemory unless about that many more bytes are known to fit.
    /// `flush` sends what was given room earlier and still waits here, so that the server's answer counts it.
    void take(std::int64_t bytes, const std::function<void()>& flush = {});

private:
    redis::Node& node_;
    Guard guard_;
    bool guarded_ = false;
    std::int64_t allowance_ = 0;
    SteadyClock::time_point askAgain_;
};

} // namespace unread::ops
