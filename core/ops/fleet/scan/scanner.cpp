#include "ops/fleet/scan/scanner.h"

#include "ops/fleet/scan/node_scan.h"
#include "ops/fleet/scan/topology_changes.h"
#include "ops/support/async.h"
#include "redis/info.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr Millis pauseBeforeRetry{200};

std::vector<redis::Node*> onlyNamed(std::vector<redis::Node*> nodes, std::span<const std::string> instances) {
    std::erase_if(nodes, [&](const redis::Node* node) {
        return !instances.empty() && std::find(instances.begin(), instances.end(), node->address()) == instances.end();
    });
    return nodes;
}

/// The scan of one store.
class StoreScan {
public:
    StoreScan(Keyspace& keyspace, StoreKind store, const ScanOptions& options, const PageVisitor& visit)
        : keyspace_(keyspace), client_(keyspace.client(store)), store_(store), options_(options), visit_(visit) {}

    std::vector<Error> run() {
        client_.avoidTouching();
        auto before = attempt([&] { return client_.topology(); });
        if (!before.ok()) {
            return {before.error()};
        }
        std::vector<redis::Node*> due = onlyNamed(client_.primaries(), options_.instances);
        const bool keysMove = client_.mode() == redis::Mode::Cluster || client_.mode() == redis::Mode::Sentinel;
        std::optional<Error> unsettled;
        while (!due.empty()) {
            scanAll(due);
            if (!keysMove || options_.stop.stop_requested()) {
                break;
            }
            const auto scanned = client_.topology(Millis(0));
            TopologyChanges changes = awaitSettledTopology(*before.value(), due);
            unsettled = changes.unsettled ? changes.unsettled : unsettled;
            if (failures_.empty()) {
                covered_.merge(changes.moves);
            }
            due = onlyNamed(changes.receivers, options_.instances);
            if (due.size() < changes.receivers.size()) {
                unsettled = Error(ErrorKind::Unreachable,
                                  WORDING("movedOutOfSelection",
                                          "during the scan, lists moved to an instance that was not selected"));
            }
            before = scanned;
        }
        std::vector<Error> errors;
        for (const auto& [node, error] : failures_) {
            // Counters behind a proxy are still read by name, for each list that has ids.
            if (error.cause() != Cause::Proxy) {
                errors.push_back(error);
            } else if (store_ == StoreKind::Main) {
                errors.emplace_back(
                    error.kind(),
                    WORDING("listServersBehindProxy",
                            "%1; list the servers behind it in urls, with ring = \"ketama\" for twemproxy")(
                        error.phrase()),
                    error.cause());
            }
        }
        if (unsettled) {
            errors.push_back(*unsettled);
        }
        return errors;
    }

private:
    void scanAll(std::span<redis::Node* const> nodes) {
        std::vector<std::optional<Error>> failures(nodes.size());
        inParallel(nodes.size(), [&](std::size_t i) {
            failures[i] = scanNode(keyspace_, store_, *nodes[i], options_, visit_, assumedAlone_);
        });
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            failures_.erase(nodes[i]);
            if (const auto& failure = failures[i]) {
                failures_.emplace(nodes[i], *failure);
            }
        }
    }

    /// The nodes to scan next. While patience lasts, those that failed are among them, until others replace them.
    TopologyChanges awaitSettledTopology(const redis::Topology& before, std::span<redis::Node* const> scanned) {
        for (;;) {
            TopologyChanges changes = findTopologyChanges(client_, before, scanned, covered_);
            const auto primaries = client_.primaries();
            std::erase_if(failures_, [&](const auto& failure) {
                return std::ranges::find(primaries, failure.first) == primaries.end();
            });
            const auto passing = [](const auto& failure) { return failure.second.kind() == ErrorKind::Unreachable; };
            if (!changes.unsettled && std::ranges::none_of(failures_, passing)) {
                return changes;
            }
            troubleSince_ = troubleSince_.value_or(SteadyClock::now());
            if (SteadyClock::now() > *troubleSince_ + options_.patience || options_.stop.stop_requested()) {
                std::erase_if(changes.receivers, [&](redis::Node* node) { return failures_.contains(node); });
                covered_.merge(changes.moves);
                return changes;
            }
            sleepUnlessStopped(pauseBeforeRetry, options_.stop);
            if (!changes.unsettled) {
                for (const auto& [node, error] : failures_) {
                    if (std::ranges::find(changes.receivers, node) == changes.receivers.end()) {
                        changes.receivers.push_back(node);
                    }
                }
                return changes;
            }
        }
    }

    Keyspace& keyspace_;
    redis::Client& client_;
    StoreKind store_;
    const ScanOptions& options_;
    const PageVisitor& visit_;
    std::map<redis::Node*, Error> failures_;
    std::set<Move> covered_;
    AssumedAlone assumedAlone_;
    std::optional<SteadyClock::time_point> troubleSince_;
};

std::int64_t keysOn(redis::Node& node) {
    const auto size = attempt([&] { return node.call({"DBSIZE"}).integer(); });
    if (!size.ok() && size.error().kind() == ErrorKind::Denied) {
        return redis::Info(node.call({"INFO", "keyspace"}).text()).keyCount(node.endpoint().database);
    }
    return size.value();
}

} // namespace

std::vector<Error> scanFleet(Fleet& fleet, const ScanOptions& options, const PageVisitor& visit) {
    const std::vector<StoreKind> stores = fleet.keyspace().stores();
    std::vector<std::vector<Error>> byStore(stores.size());
    inParallel(stores.size(),
               [&](std::size_t i) { byStore[i] = StoreScan(fleet.keyspace(), stores[i], options, visit).run(); });
    std::vector<Error> errors;
    for (const auto& some : byStore) {
        errors.insert(errors.end(), some.begin(), some.end());
    }
    return errors;
}

std::vector<redis::Node*> allPrimaries(Fleet& fleet) {
    std::vector<redis::Node*> nodes;
    for (const StoreKind store : fleet.keyspace().stores()) {
        if (const auto found = attempt([&] { return fleet.keyspace().client(store).primaries(); }); found.ok()) {
            nodes.insert(nodes.end(), found.value().begin(), found.value().end());
        }
    }
    return nodes;
}

std::map<const redis::Node*, std::int64_t> countKeys(Fleet& fleet, std::span<const std::string> instances) {
    const std::vector<redis::Node*> nodes = onlyNamed(allPrimaries(fleet), instances);
    std::vector<Result<std::int64_t>> sizes(nodes.size(), std::int64_t{0});
    inParallel(nodes.size(), [&](std::size_t i) { sizes[i] = attempt([&] { return keysOn(*nodes[i]); }); });
    std::map<const redis::Node*, std::int64_t> counts;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (sizes[i].ok()) {
            counts.emplace(nodes[i], sizes[i].value());
        }
    }
    return counts;
}

} // namespace unread::ops
