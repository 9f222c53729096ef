#include "ops/fleet/status/status.h"

#include "ops/fleet/other_fleet.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/schemes/module_version.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

void noteFailure(InstanceStatus& status, const Error& error) {
    status.problem = error;
    status.timedOut = error.cause() == Cause::Timeout;
    status.state = error.kind() == ErrorKind::Auth   ? InstanceState::Refused
                   : error.cause() == Cause::Loading ? InstanceState::Loading
                                                     : InstanceState::Down;
}

void noteFigures(InstanceStatus& status, redis::Info info, int database) {
    status.usedBytes = info.usedBytes();
    status.maxBytes = info.maxBytes();
    status.keys = info.keyCount(database);
    status.expiringKeys = info.expiringKeyCount(database);
    status.clients = info.number("connected_clients");
    status.operationsPerSecond = info.number("instantaneous_ops_per_sec");
    status.evictedKeys = info.number("evicted_keys");
    if (const auto uptime = info.number("uptime_in_seconds")) {
        status.uptime = std::chrono::seconds(*uptime);
    }
    status.product = info.product();
    const auto version = info.moduleVersion(moduleName);
    status.module = !version                   ? ModuleState::Missing
                    : version == moduleVersion ? ModuleState::Loaded
                                               : ModuleState::OtherVersion;
    status.evictionPolicy = info.text("maxmemory_policy");
    status.state = info.number("loading") == 1 ? InstanceState::Loading : InstanceState::Up;
    status.info = std::make_shared<const redis::Info>(std::move(info));
}

/// INFO has the good replicas only while `min-replicas-to-write` is set, and not how many that asks for.
std::optional<Error> lackOfReplicas(redis::Node& node, const redis::Info& info) {
    const auto good = info.number("min_slaves_good_slaves");
    if (!good || info.text("role") != "master") {
        return std::nullopt;
    }
    const auto setting = attempt([&] {
        return node.call({"CONFIG", "GET", "min-replicas-to-write"}).field("min-replicas-to-write").value_or("");
    });
    const std::int64_t wanted = parseNumber<std::int64_t>(setting.ok() ? setting.value() : "").value_or(1);
    return *good < wanted ? std::optional(errorFromReply(node.address(), "NOREPLICAS ")) : std::nullopt;
}

/// From Redis 7.2 a connection can ask that its reads leave keys cold, if its user has that right.
bool scanWouldWarmKeys(redis::Node& node, const InstanceStatus& status) {
    const std::string policy = status.evictionPolicy.value_or("");
    return status.role == redis::Role::Primary && status.maxBytes &&
           (policy.ends_with("-lru") || policy.ends_with("-lfu")) &&
           !(status.info->isAtLeast(7, 2) && attempt([&] {
                                                 node.call({"CLIENT", "NO-TOUCH", "ON"});
                                             }).ok());
}

std::int64_t sumOverPrimaries(const FleetStatus& status, std::optional<std::int64_t> InstanceStatus::*figure) {
    std::int64_t sum = 0;
    for (const InstanceStatus& instance : status.instances) {
        sum += instance.role == redis::Role::Primary ? (instance.*figure).value_or(0) : 0;
    }
    return sum;
}

} // namespace

std::optional<double> InstanceStatus::usedRatio() const {
    if (!usedBytes || !maxBytes) {
        return std::nullopt;
    }
    return static_cast<double>(*usedBytes) / static_cast<double>(*maxBytes);
}

std::vector<InstanceStatus> FleetStatus::withOtherFleet() const {
    std::vector<InstanceStatus> all = instances;
    all.insert(all.end(), otherFleet.begin(), otherFleet.end());
    return all;
}

std::int64_t FleetStatus::usedBytes() const {
    return sumOverPrimaries(*this, &InstanceStatus::usedBytes);
}

std::int64_t FleetStatus::maxBytes() const {
    return sumOverPrimaries(*this, &InstanceStatus::maxBytes);
}

std::size_t FleetStatus::upCount() const {
    return static_cast<std::size_t>(std::ranges::count(instances, InstanceState::Up, &InstanceStatus::state));
}

const InstanceStatus* FleetStatus::fullest() const {
    const auto pressure = [](const InstanceStatus& instance) {
        return std::pair(instance.usedRatio(), instance.usedBytes);
    };
    const InstanceStatus* found = nullptr;
    for (const InstanceStatus& instance : instances) {
        if (instance.role == redis::Role::Primary && instance.usedBytes &&
            (found == nullptr || pressure(instance) > pressure(*found))) {
            found = &instance;
        }
    }
    return found;
}

std::vector<FleetMember> discoverMembers(Fleet& fleet, StoreKind store) {
    redis::Client& client = fleet.keyspace().client(store);
    std::vector<FleetMember> members;
    if (const auto topology = attempt([&] { return client.topology(); }); topology.ok()) {
        for (const redis::Instance& instance : topology.value()->instances) {
            members.push_back({instance, store});
        }
    } else {
        for (redis::Node* seed : client.seeds()) {
            members.push_back({{seed}, store, topology.error()});
        }
    }
    return members;
}

redis::Info readInfoWithCalls(redis::Node& node) {
    const auto replies = node.pipeline(std::array<redis::Command, 2>{{{"INFO"}, {"INFO", "commandstats"}}});
    return redis::Info(replies[0].value().text() + '\n' + (replies[1].ok() ? replies[1].value().bytes : ""));
}

