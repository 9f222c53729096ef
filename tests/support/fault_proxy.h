#pragma once

#include "redis/socket.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace unread::test {

/// Stands on loopback between clients and a real server, and spoils chosen replies or cuts the connection at a chosen
/// command.
class FaultProxy {
public:
    /// Gives what to send instead of the reply's first bytes. The connection is then closed.
    using Spoiler = std::function<std::string(std::string_view reply)>;
    /// Refuse answers with an error in the server's place.
    enum class Verdict : std::uint8_t { Pass, CutBefore, CutAfter, Refuse };
    /// Sees each command whole, with its name, before the server does.
    using Judge = std::function<Verdict(std::string_view name, std::string_view command)>;

    /// With a judge, commands go to the server one at a time.
    explicit FaultProxy(std::uint16_t serverPort, Judge judge = {});

    [[nodiscard]] std::string url() const { return "redis://127.0.0.1:" + std::to_string(port_); }

    /// Spoils the replies to the next `times` requests that hold `marker`. The server does run them.
    void spoil(std::string marker, int times, Spoiler spoiler);
    [[nodiscard]] int spoilingsLeft();
    /// Sends later connections to another server, as a hosted failover does.
    void pointAt(std::uint16_t serverPort) { serverPort_ = serverPort; }

private:
    void accept(const std::stop_token& stop);
    void relay(const std::stop_token& stop, const redis::Descriptor& client);
    bool relayCommands(std::string& pending, const redis::Descriptor& client, const redis::Descriptor& server);
    Spoiler spoilerFor(std::string_view request);

    std::atomic<std::uint16_t> serverPort_;
    Judge judge_;
    redis::Descriptor listener_;
    std::uint16_t port_ = 0;
    std::mutex mutex_;
    std::string marker_;
    int times_ = 0;
    Spoiler spoiler_;
    std::jthread acceptor_;
};

} // namespace unread::test
