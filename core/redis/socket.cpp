#include "redis/socket.h"

#include "platform/system.h"
#include "words/common.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <future>
#include <system_error>
#include <thread>

namespace unread::redis {
namespace {

constexpr auto connectionLostText = WORDING("connectionLost", "the connection was lost: %1");

using AddressList = std::shared_ptr<addrinfo>;

constexpr Millis shortestLookupWait{2000};

Error systemError(const words::Wording<1>& failure, int code, Cause cause = Cause::Other) {
    return {ErrorKind::Unreachable, failure(lowered(std::system_category().message(code))), cause};
}

void waitUntilReady(int fd, short events, Deadline deadline, const words::Wording<0>& timedOut) {
    for (;;) {
        const auto left = std::chrono::ceil<Millis>(deadline - SteadyClock::now()).count();
        pollfd watched{fd, events, 0};
        const int ready = ::poll(&watched, 1, static_cast<int>(std::max<std::int64_t>(left, 0)));
        if (ready > 0) {
            return;
        }
        if (ready == 0) {
            throw Error(ErrorKind::Unreachable, timedOut, Cause::Timeout);
        }
        if (errno != EINTR) {
            throw systemError(WORDING("cannotWait", "cannot wait for the socket: %1"), errno);
        }
    }
}

Result<AddressList> lookUp(const Address& address, int flags) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV | flags;
    addrinfo* found = nullptr;
    if (const int code = getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found)) {
        return Error(ErrorKind::Unreachable,
                     WORDING("cannotResolve", "cannot resolve the host name: %1")(lowered(gai_strerror(code))));
    }
    return AddressList(found, freeaddrinfo);
}

AddressList resolve(const Address& address, Millis timeout) {
    if (auto numeric = lookUp(address, AI_NUMERICHOST); numeric.ok()) {
        return numeric.value();
    }
    // getaddrinfo has no deadline of its own, so it runs on a thread that may be left behind.
    std::packaged_task<Result<AddressList>()> task([address] { return lookUp(address, 0); });
    auto answer = task.get_future();
    std::thread(std::move(task)).detach();
    if (answer.wait_for(std::max(timeout, shortestLookupWait)) != std::future_status::ready) {
        throw Error(ErrorKind::Unreachable, WORDING("resolvingTimedOut", "timed out resolving the host name"),
                    Cause::Timeout);
    }
    return answer.get().value();
}

std::unique_ptr<Socket> connectTo(const sockaddr* target, socklen_t size, Millis timeout) {
    const int fd = ::socket(target->sa_family, SOCK_STREAM, 0);
    if (fd < 0) {
        throw systemError(WORDING("cannotOpenSocket", "cannot open a socket: %1"), errno);
    }
    auto socket = std::make_unique<Socket>(Descriptor(fd));
    int code = ::connect(fd, target, size) == 0 ? 0 : errno;
    if (code == EINPROGRESS) {
        waitUntilReady(fd, POLLOUT, SteadyClock::now() + timeout,
                       WORDING("connectingTimedOut", "timed out connecting"));
        socklen_t codeSize = sizeof code;
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &code, &codeSize);
    }
    if (code != 0) {
        throw systemError(WORDING("cannotConnect", "cannot connect: %1"), code);
    }
    if (target->sa_family != AF_UNIX) {
        const int on = 1;
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
        platform::setKeepAliveDelay(fd, std::chrono::minutes(1));
    }
    return socket;
}

} // namespace

Descriptor::Descriptor(int fd) : fd_(fd) {
    if (fd_ >= 0) {
        ::fcntl(fd_, F_SETFD, FD_CLOEXEC);
    }
}

Descriptor::~Descriptor() {
    if (fd_ >= 0) {
        ::close(fd_);
    }
}

Socket::Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {
    ::fcntl(descriptor_.get(), F_SETFL, O_NONBLOCK);
}

std::unique_ptr<Socket> Socket::connect(const Address& address, Millis timeout) {
    if (address.isUnixSocket()) {
        sockaddr_un target{};
        target.sun_family = AF_UNIX;
        address.host.copy(static_cast<char*>(target.sun_path), sizeof target.sun_path - 1);
        return connectTo(reinterpret_cast<sockaddr*>(&target), sizeof target, timeout);
    }
    const AddressList candidates = resolve(address, timeout);
    for (const addrinfo* candidate = candidates.get();; candidate = candidate->ai_next) {
        try {
            return connectTo(candidate->ai_addr, candidate->ai_addrlen, timeout);
        } catch (const Error&) {
            if (candidate->ai_next == nullptr) {
                throw;
            }
        }
    }
}

void Socket::write(std::string_view bytes, Deadline deadline) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(descriptor_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        } else if (errno == EAGAIN) {
            waitUntilReady(descriptor_.get(), POLLOUT, deadline, WORDING("sendingTimedOut", "timed out sending"));
        } else if (errno != EINTR) {
            throw systemError(connectionLostText, errno, Cause::Closed);
        }
    }
}

std::size_t Socket::read(std::span<char> buffer, Deadline deadline) {
    for (;;) {
        waitUntilReady(descriptor_.get(), POLLIN, deadline, WORDING("replyTimedOut", "timed out waiting for a reply"));
        const ssize_t received = ::recv(descriptor_.get(), buffer.data(), buffer.size(), 0);
        if (received > 0) {
            return static_cast<std::size_t>(received);
        }
        if (received == 0) {
            throw Error(ErrorKind::Unreachable, WORDING("connectionClosed", "the server closed the connection"),
                        Cause::Closed);
        }
        if (errno != EAGAIN && errno != EINTR) {
            throw systemError(connectionLostText, errno, Cause::Closed);
        }
    }
}

bool Socket::readable() {
    pollfd watched{descriptor_.get(), POLLIN, 0};
    return ::poll(&watched, 1, 0) != 0;
}

} // namespace unread::redis
