#include "redis/client.h"

#include "redis/pipeline_slicer.h"
#include "redis/read_only_scope.h"
#include "words/common.h"

#include <algorithm>
#include <thread>

namespace unread::redis {
namespace {

bool movesKeys(Mode mode) {
    return mode == Mode::Cluster || mode == Mode::Sentinel;
}

Error unservedSlot(Place place) {
    return {ErrorKind::Unreachable, words::slotUnserved(place)};
}

/// One batch on its way through redirects and retries.
class Dispatch {
public:
    Dispatch(Router& router, Workers& workers, std::span<const Request> requests)
        : router_(router), workers_(workers), requests_(requests), results_(requests.size(), Reply()) {
        pending_.reserve(requests.size());
        for (std::size_t i = 0; i < requests.size(); ++i) {
            pending_.push_back({i});
        }
    }

    std::vector<Result<Reply>> run(Millis retryFor) {
        return movesKeys(router_.mode()) ? followKeys(retryFor) : sendToFixedServers(retryFor);
    }

private:
    std::vector<Result<Reply>> followKeys(Millis retryFor) {
        const Deadline deadline = SteadyClock::now() + retryFor;
        constexpr int freeHops = 2;
        Millis pause{2};
        for (int round = 0;; ++round) {
            send(round == 0 ? *router_.topology() : *router_.topology(Millis(20)));
            if (pending_.empty() || (round >= freeHops && SteadyClock::now() + pause > deadline) ||
                (!redirectedOnly_ && SteadyClock::now() > deadline)) {
                return std::move(results_);
            }
            if (round >= freeHops || !redirectedOnly_) {
                std::this_thread::sleep_for(pause);
                pause = std::min(pause * 2, Millis(100));
            }
        }
    }

    /// What a closed connection left undone goes over a new one, and then another only if that brought replies.
    std::vector<Result<Reply>> sendToFixedServers(Millis retryFor) {
        const auto topology = router_.topology();
        send(*topology);
        const Deadline deadline = SteadyClock::now() + retryFor;
        answered_ = true;
        while (!pending_.empty() && std::exchange(answered_, false) && SteadyClock::now() < deadline) {
            send(*topology);
        }
        return std::move(results_);
    }

    struct Pending {
        std::size_t index = 0;
        Node* redirect = nullptr;
        bool asking = false;
    };

    struct Group {
        Node* node = nullptr;
        std::vector<std::size_t> indexes{};
        std::vector<Node::Item> items{};
        std::vector<Result<Reply>> results{};
    };

    void send(const Topology& topology) {
        std::vector<Group> groups;
        redirectedOnly_ = true;
        for (const Pending& pending : std::exchange(pending_, {})) {
            const Request& request = requests_[pending.index];
            Node* node = pending.redirect != nullptr ? pending.redirect : request.route.fixed;
            node = node != nullptr ? node : topology.owners.at(request.route.place);
            if (node == nullptr) {
                results_[pending.index] = unservedSlot(request.route.place);
                retryLater(pending.index);
                continue;
            }
            auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& g) { return g.node == node; });
            Group& target = group != groups.end() ? *group : groups.emplace_back(Group{node});
            target.indexes.push_back(pending.index);
            target.items.push_back({&request.command, pending.asking});
        }
        workers_.run(groups.size(),
                     [&, slicer = PipelineSlicer::current(), readOnly = ReadOnlyScope::active()](std::size_t i) {
                         const ReadOnlyScope access(readOnly);
                         const PipelineSlicer::Scope scope(slicer);
                         groups[i].results = groups[i].node->exchange(groups[i].items);
                     });
        for (Group& group : groups) {
            for (std::size_t i = 0; i < group.indexes.size(); ++i) {
                settle(group.indexes[i], *group.node, std::move(group.results[i]));
            }
        }
        std::sort(pending_.begin(), pending_.end(),
                  [](const Pending& a, const Pending& b) { return a.index < b.index; });
    }

    void settle(std::size_t index, const Node& node, Result<Reply> result) {
        answered_ = answered_ || result.ok();
        if (result.ok() && result.value().isFailure() && followRedirect(index, node, result.value().bytes)) {
            return;
        }
        results_[index] = node.translated(std::move(result));
        if (!results_[index].ok() && results_[index].error().kind() == ErrorKind::Unreachable &&
            (movesKeys(router_.mode()) || results_[index].error().cause() == Cause::Closed)) {
            retryLater(index);
        }
    }

