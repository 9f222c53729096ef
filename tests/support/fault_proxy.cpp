#include "support/fault_proxy.h"

#include "redis/text.h"

#include <array>
#include <future>
#include <list>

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

/// The length of the RESP value at the start, or 0 if it is not all there yet.
std::size_t lengthOfValue(std::string_view bytes) {
    std::size_t at = 0;
    for (std::int64_t values = 1; values > 0; --values) {
        const std::size_t end = bytes.find("\r\n", at);
        if (end == std::string_view::npos) {
            return 0;
        }
        const std::int64_t size = parseNumber<std::int64_t>(bytes.substr(at + 1, end - at - 1)).value_or(-1);
        values += bytes[at] == '*' && size > 0 ? size : 0;
        at = end + 2 + (bytes[at] == '$' && size >= 0 ? static_cast<std::size_t>(size) + 2 : 0);
    }
    return at <= bytes.size() ? at : 0;
}

} // namespace

FaultProxy::FaultProxy(std::uint16_t serverPort, Judge judge)
    : serverPort_(serverPort), judge_(std::move(judge)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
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
    std::list<std::future<void>> relays;
    for (pollfd waiting{listener_.get(), POLLIN, 0}; !stop.stop_requested();) {
        if (poll(&waiting, 1, pollMillis) > 0) {
            const int client = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC);
            std::erase_if(relays, [](const auto& one) { return one.wait_for(Millis(0)) == std::future_status::ready; });
            relays.push_back(
                std::async(std::launch::async, [this, client, stop] { relay(stop, redis::Descriptor(client)); }));
        }
    }
}

bool FaultProxy::relayCommands(std::string& pending, const redis::Descriptor& client, const redis::Descriptor& server) {
    while (const std::size_t length = lengthOfValue(pending)) {
        const std::string command = pending.substr(0, length);
        pending.erase(0, length);
        const std::size_t nameAt = command.find('\n', command.find('$')) + 1;
        const Verdict verdict = judge_(command.substr(nameAt, command.find('\r', nameAt) - nameAt), command);
        if (verdict == Verdict::CutBefore || (verdict != Verdict::Refuse && !sendAll(server, command))) {
            return false;
        }
        std::string reply = verdict == Verdict::Refuse ? "-ERR unknown command\r\n" : "";
        while (lengthOfValue(reply) == 0) {
            const std::string more = receiveSome(server);
            if (more.empty()) {
                return false;
            }
            reply += more;
        }
        if (verdict == Verdict::CutAfter || !sendAll(client, reply)) {
            return false;
        }
    }
    return true;
}

void FaultProxy::relay(const std::stop_token& stop, const redis::Descriptor& client) {
    const redis::Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address = loopbackAt(serverPort_);
    bool open = connect(server.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    Spoiler spoiler;
    std::string pending;
    std::array<pollfd, 2> ends{{{client.get(), POLLIN, 0}, {server.get(), POLLIN, 0}}};
    while (open && !stop.stop_requested() && poll(ends.data(), ends.size(), pollMillis) >= 0) {
        if (ends[0].revents != 0 && judge_) {
            const std::string more = receiveSome(client);
            open = !more.empty() && relayCommands(pending.append(more), client, server);
        } else if (ends[0].revents != 0) {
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
