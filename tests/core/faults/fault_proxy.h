#pragma once

#include "redis/socket.h"

#include <functional>
#include <mutex>
#include <thread>

namespace unread::test {

/// Stands on loopback between clients and a real server, and spoils chosen replies.
class FaultProxy {
public:
    /// Gives what to send instead of the reply's first bytes. The connection is then closed.
    using Spoiler = std::function<std::string(std::string_view reply)>;

    explicit FaultProxy(std::uint16_t serverPort);

    [[nodiscard]] std::string url() const { return "redis://127.0.0.1:" + std::to_string(port_); }

    /// Spoils the replies to the next `times` requests that hold `marker`. The server does run them.
    void spoil(std::string marker, int times, Spoiler spoiler);
    [[nodiscard]] int spoilingsLeft();

private:
    void accept(const std::stop_token& stop);
    void relay(const std::stop_token& stop, const redis::Descriptor& client);
    Spoiler spoilerFor(std::string_view request);

    std::uint16_t serverPort_;
    redis::Descriptor listener_;
    std::uint16_t port_ = 0;
    std::mutex mutex_;
    std::string marker_;
    int times_ = 0;
    Spoiler spoiler_;
    std::jthread acceptor_;
};

} // namespace unread::test
