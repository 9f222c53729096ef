#include "core/faults/fault_proxy.h"

#include <array>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace unread::test {
namespace {

constexpr int pollMillis = 20;

sockaddr_in loopbackAt(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
}

/// Empty once the peer has closed.
std::string receiveSome(const redis::Descriptor& socket) {
    std::string bytes(65536, '\0');
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(0, recv(socket.get(), bytes.data(), bytes.size(), 0))));
    return bytes;
}

bool sendAll(const redis::Descriptor& socket, std::string_view bytes) {
    const int on = 1;
    setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
}

} // namespace

FaultProxy::FaultProxy(std::uint16_t serverPort)
    : serverPort_(serverPort), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = loopbackAt(0);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 16) != 0 ||
        getsockname(listener_.get(), generic, &size) != 0) {
        throw std::runtime_error("the proxy cannot listen");
    }
    port_ = ntohs(address.sin_port);
    acceptor_ = std::jthread([this](const std::stop_token& stop) { accept(stop); });
}

void FaultProxy::spoil(std::string marker, int times, Spoiler spoiler) {
    const std::lock_guard lock(mutex_);
    marker_ = std::move(marker);
    times_ = times;
    spoiler_ = std::move(spoiler);
}

int FaultProxy::spoilingsLeft() {
    const std::lock_guard lock(mutex_);
    return times_;
}

FaultProxy::Spoiler FaultProxy::spoilerFor(std::string_view request) {
    const std::lock_guard lock(mutex_);
    if (times_ == 0 || request.find(marker_) == std::string_view::npos) {
        return nullptr;
    }
    --times_;
    return spoiler_;
}

void FaultProxy::accept(const std::stop_token& stop) {
    std::vector<std::jthread> relays;
    for (pollfd waiting{listener_.get(), POLLIN, 0}; !stop.stop_requested();) {
        if (poll(&waiting, 1, pollMillis) > 0) {
            const int client = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC);
            relays.emplace_back([this, client](const std::stop_token& own) { relay(own, redis::Descriptor(client)); });
        }
    }
}

void FaultProxy::relay(const std::stop_token& stop, const redis::Descriptor& client) {
    const redis::Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address = loopbackAt(serverPort_);
    bool open = connect(server.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    Spoiler spoiler;
    std::array<pollfd, 2> ends{{{client.get(), POLLIN, 0}, {server.get(), POLLIN, 0}}};
    while (open && !stop.stop_requested() && poll(ends.data(), ends.size(), pollMillis) >= 0) {
        if (ends[0].revents != 0) {
            const std::string request = receiveSome(client);
            spoiler = spoiler ? spoiler : spoilerFor(request);
            open = sendAll(server, request);
        } else if (ends[1].revents != 0) {
            const std::string reply = receiveSome(server);
            open = sendAll(client, spoiler ? spoiler(reply) : reply) && !spoiler;
        }
    }
}

} // namespace unread::test
