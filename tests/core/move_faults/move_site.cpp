#include "move_site.h"

#include "core/move/move_fixture.h"
#include "redis/info.h"
#include "redis/ring.h"

#include <csignal>

namespace unread::test {
namespace {

std::string movingRequestFor(const BySide<FleetSpec>& specs) {
    const std::string old = specs.old.config.keys ? "own:" + specs.old.config.servers.endpoints.front().label()
                                                  : MoveFiles::fileOf(specs.old, "old.toml").toStdString();
    return "moving " + old + " " + MoveFiles::fileOf(specs.fresh, "new.toml").toStdString();
}

BySide<Scheme> anySchemes(const MoveScenario& scenario, std::mt19937& random) {
    using enum Scheme;
    // The last two carry only counts, one way or both. A message amid its two writes is then counted twice by a copy.
    const std::array<BySide<Scheme>, 5> pairs{
        {{Set, SetCounter}, {Packed, Packed}, {Bloom, Bloom}, {Set, Packed}, {Bloom, Packed}}};
    const BySide<Scheme> pair = pairs.at(random() % (scenario.fault == MoveFault::WriterPaused ? 3 : pairs.size()));
    switch (scenario.kind) {
    case MoveKind::OneShardMore:
        return {pair.fresh, pair.fresh};
    case MoveKind::OwnCode:
        return {Set, pair.fresh};
    case MoveKind::OtherServers:
        break;
    }
    return pair;
}

} // namespace

MoveSite::MoveSite(const MoveScenario& scenario, std::mt19937& random) : scenario_(scenario) {
    shards_ = scenario.kind == MoveKind::OtherServers   ? BySide<std::vector<std::size_t>>{{0, 1}, {2, 3}}
              : scenario.kind == MoveKind::OneShardMore ? BySide<std::vector<std::size_t>>{{0, 1}, {0, 1, 2}}
                                                        : BySide<std::vector<std::size_t>>{{0}, {1, 2}};
    const QStringList promptSync{"--repl-diskless-sync-delay", "0"};
    while (servers_.size() <= shards_.fresh.back()) {
        servers_.push_back(std::make_unique<TestServer>(promptSync));
    }
    failing_ = shards_[scenario.side].back();
    policy_ = std::array{"allkeys-lru", "volatile-lru", "allkeys-random"}.at(random() % 3);
    if (scenario.fault == MoveFault::LaggingReplica) {
        replica_.emplace().call({"REPLICAOF", "127.0.0.1", std::to_string(servers_[failing_]->port())});
        failover_.emplace(servers_[failing_]->port());
    }
    const BySide<Scheme> schemes = anySchemes(scenario, random);
    carriesIds_ = traitsOf(schemes.old).holder == traitsOf(schemes.fresh).holder || scenario.kind == MoveKind::OwnCode;
    BySide<FleetSpec> proxied;
    for (const Side side : bothSides) {
        const auto judge = [this, side](auto, auto) {
            return cut_[side] ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::Pass;
        };
        std::vector<std::string> urls;
        std::vector<std::string> proxyUrls;
        for (const std::size_t server : shards_[side]) {
            urls.push_back(server == failing_ && failover_ ? failover_->url() : servers_[server]->url());
            proxyUrls.push_back(proxies_.emplace_back(servers_[server]->port(), judge).url());
        }
        FleetSpec spec = inScheme(testSpec(urls), schemes[side]);
        spec.config.servers.ringNaming = redis::RingNaming::Crc32;
        spec.config.servers.timeout = std::chrono::seconds(scenario.fault == MoveFault::HungShard ? 1 : 10);
        specs_[side] = side == Side::Old && scenario.kind == MoveKind::OwnCode ? withOwnSets(spec) : spec;
        files_[side] = MoveFiles::fileOf(specs_[side], "fleet.toml");
        proxied[side] = specs_[side];
        proxied[side].config.servers.endpoints = testSpec(proxyUrls).config.servers.endpoints;
    }
    request_ = movingRequestFor(specs_);
    proxiedRequest_ = movingRequestFor(proxied);
}

bool MoveSite::isOnFailing(Side side, const std::string& user) const {
    return shards_[side].at(redis::Ring(specs_[side].config.servers).shardOf(user)) == failing_;
}

void MoveSite::fallBehind() {
    TestServer& server = *servers_[failing_];
    if (replica_) {
        waitForReplication(server.node(), replica_->node());
        // With a password that the primary does not have, the replica cannot come back.
        replica_->call({"CONFIG", "SET", "masterauth", "wrong"});
        server.call({"CLIENT", "KILL", "TYPE", "replica"});
    } else if (scenario_.fault == MoveFault::OlderFile) {
        server.call({"SAVE"});
    }
}

void MoveSite::evictSome() {
    TestServer& server = *servers_[failing_];
    const auto evicted = [&] { return redis::Info(server.call({"INFO", "stats"}).text()).number("evicted_keys"); };
    const std::int64_t wanted = redis::Info(server.call({"INFO", "keyspace"}).text()).expiringKeyCount(0) / 3;
    server.call({"CONFIG", "SET", "maxmemory-policy", policy_});
    for (std::int64_t limit = server.usedMemory(); evicted() < wanted && limit > 1000; limit -= 500) {
        server.call({"CONFIG", "SET", "maxmemory", std::to_string(limit)});
    }
    server.call({"CONFIG", "SET", "maxmemory", "0"});
}

void MoveSite::strike() {
    TestServer& server = *servers_[failing_];
    switch (scenario_.fault) {
    case MoveFault::RestartEmpty:
        server.restart();
        break;
    case MoveFault::OlderFile:
        server.restart(TestServer::From::SavedFile);
        break;
    case MoveFault::LaggingReplica:
        replica_->call({"REPLICAOF", "NO", "ONE"});
        failover_->pointAt(replica_->port());
        server.kill();
        break;
    case MoveFault::Flush:
        server.call({"FLUSHALL"});
        break;
    case MoveFault::Eviction:
        evictSome();
        break;
    case MoveFault::HungShard:
        server.signal(SIGSTOP);
        break;
    case MoveFault::LostRecord:
        for (const std::size_t shard : shards_[scenario_.side]) {
            servers_[shard]->call({"DEL", fleetRecordKey, moveKey, announcementsKey});
        }
        break;
    case MoveFault::WriterKilled:
    case MoveFault::WriterPaused:
    case MoveFault::WriterCutOff:
        break;
    }
}

void MoveSite::heal() {
    servers_[failing_]->signal(SIGCONT);
    cut_.old = cut_.fresh = false;
}

} // namespace unread::test