    bool followRedirect(std::size_t index, const Node& node, std::string_view reply) {
        const bool asking = reply.starts_with("ASK ");
        if (!asking && !reply.starts_with("MOVED ")) {
            return false;
        }
        if (router_.mode() != Mode::Cluster) {
            results_[index] =
                Error(ErrorKind::InvalidInput,
                      WORDING("isClusterNode",
                              "%1: this is a cluster node; set mode = \"cluster\", or leave mode out")(node.address()));
            return true;
        }
        results_[index] = Error(ErrorKind::Unreachable, words::at(node.address(), words::slotMigrating));
        pending_.push_back({index, router_.redirected(node, reply.substr(reply.rfind(' ') + 1)), asking});
        return true;
    }

    void retryLater(std::size_t index) {
        pending_.push_back({index});
        redirectedOnly_ = false;
    }

    Router& router_;
    Workers& workers_;
    std::span<const Request> requests_;
    std::vector<Result<Reply>> results_;
    std::vector<Pending> pending_;
    bool redirectedOnly_ = true;
    bool answered_ = false;
};

} // namespace

Client::Client(ServerOptions options, Access access) : options_(std::move(options)), nodes_(options_, access) {
    options_.validate();
}

Router& Client::router() {
    if (Router* ready = ready_) {
        return *ready;
    }
    const auto asked = SteadyClock::now();
    const std::lock_guard lock(mutex_);
    if (!router_) {
        // Threads that queued behind a failed detection share its error instead of each timing out in turn.
        if (lastFailure_ && failedAt_ > asked) {
            throw Error(*lastFailure_);
        }
        try {
            router_ = makeRouter(nodes_);
        } catch (const Error& error) {
            lastFailure_ = error;
            failedAt_ = SteadyClock::now();
            throw;
        }
        ready_ = router_.get();
    }
    return *router_;
}

Mode Client::mode() {
    return router().mode();
}

Route Client::route(std::string_view key, std::string_view owner) {
    return {router().place(key, owner)};
}

Route Client::routeAsFound(std::string_view key, std::string_view owner, Node& node) {
    Route found = route(key, owner);
    if (mode() == Mode::Sharded && (options_.endpoints[found.place].label() != node.address() || !places(key, owner))) {
        found.fixed = &node;
    }
    return found;
}

std::vector<Route> Client::routesOfShared(std::string_view key) {
    if (mode() != Mode::Sharded) {
        return {route(key)};
    }
    std::vector<Route> routes;
    for (Place shard = 0; shard < options_.endpoints.size(); ++shard) {
        routes.push_back({shard});
    }
    return routes;
}

Node& Client::node(const Route& route) {
    Node* node = route.fixed != nullptr ? route.fixed : router().topology()->owners.at(route.place);
    if (node == nullptr) {
        throw unservedSlot(route.place);
    }
    return *node;
}

std::shared_ptr<const Topology> Client::topology(Millis maxAge) {
    return router().topology(maxAge);
}

std::vector<Node*> Client::primaries(Millis maxAge) {
    const auto current = topology(maxAge);
    std::vector<Node*> nodes;
    for (const Instance& instance : current->instances) {
        if (std::find(current->owners.begin(), current->owners.end(), instance.node) != current->owners.end()) {
            nodes.push_back(instance.node);
        }
    }
    return nodes;
}

std::vector<Node*> Client::seeds() {
    std::vector<Node*> nodes;
    const bool sentinels = options_.mode == Mode::Sentinel || !options_.masterName.empty();
    for (const auto& endpoint : options_.endpoints) {
        nodes.push_back(sentinels ? &nodes_.sentinelNode(endpoint) : &nodes_.dataNode(endpoint));
    }
    return nodes;
}

Reply Client::call(const Route& route, Command command) {
    const Request request{route, std::move(command)};
    return std::move(run({&request, 1}).front()).value();
}

std::vector<Result<Reply>> Client::run(std::span<const Request> requests, std::optional<Millis> retryFor) {
    if (requests.empty()) {
        return {};
    }
    try {
        return Dispatch(router(), workers_, requests).run(retryFor.value_or(options_.retryFor));
    } catch (const Error& error) {
        // Only finding the servers can throw, and that comes before the first send.
        return {requests.size(), error};
    }
}

} // namespace unread::redis
