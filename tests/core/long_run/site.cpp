#include "site.h"

#include "core/move/move_fixture.h"
#include "redis/info.h"

#include <csignal>

namespace unread::test {

Site::Site(redis::Mode mode, Scheme scheme) {
    std::vector<std::string> urls;
    if (mode == redis::Mode::Cluster) {
        TestCluster& cluster = cluster_.emplace(true);
        for (std::size_t i = 0; i < 2 * TestCluster::primaries; ++i) {
            (i < TestCluster::primaries ? primaries_ : replicas_).push_back({&cluster.server(i), &cluster.node(i)});
            urls.push_back(cluster.server(i).url());
        }
    } else if (mode == redis::Mode::Sentinel) {
        primaries_ = {addServer()};
        replicas_ = {addServer()};
        const std::uint16_t port = primaries_[0].server->port();
        replicas_[0].node->call({"REPLICAOF", "127.0.0.1", std::to_string(port)});
        waitForReplication(*primaries_[0].node, *replicas_[0].node);
        TestServer& sentinel =
            sentinel_.emplace(QStringList{"--sentinel"}, QString("sentinel monitor push 127.0.0.1 %1 1\n").arg(port));
        waitUntil("the sentinel knows the replica", [&] {
            return sentinel.call({"SENTINEL", "replicas", "push"}).array().size() == 1;
        });
        urls = {sentinel.url()};
    } else {
        primaries_ = {addServer(), addServer()};
        urls = {primaries_[0].server->url(), primaries_[1].server->url()};
    }
    spec_ = inScheme(testSpec(urls), scheme);
    spec_.config.servers.mode = mode;
    spec_.config.servers.retryFor = std::chrono::seconds(30);
    file_ = MoveFiles::fileOf(spec_, "fleet.toml");
}

Site::Member Site::addServer() {
    TestServer& server =
        *servers_.emplace_back(std::make_unique<TestServer>(QStringList{"--repl-diskless-sync-delay", "0"}));
    return {&server, &server.node()};
}

void Site::failOver(const std::function<void()>& whileCutOff) {
    const std::size_t shard = failedOver_++;
    const Member primary = primaries_.at(shard);
    const Member replica = replicas_.at(shard);
    waitForReplication(*primary.node, *replica.node);
    if (whileCutOff) {
        // With a password that the primary does not have, the replica cannot come back.
        replica.node->call({"CONFIG", "SET", "masterauth", "wrong"});
        primary.node->call({"CLIENT", "KILL", "TYPE", "replica"});
        whileCutOff();
    }
    primary.server->kill();
    // A sentinel would make a replica of any new server that got the dead one's port.
    if (!heldPorts_.emplace_back().bind(QHostAddress::LocalHost, primary.server->port(), QTcpSocket::ShareAddress)) {
        throw std::runtime_error("cannot hold the port of " + primary.server->address());
    }
    if (cluster_) {
        cluster_->promoteReplicaOf(shard);
    } else if (sentinel_) {
        waitUntil("the sentinel starts a failover", [&] {
            return !sentinel_->call({"SENTINEL", "failover", "push"}).isNil();
        });
    }
    waitUntil("the replica has taken over", [&] {
        return redis::Info(replica.node->call({"INFO", "replication"}).text()).text("role") == "master";
    });
    primaries_[shard] = replica;
}

void Site::whileFrozen(const std::function<void()>& work) {
    primaries_.front().server->signal(SIGSTOP);
    const auto thaw = qScopeGuard([this] { primaries_.front().server->signal(SIGCONT); });
    work();
}

void Site::limitMemory(double share, std::size_t anyNumber) {
    redis::Node& node = *primaries_[anyNumber % primaries_.size()].node;
    const auto used = redis::Info(node.call({"INFO", "memory"}).text()).number("used_memory").value_or(0);
    node.call({"CONFIG", "SET", "maxmemory", std::to_string(std::llround(static_cast<double>(used) * share))});
}

void Site::awaitEndOfLease() {
    for (const Member& primary : primaries_) {
        waitUntil("the lease has run out", [&] {
            // Only the node that has its slot answers.
            const auto held = attempt([&] { return primary.node->call({"EXISTS", leaseKey}).integer(); });
            return !held.ok() || held.value() == 0;
        });
    }
}

} // namespace unread::test
