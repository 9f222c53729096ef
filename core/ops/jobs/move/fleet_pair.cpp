#include "ops/jobs/move/fleet_pair.h"

#include "ops/fleet/scan/scanner.h"
#include "redis/info.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Each node's run id, or nothing where it does not say.
std::vector<std::string> runIdsOf(const std::vector<redis::Node*>& nodes) {
    std::vector<std::string> ids(nodes.size());
    inParallel(nodes.size(), [&](std::size_t i) {
        const auto info = attempt([&] { return redis::Info(nodes[i]->call({"INFO", "server"}).text()); });
        ids[i] = info.ok() ? info.value().text("run_id").value_or("") : "";
    });
    return ids;
}

/// How many kinds of key have the same names in both.
std::size_t namesInCommon(const KeyLayout& first, const KeyLayout& second) {
    return static_cast<std::size_t>(std::ranges::count_if(allKeyKinds, [&](KeyKind kind) {
        return first.has(kind) && std::ranges::any_of(allKeyKinds, [&](KeyKind other) {
                   return second.has(other) && first.key(kind, "user", "type") == second.key(other, "user", "type");
               });
    }));
}

bool isSearched(const Config& config) {
    return config.servers.ringNaming == redis::RingNaming::Search && config.servers.endpoints.size() > 1;
}

void requireUsableTarget(const Config& from, const Config& to) {
    if (!to.atomic() || isSearched(to)) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("targetNeedsScripts", "the new fleet must be written by the scripts alone: no [counters], "
                                                  "no writers = \"external\" and no ring = \"search\""));
    }
    for (const std::string& type : from.settings.types) {
        if (!attempt([&] { to.settings.validateKnownType(type); }).ok()) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("targetLacksType", "the new fleet's types lack %1")(inQuotes(type)));
        }
    }
}

} // namespace

FleetPair::FleetPair(Fleet& old, Fleet& fresh) : from(old), to(fresh) {
    requireUsableTarget(from.config(), to.config());
    const std::vector<redis::Node*> oldNodes = allPrimaries(from);
    const std::vector<redis::Node*> newNodes = to.keyspace().client().primaries();
    const std::vector<std::string> oldIds = runIdsOf(oldNodes);
    const std::vector<std::string> newIds = runIdsOf(newNodes);
    std::vector<std::size_t> shares(newNodes.size(), 0);
    std::string example;
    for (std::size_t n = 0; n < newNodes.size(); ++n) {
        for (std::size_t o = 0; o < oldNodes.size(); ++o) {
            const redis::Endpoint& ours = newNodes[n]->endpoint();
            const redis::Endpoint& theirs = oldNodes[o]->endpoint();
            if (oldIds[o].empty() || newIds[n].empty() ? ours.address != theirs.address : oldIds[o] != newIds[n]) {
                continue;
            }
            oldNodeOf_[newNodes[n]] = oldNodes[o];
            if (ours.database == theirs.database) {
                shares[n] = o + 1;
                example = oldNodes[o]->address();
            }
        }
    }
    sharesServers_ = !example.empty();
    const std::size_t common = namesInCommon(from.keyspace().layout(), to.keyspace().layout());
    if (!sharesServers_ || common == 0) {
        return;
    }
    const auto shardsOf = [](Fleet& fleet) { return fleet.keyspace().client().routesOfShared(fleetRecordKey).size(); };
    if (layoutDistance(sharedSettingsOf(from.config()), shardsOf(from), sharedSettingsOf(to.config()), shardsOf(to)) ==
        0) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("sameFleetTwice",
                            "both fleets name and place lists alike, and share %1. To change cap or retention in "
                            "place, publish them; to replace one server, make the new one its replica")(example));
    }
    const bool rings = std::ranges::none_of(
        std::array{&from, &to}, [](Fleet* fleet) { return fleet->keyspace().client().mode() == redis::Mode::Cluster; });
    if (from.config().keys != to.config().keys || !from.config().atomic() || !rings ||
        from.config().servers.ringNaming == redis::RingNaming::Search) {
        throw Error(
            ErrorKind::Unsupported,
            WORDING(
                "keysOverlap",
                "both fleets are on %1, and some of their keys have the same names. Give the new fleet names of its "
                "own, or exactly those of an old fleet that the scripts write. Such a fleet can also migrate in place")(
                example));
    }
    shares_ = std::move(shares);
}

bool FleetPair::canWrite(Side side) const {
    const Config& config = (*this)[side].config();
    return config.atomic() && !isSearched(config) && !config.readOnly;
}

std::vector<redis::Node*> FleetPair::holdersOf(Side side, const ListId& list) const {
    Fleet& fleet = (*this)[side];
    if (isSearched(fleet.config())) {
        return allPrimaries(fleet);
    }
    std::vector<redis::Node*> nodes;
    for (const KeyKind kind : allKeyKinds) {
        if (fleet.keyspace().layout().has(kind) && (nodes.empty() || !fleet.config().atomic())) {
            const KeyAddress address = fleet.keyspace().locateByRule(kind, list);
            nodes.push_back(&address.client->node(address.route));
        }
    }
    return nodes;
}

bool FleetPair::belongsToNew(const ParsedKey& key, const redis::Node& node) const {
    if (shares_.empty()) {
        // A loose template such as "<user>:<type>" also matches the new fleet's names.
        return sharesServers_ &&
               to.keyspace().layout().parse(from.keyspace().layout().key(key.kind, key.user, key.type));
    }
    redis::Client& client = to.keyspace().client();
    const redis::Route route = client.route(key.user);
    return shares_.at(route.place) != 0 && oldNodeOf_.at(&client.node(route)) == &node;
}

std::string FleetPair::instanceName(const redis::Node& node) const {
    const auto old = oldNodeOf_.find(&node);
    return (old == oldNodeOf_.end() ? &node : old->second)->address();
}

} // namespace unread::ops
