#include "redis/connection.h"

#include "redis/socket.h"
#include "redis/ssh.h"
#include "words/common.h"

namespace unread::redis {
namespace {

constexpr std::chrono::minutes longestIdle{4};
constexpr Millis tlsHandshakeAllowance{1000};

/// Whether the answer to a first PING means that the server will hang up on whatever comes next.
bool turnsAway(const Reply& greeting, bool willLogIn) {
    const std::string& words = greeting.bytes;
    return words.starts_with("ERR max number of clients") || words.starts_with("DENIED") ||
           (words.starts_with("NOAUTH") && !willLogIn);
}

} // namespace

void Connection::send(std::string_view encoded) {
    lastUsed_ = SteadyClock::now();
    stream_->write(encoded, lastUsed_ + timeout_);
}

Reply Connection::receive(Millis extra) {
    std::optional<Reply> reply = parser_.next();
    if (!reply) {
        // Every 16 KiB that arrives earns another millisecond, so a long reply can finish but a trickle cannot.
        Deadline deadline = SteadyClock::now() + timeout_ + extra;
        for (; !reply; reply = parser_.next()) {
            const std::size_t size = stream_->read(buffer_, deadline);
            deadline += std::chrono::microseconds(size * 1000 / buffer_.size());
            parser_.feed({buffer_.data(), size});
        }
    }
    return std::move(*reply);
}

Reply Connection::call(const Command& command, Millis extra) {
    std::string encoded;
    command.encode(encoded);
    send(encoded);
    return receive(extra);
}

bool Connection::stale() const {
    // An idle connection has nothing to read unless the server has closed it, as it does after its `timeout`.
    return SteadyClock::now() - lastUsed_ > longestIdle || stream_->readable();
}

void Connection::avoidTouching() {
    if (!std::exchange(askedNoTouch_, true)) {
        call({"CLIENT", "NO-TOUCH", "ON"});
    }
}

void Connection::readAsReplica() {
    if (!std::exchange(askedReadOnly_, true)) {
        if (const Reply reply = call({"READONLY"}); reply.isFailure()) {
            throw errorFromReply({}, reply.bytes);
        }
    }
}

const TlsContext& Dialer::tlsContext() {
    const std::lock_guard lock(mutex_);
    if (!tls_) {
        tls_.emplace(options_.tls);
    }
    return *tls_;
}

std::unique_ptr<Connection> Dialer::open(const Endpoint& endpoint) {
    std::shared_ptr<void> loginTurn;
    std::unique_ptr<Stream> stream;
    Millis allowance{0};
    if (options_.ssh) {
        sshLogins_.acquire();
        loginTurn = std::shared_ptr<void>(nullptr, [this](void*) { sshLogins_.release(); });
        stream = openSshTunnel(*options_.ssh, endpoint.address);
        allowance = sshLoginTime;
    } else {
        stream = Socket::connect(endpoint.address, options_.timeout);
    }
    if (endpoint.tls) {
        stream = tlsContext().secure(std::move(stream), endpoint.address.host,
                                     SteadyClock::now() + options_.timeout + allowance + tlsHandshakeAllowance);
    }
    auto connection = std::make_unique<Connection>(std::move(stream), options_.timeout);
    // A first exchange proves that the tunnel, the certificate and the peer are good, so a write that
    // follows is never called "outcome unknown" for want of a working connection.
    Reply greeting;
    try {
        greeting = connection->call({"PING"}, allowance);
    } catch (const Error& error) {
        throw error.cause() == Cause::Closed && !endpoint.tls
            ? error.leadingTo(error.kind(), WORDING("mayWantTls", "%1; if it wants TLS, use rediss://")(error.phrase()))
            : error;
    }
    if (turnsAway(greeting, endpoint.credentials != Credentials())) {
        throw errorFromReply({}, greeting.bytes);
    }
    return connection;
}

Reply Dialer::logIn(Connection& connection, const Credentials& credentials) {
    const auto& [user, password] = credentials;
    if (user.empty()) {
        return password.empty() ? Reply() : connection.call({"AUTH", password});
    }
    // The lone word in redis://WORD@host is a password to redis-cli, and may also be a user who needs none.
    const bool loneWord = password.empty();
    if (loneWord && !loneWordIsUser_) {
        if (Reply reply = connection.call({"AUTH", user}); !reply.isFailure()) {
            return reply;
        }
    }
    Reply reply = connection.call({"AUTH", user, password});
    if (loneWord) {
        loneWordIsUser_ = !reply.isFailure();
    }
    return reply;
}

std::unique_ptr<Connection> Dialer::dial(const Endpoint& endpoint) {
    std::unique_ptr<Connection> connection;
    Reply reply;
    try {
        connection = open(endpoint);
        reply = logIn(*connection, endpoint.credentials);
        if (endpoint.database != 0 && !reply.isFailure()) {
            reply = connection->call({"SELECT", std::to_string(endpoint.database)});
        }
    } catch (const Error& error) {
        throw error.at(endpoint.label());
    }
    if (reply.isFailure()) {
        throw errorFromReply(endpoint.label(), reply.bytes);
    }
    return connection;
}

} // namespace unread::redis
