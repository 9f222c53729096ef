#pragma once

#include "redis/connection.h"

#include <atomic>
#include <map>
#include <span>

namespace unread::redis {

/// One server and its pool of connections. Thread-safe.
class Node {
public:
    struct Item {
        const Command* command = nullptr;
        bool asking = false; ///< Send ASKING first, for a slot that the node is importing.
    };

    Node(Endpoint endpoint, Dialer& dialer, Access access, const std::atomic<bool>& noTouch);

    [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }
    /// The name of the instance in all output.
    [[nodiscard]] const std::string& address() const { return label_; }

    /// Runs one command here, and throws for an error reply too.
    Reply call(const Command& command);
    /// Pipelines the commands here. Error replies become errors. If the server closes the connection and the commands
    /// only read, they are sent once more.
    std::vector<Result<Reply>> pipeline(std::span<const Command> commands);

    /// Pipelines the items. Error replies stay replies, so that the caller can follow redirects.
    /// Answers NOSCRIPT, and connects afresh after READONLY. A write whose reply is lost is never sent again: it gives
    /// OutcomeUnknown.
    std::vector<Result<Reply>> exchange(std::span<const Item> items);

    /// Turns an error reply into an error that names this node.
    [[nodiscard]] Result<Reply> translated(Result<Reply> result) const;

    /// Whether this is a proxy such as twemproxy, which passes on commands with a key and hangs up on the others.
    /// The first call asks. Throws if it does not answer.
    bool isProxy();
    /// Whether it has refused a command for having keys in several slots.
    [[nodiscard]] bool checksSlots() const { return checksSlots_; }

    /// The shortest wait for a reply in about the last minute, which is the network's part of any call. It sends PINGs
    /// if it has no such figure, and gives zero if they fail.
    SteadyClock::duration roundTrip();

    /// From now on `replica` answers in this node's place, except about the cluster's slots. For a read-only client.
    void readThrough(Node& replica, Mode mode);
    /// Null unless a replica answers in its place.
    [[nodiscard]] const Node* standIn() const { return standIn_; }

private:
    struct Attempt {
        Item item;
        bool withSource = false;
        Result<Reply>* result = nullptr;
    };

    enum class Kind : std::uint8_t { Unknown, Server, Proxy };

    /// How far a transmission has come.
    struct Progress {
        std::size_t sent = 0;
        std::size_t answered = 0;
    };

    std::vector<Result<Reply>> exchangeHere(std::span<const Item> items);
    void deliver(std::vector<Attempt> attempts);
    void transmit(std::span<const Attempt> attempts);
    void sendAndReceive(Connection& connection, std::span<const Attempt> attempts, Progress& progress);
    void noteRoundTrip(SteadyClock::duration wait);
    void retryThroughProxy(std::vector<Attempt> attempts);
    Result<Kind> askKind();
    [[nodiscard]] std::optional<Error> refusalOf(const Command& command) const;
    std::unique_ptr<Connection> checkOut();
    void checkIn(std::unique_ptr<Connection> connection, std::uint64_t generation);
    /// Closes the idle connections now, and the others once their calls have ended.
    void dropConnections();

    Endpoint endpoint_;
    std::string label_;
    Dialer& dialer_;
    Access access_;
    const std::atomic<bool>& noTouch_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::atomic<std::uint64_t> generation_ = 0;
    std::atomic<Kind> kind_ = Kind::Unknown;
    std::atomic<bool> checksSlots_ = false;
    std::atomic<SteadyClock::duration> shortestWait_ = SteadyClock::duration::max();
    std::atomic<SteadyClock::time_point> waitsSince_ = SteadyClock::now();
    std::atomic<Node*> standIn_ = nullptr;
    std::atomic<bool> isClusterReplica_ = false;
};

/// Every node that a client has met. None is ever removed, so a `Node&` lasts as long as its client.
class NodeDirectory {
public:
    NodeDirectory(const ServerOptions& options, Access access) : options_(options), access_(access), dialer_(options) {}

    /// The node of a data server. Credentials that the endpoint lacks come from the options.
    Node& dataNode(Endpoint endpoint);
    /// Likewise, with the sentinels' own credentials.
    Node& sentinelNode(Endpoint endpoint);

    [[nodiscard]] const ServerOptions& options() const { return options_; }
    void avoidTouching() { noTouch_ = true; }

private:
    Node& find(std::map<std::string, Node>& nodes, Endpoint endpoint, const Credentials& fallback);

    const ServerOptions& options_;
    Access access_;
    Dialer dialer_;
    std::atomic<bool> noTouch_ = false;
    std::mutex mutex_;
    std::map<std::string, Node> dataNodes_;
    std::map<std::string, Node> sentinelNodes_;
};

} // namespace unread::redis