Surroundings readSurroundings(Fleet& fleet) {
    const FleetFacts facts = readFleetFacts(fleet.keyspace());
    Surroundings found;
    // If every shard has lost the record, this machine's copy still says since when there was one.
    const std::optional<FleetRecord>& kept = fleet.resolution().lastRecord;
    for (const FleetRecord* record : {kept ? &*kept : nullptr, facts.record()}) {
        if (record != nullptr) {
            found.news = {record->since, std::max(found.news.acknowledged, record->acknowledged)};
        }
    }
    if (facts.heard() && !fleet.resolution().snapshots) {
        const bool retired = facts.record() != nullptr && facts.record()->retired;
        found.news.writers = std::make_shared<const WriterLook>(WriterLook{systemTime(), facts.writers(), retired});
    }
    const auto move = openMoveOf(fleet.config(), facts);
    const auto other = attempt([&] { return move ? otherFleetOf(fleet, *move) : nullptr; });
    if (!other.ok()) {
        found.news.otherFleetGap = other.error();
    } else if (const std::shared_ptr<Fleet>& owner = other.value(); owner && move) {
        for (const StoreKind store : owner->keyspace().stores()) {
            for (FleetMember& member : discoverMembers(*owner, store)) {
                if (!attempt([&] { return &fleet.instance(member.instance.node->address()); }).ok()) {
                    member.otherFleet = otherSide(move->ours);
                    member.owner = owner;
                    found.otherFleet.push_back(std::move(member));
                }
            }
        }
    }
    return found;
}

InstanceStatus unheardStatus(const FleetMember& member) {
    const redis::Instance& instance = member.instance;
    const redis::Address& address = instance.node->endpoint().address;
    return {.address = instance.node->address(),
            .host = address.isUnixSocket() ? "localhost" : address.host,
            .store = member.store,
            .role = instance.role,
            .primary = instance.primary != nullptr ? instance.primary->address() : "",
            .time = systemTime(),
            .otherFleet = member.otherFleet};
}

InstanceStatus readInstanceStatus(const FleetMember& member) {
    InstanceStatus status = unheardStatus(member);
    redis::Node& node = *member.instance.node;
    // INFO goes first, so that the PING's time leaves out connecting.
    const auto info = attempt([&] { return readInfoWithCalls(node); });
    const auto answered = [](const auto& result) {
        return result.ok() || result.error().kind() == ErrorKind::Denied ||
               result.error().cause() == Cause::WritesRefused;
    };
    if (!answered(info)) {
        noteFailure(status, info.error());
        return status;
    }
    const auto sent = SteadyClock::now();
    const auto pong = attempt([&] { return node.call({"PING"}); });
    if (!answered(pong)) {
        noteFailure(status, pong.error());
        return status;
    }
    if (member.discoveryFailure && (!info.ok() || info.value().mode() != "standalone")) {
        // It answers, but as a sentinel or a cluster node it could not say where the data is.
        noteFailure(status, *member.discoveryFailure);
        return status;
    }
    status.latency = std::chrono::ceil<std::chrono::microseconds>(SteadyClock::now() - sent);
    status.state = InstanceState::Up;
    if (info.ok()) {
        noteFigures(status, info.value(), node.endpoint().database);
        status.scanWarmsKeys = scanWouldWarmKeys(node, status);
        status.flushes = info.value().flushCount();
    } else {
        status.problem = info.error();
    }
    // A server that cannot save says so to a PING too.
    const auto refusal = !pong.ok() && pong.error().cause() == Cause::WritesRefused ? std::optional(pong.error())
                         : status.info                                              ? lackOfReplicas(node, *status.info)
                                                                                    : std::nullopt;
    if (refusal && status.state == InstanceState::Up) {
        status.state = InstanceState::WritesRefused;
        status.problem = refusal;
    }
    return status;
}

FleetStatus readFleetStatus(Fleet& fleet) {
    const std::vector<StoreKind> stores = fleet.keyspace().stores();
    std::vector<std::vector<InstanceStatus>> byStore(stores.size());
    inParallel(stores.size(), [&](std::size_t store) {
        const auto members = discoverMembers(fleet, stores[store]);
        byStore[store].resize(members.size());
        inParallel(members.size(), [&](std::size_t i) { byStore[store][i] = readInstanceStatus(members[i]); });
    });
    FleetStatus status;
    for (auto& instances : byStore) {
        std::move(instances.begin(), instances.end(), std::back_inserter(status.instances));
    }
    return status;
}

FleetStatus readFullStatus(Fleet& fleet) {
    auto own = std::async(std::launch::async, [&] { return readFleetStatus(fleet); });
    const Surroundings around = readSurroundings(fleet);
    std::vector<InstanceStatus> others(around.otherFleet.size());
    inParallel(others.size(), [&](std::size_t i) { others[i] = readInstanceStatus(around.otherFleet[i]); });
    return {own.get().instances, std::move(others), around.news};
}

std::optional<Phrase> scanWarning(const FleetStatus& status) {
    const auto warmed = std::ranges::count_if(status.instances, &InstanceStatus::scanWarmsKeys);
    if (warmed == 0) {
        return std::nullopt;
    }
    return PLURAL(
        "scanWarmsKeys",
        "On %n instance with an LRU or LFU policy, a scan makes every list look recently used, so eviction will pick "
        "its victims blindly for a while. Avoiding that takes Redis 7.2 and the right to CLIENT NO-TOUCH.",
        "On %n instances with an LRU or LFU policy, a scan makes every list look recently used, so eviction will pick "
        "its victims blindly for a while. Avoiding that takes Redis 7.2 and the right to CLIENT NO-TOUCH.")(warmed);
}

} // namespace unread::ops
