#include "redis/node.h"

#include <algorithm>
#include <set>

namespace unread::redis {
namespace {

constexpr std::size_t mostIdleConnections = 32;
/// Bounds what the server must buffer for us, and how many outcomes one lost connection leaves unknown.
constexpr std::size_t largestFlightBytes = std::size_t{128} << 10U;

bool isNoScript(const Result<Reply>& result) {
    return result.ok() && result.value().isFailure() && result.value().bytes.starts_with("NOSCRIPT");
}

} // namespace

Node::Node(Endpoint endpoint, Dialer& dialer, Access access, const std::atomic<bool>& noTouch)
    : endpoint_(std::move(endpoint)), label_(endpoint_.label()), dialer_(dialer), access_(access), noTouch_(noTouch) {}

Reply Node::call(const Command& command) {
    return std::move(pipeline({&command, 1}).front()).value();
}

std::vector<Result<Reply>> Node::pipeline(std::span<const Command> commands) {
    std::vector<Item> items;
    items.reserve(commands.size());
    for (const auto& command : commands) {
        items.push_back({&command});
    }
    auto results = exchange(items);
    for (auto& result : results) {
        result = translated(std::move(result));
    }
    return results;
}

Result<Reply> Node::translated(Result<Reply> result) const {
    if (result.ok() && result.value().isFailure()) {
        return errorFromReply(label_, result.value().bytes);
    }
    return result;
}

std::vector<Result<Reply>> Node::exchange(std::span<const Item> items) {
    std::vector<Result<Reply>> results(items.size(), Reply());
    std::vector<Attempt> attempts;
    attempts.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (access_ == Access::ReadOnly && !items[i].command->onlyReads()) {
            results[i] = Error(ErrorKind::ReadOnly, "the fleet is read-only, so nothing was changed");
        } else {
            attempts.push_back({items[i], false, &results[i]});
        }
    }
    transmit(attempts);
    // The first EVAL of a script loads it for the calls behind it. If it was redirected instead, all go as EVAL.
    for (const bool everyCall : {false, true}) {
        std::erase_if(attempts, [](const Attempt& attempt) { return !isNoScript(*attempt.result); });
        std::set<const Script*> loaded;
        for (auto& attempt : attempts) {
            attempt.withSource = loaded.insert(attempt.item.command->script()).second || everyCall;
        }
        transmit(attempts);
    }
    return results;
}

void Node::transmit(std::span<const Attempt> attempts) {
    std::size_t answered = 0;
    std::size_t sent = 0;
    try {
        std::unique_ptr<Connection> connection = attempts.empty() ? nullptr : checkOut();
        std::string flight;
        while (answered < attempts.size()) {
            for (flight.clear(); sent < attempts.size() && flight.size() < largestFlightBytes; ++sent) {
                if (attempts[sent].item.asking) {
                    Command{"ASKING"}.encode(flight);
                }
                attempts[sent].item.command->encode(flight, attempts[sent].withSource);
            }
            connection->send(flight);
            for (; answered < sent; ++answered) {
                if (attempts[answered].item.asking) {
                    connection->receive();
                }
                *attempts[answered].result = connection->receive();
            }
        }
        checkIn(std::move(connection));
    } catch (const Error& error) {
        if (sent > 0) {
            // If the host vanished without a word, each pooled connection would lose a write of its own.
            const std::lock_guard lock(mutex_);
            idle_.clear();
        }
        const Error harmless = sent == 0 ? error : Error(error.kind(), label_ + ": " + error.what());
        const Error unknown(ErrorKind::OutcomeUnknown,
                            std::string(harmless.what()) + "; the write may or may not have been applied");
        for (std::size_t i = answered; i < attempts.size(); ++i) {
            *attempts[i].result = i < sent && !attempts[i].item.command->onlyReads() ? unknown : harmless;
        }
    }
}

std::unique_ptr<Connection> Node::checkOut() {
    std::unique_ptr<Connection> connection;
    {
        const std::lock_guard lock(mutex_);
        while (!connection && !idle_.empty()) {
            if (!idle_.back()->stale()) {
                connection = std::move(idle_.back());
            }
            idle_.pop_back();
        }
    }
    if (!connection) {
        connection = dialer_.dial(endpoint_);
    }
    if (noTouch_) {
        try {
            connection->avoidTouching();
        } catch (const Error& error) {
            throw Error(error.kind(), label_ + ": " + error.what());
        }
    }
    return connection;
}

void Node::checkIn(std::unique_ptr<Connection> connection) {
    const std::lock_guard lock(mutex_);
    if (connection && idle_.size() < mostIdleConnections) {
        idle_.push_back(std::move(connection));
    }
}

Node& NodeDirectory::dataNode(Endpoint endpoint) {
    return find(dataNodes_, std::move(endpoint), options_.credentials);
}

Node& NodeDirectory::sentinelNode(Endpoint endpoint) {
    // In a sentinel's URL the database number is meant for the primary.
    endpoint.database = 0;
    return find(sentinelNodes_, std::move(endpoint), options_.sentinelCredentials);
}

Node& NodeDirectory::find(std::map<std::string, Node>& nodes, Endpoint endpoint, const Credentials& fallback) {
    if (endpoint.credentials.user.empty()) {
        endpoint.credentials.user = fallback.user;
    }
    if (endpoint.credentials.password.empty()) {
        endpoint.credentials.password = fallback.password;
    }
    const std::lock_guard lock(mutex_);
    return nodes.try_emplace(endpoint.label(), endpoint, dialer_, access_, noTouch_).first->second;
}

} // namespace unread::redis
