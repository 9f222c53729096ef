#include "redis/node.h"

#include "redis/read_only_scope.h"
#include "words/common.h"

#include <algorithm>
#include <set>

namespace unread::redis {
namespace {

constexpr std::size_t mostIdleConnections = 32;

bool refusedWith(const Result<Reply>& result, std::string_view code) {
    return result.ok() && result.value().isFailure() && result.value().bytes.starts_with(code);
}

bool wasCutOff(const Result<Reply>& result) {
    return !result.ok() && result.error().cause() == Cause::Closed;
}

/// A proxy picks a server by the command's first argument, so it cannot pass these on.
bool isAboutTheServer(const Command& command) {
    constexpr std::array names{"INFO",   "SCAN",    "DBSIZE", "MEMORY",  "OBJECT",
                               "CONFIG", "SLOWLOG", "CLIENT", "CLUSTER", "TIME"};
    return std::ranges::find(names, command.name()) != names.end();
}

} // namespace

Node::Node(Endpoint endpoint, Dialer& dialer, Access access, const std::atomic<bool>& noTouch)
    : endpoint_(std::move(endpoint)), label_(endpoint_.label()), dialer_(dialer), access_(access), noTouch_(noTouch) {}

Reply Node::call(const Command& command) {
    Reply reply = std::move(pipeline({&command, 1}).front()).value();
    if (kind_ == Kind::Unknown && command.name() == "INFO") {
        kind_ = Kind::Server;
    }
    return reply;
}

std::vector<Result<Reply>> Node::pipeline(std::span<const Command> commands) {
    std::vector<Item> items;
    items.reserve(commands.size());
    for (const auto& command : commands) {
        items.push_back({&command});
    }
    auto results = exchange(items);
    if (std::ranges::any_of(results, wasCutOff) && std::ranges::all_of(commands, &Command::onlyReads)) {
        results = exchange(items);
    }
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

void Node::readThrough(Node& replica, Mode mode) {
    replica.isClusterReplica_ = mode == Mode::Cluster;
    replica.call({"PING"});
    standIn_ = &replica;
}

std::vector<Result<Reply>> Node::exchange(std::span<const Item> items) {
    Node* replica = standIn_;
    const bool passedOn = replica != nullptr && !items.empty() && items.front().command->name() != "CLUSTER";
    return (passedOn ? replica : this)->exchangeHere(items);
}

std::vector<Result<Reply>> Node::exchangeHere(std::span<const Item> items) {
    std::vector<Result<Reply>> results(items.size(), Reply());
    std::vector<Attempt> attempts;
    attempts.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (auto refusal = refusalOf(*items[i].command)) {
            results[i] = std::move(*refusal);
        } else {
            attempts.push_back({items[i], false, &results[i]});
        }
    }
    deliver(attempts);
    // Hosted Redis fails over behind one address, and leaves our sockets with the demoted server. A refused write did
    // not run. The reads behind it go again too, since they may have been meant to see it.
    const auto demoted = [](const Attempt& sent) {
        return refusedWith(*sent.result, "") &&
               errorFromReply("", sent.result->value().bytes).cause() == Cause::Replica;
    };
    attempts.erase(attempts.begin(), std::ranges::find_if(attempts, demoted));
    if (!attempts.empty()) {
        std::erase_if(attempts, [&](const Attempt& sent) { return !demoted(sent) && !sent.item.command->onlyReads(); });
        dropConnections();
        deliver(std::move(attempts));
    }
    if (std::ranges::any_of(results, [](const Result<Reply>& result) { return refusedWith(result, "CROSSSLOT"); })) {
        checksSlots_ = true;
    }
    return results;
}

void Node::deliver(std::vector<Attempt> attempts) {
    transmit(attempts);
    const auto hungUp = [](const Attempt& sent) { return wasCutOff(*sent.result); };
    if (kind_ == Kind::Unknown && std::ranges::any_of(attempts, hungUp)) {
        retryThroughProxy(attempts);
    }
    // The first EVAL of a script loads it for the calls behind it. If it was redirected instead, all go as EVAL.
    for (const bool everyCall : {false, true}) {
        std::erase_if(attempts, [](const Attempt& attempt) { return !refusedWith(*attempt.result, "NOSCRIPT"); });
        std::set<const Script*> loaded;
        for (auto& attempt : attempts) {
            attempt.withSource = loaded.insert(attempt.item.command->script()).second || everyCall;
        }
        transmit(attempts);
    }
}

std::optional<Error> Node::refusalOf(const Command& command) const {
    if ((access_ == Access::ReadOnly || ReadOnlyScope::active()) && !command.onlyReads()) {
        return Error(ErrorKind::ReadOnly, words::fleetReadOnly);
    }
    if (kind_ == Kind::Proxy && isAboutTheServer(command)) {
        return Error(
            ErrorKind::Denied,
            WORDING("proxyWithholds", "%1: this is a proxy, which does not pass on %2")(label_, command.name()),
            Cause::Proxy);
    }
    return std::nullopt;
}

bool Node::isProxy() {
    return (kind_ == Kind::Unknown ? askKind().value() : kind_.load()) == Kind::Proxy;
}

/// A proxy hangs up on INFO and still answers PING. A server that is going down does that once at most, so it is
/// tried twice.
Result<Node::Kind> Node::askKind() {
    const auto ask = [this](const Command& command) {
        Result<Reply> result = Reply();
        const Attempt question{{&command}, false, &result};
        transmit({&question, 1});
        return result;
    };
    for (int round = 0; round < 2; ++round) {
        const Result<Reply> info = ask({"INFO", "server"});
        if (info.ok()) {
            return kind_ = Kind::Server;
        }
        if (info.error().cause() != Cause::Closed || !ask({"PING"}).ok()) {
            return info.error();
        }
    }
    return kind_ = Kind::Proxy;
}

/// If it was a proxy that hung up, the reads that it can pass on are sent again without the others.
void Node::retryThroughProxy(std::vector<Attempt> attempts) {
    const auto aboutTheServer = [](const Attempt& sent) { return isAboutTheServer(*sent.item.command); };
    if (!noTouch_ && std::ranges::none_of(attempts, aboutTheServer)) {
        return;
    }
    if (const auto kind = askKind(); !kind.ok() || kind.value() != Kind::Proxy) {
        return;
    }
    std::erase_if(attempts, [&](const Attempt& sent) {
        if (aboutTheServer(sent)) {
            *sent.result = *refusalOf(*sent.item.command);
        }
        return sent.result->ok() || sent.result->error().kind() != ErrorKind::Unreachable;
    });
    transmit(attempts);
}

void Node::transmit(std::span<const Attempt> attempts) {
    if (attempts.empty()) {
        return;
    }
    Progress progress;
    const std::uint64_t generation = generation_;
    try {
        std::unique_ptr<Connection> connection = checkOut();
        sendAndReceive(*connection, attempts, progress);
        checkIn(std::move(connection), generation);
    } catch (const Error& error) {
        const auto [sent, answered] = progress;
        if (sent > 0) {
            // If the host vanished without a word, each pooled connection would lose a write of its own.
            dropConnections();
        }
        const Error harmless = sent == 0 ? error : error.at(label_);
        const Error unknown = harmless.leadingTo(
            ErrorKind::OutcomeUnknown,
            WORDING("outcomeUnknown", "%1; the write may or may not have been applied")(harmless.phrase()));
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
    try {
        if (noTouch_ && kind_ != Kind::Proxy) {
            connection->avoidTouching();
        }
        if (isClusterReplica_) {
            connection->readAsReplica();
        }
    } catch (const Error& error) {
        throw error.at(label_);
    }
    return connection;
}

void Node::dropConnections() {
    const std::lock_guard lock(mutex_);
    ++generation_;
    idle_.clear();
}

void Node::checkIn(std::unique_ptr<Connection> connection, std::uint64_t generation) {
    const std::lock_guard lock(mutex_);
    if (connection && generation == generation_ && idle_.size() < mostIdleConnections) {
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
