#pragma once

#include "redis/router.h"
#include "redis/workers.h"

namespace unread::redis {

/// Where a command goes.
struct Route {
    Place place = 0;
    Node* fixed = nullptr; ///< Overrides the place, for a key that lies where the ring does not look.

    bool operator==(const Route&) const = default;
};

struct Request {
    Route route;
    Command command;
};

/// Runs commands on one group of servers, in any mode. Thread-safe. Constructing it sends nothing.
class Client {
public:
    explicit Client(ServerOptions options, Access access = Access::ReadWrite);

    [[nodiscard]] const ServerOptions& options() const { return options_; }
    /// This and all below throw if the mode is not configured and no server has answered yet.
    Mode mode();

    /// The route of a key that belongs to the user `owner`.
    Route route(std::string_view key, std::string_view owner);
    Route route(std::string_view key) { return route(key, key); }
    /// Whether the sharding rule says where that key belongs. If not, route() gives the first shard.
    bool places(std::string_view key, std::string_view owner) { return router().places(key, owner); }
    /// The route of a key that a scan met on `node`: there, unless the servers move keys themselves.
    Route routeAsFound(std::string_view key, std::string_view owner, Node& node);
    /// The routes of a key of the fleet as a whole: a copy on every shard of a ring, otherwise the one key.
    std::vector<Route> routesOfShared(std::string_view key);
    /// The node that serves a route now.
    Node& node(const Route& route);

    /// How many shards or slots the keys are spread over.
    std::size_t placeCount() { return router().topology()->owners.size(); }
    std::shared_ptr<const Topology> topology(Millis maxAge = Millis(1000));
    /// The nodes that hold the data, each once.
    std::vector<Node*> primaries(Millis maxAge = Millis(1000));
    /// The configured addresses, for showing why none of them answers.
    std::vector<Node*> seeds();

    /// Throws for an error reply too.
    Reply call(const Route& route, Command command);
    /// Pipelines the requests, to all their servers at once, keeping their order on each. For up to `retryFor`, it
    /// follows redirects, replaces closed connections, and waits for a failover or a moving slot. Only what certainly
    /// changed nothing is sent again.
    std::vector<Result<Reply>> run(std::span<const Request> requests, std::optional<Millis> retryFor = {});

    /// From now on, reads do not warm keys on servers that have CLIENT NO-TOUCH.
    void avoidTouching() { nodes_.avoidTouching(); }
    /// From now on, each primary that has a replica in step with it is read through that. For a read-only client.
    void readFromReplicas();

private:
    Router& router();

    ServerOptions options_;
    NodeDirectory nodes_;
    std::mutex mutex_;
    std::unique_ptr<Router> router_;
    std::atomic<Router*> ready_ = nullptr;
    std::optional<Error> lastFailure_;
    SteadyClock::time_point failedAt_;
    Workers workers_;
};

} // namespace unread::redis
