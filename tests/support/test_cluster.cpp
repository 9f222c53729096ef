#include "support/test_cluster.h"

#include "redis/hashing.h"
#include "redis/info.h"
#include "support/exercise.h"

namespace unread::test {

TestCluster::TestCluster(bool withReplicas, const TestCertificates* tls, QStringList arguments) {
    arguments += {"--cluster-enabled", "yes", "--repl-diskless-sync-delay", "0"};
    if (tls != nullptr) {
        arguments << tls->serverArguments() << "--tls-cluster"
                  << "yes";
    }
    for (std::size_t i = 0; i < primaries * (withReplicas ? 2 : 1); ++i) {
        auto server = std::make_unique<demo::LocalServer>(arguments);
        auto options = testSpec({(tls != nullptr ? "rediss://" : "") + server->address()}).config.servers;
        options.mode = redis::Mode::Single;
        options.tls = tls != nullptr ? tls->client() : redis::TlsOptions();
        members_.push_back({std::move(server), std::make_unique<redis::Client>(options)});
        members_[i].id = node(i).call({"CLUSTER", "MYID"}).text();
        node(i).call({"CLUSTER", "SET-CONFIG-EPOCH", std::to_string(i + 1)});
    }
    std::vector<redis::Command> claims(primaries, {"CLUSTER", "ADDSLOTS"});
    for (std::uint32_t slot = 0; slot < redis::clusterSlotCount; ++slot) {
        claims[firstOwnerOf(slot)].add(slot);
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (i < primaries) {
            node(i).call(claims[i]);
        }
        for (std::size_t other = 0; other < i; ++other) {
            node(i).call({"CLUSTER", "MEET", "127.0.0.1", std::to_string(server(other).port())});
        }
    }
    for (std::size_t i = primaries; i < members_.size(); ++i) {
        waitUntil("a replica knows its primary", [&] {
            return !node(i).call({"CLUSTER", "REPLICATE", members_[i - primaries].id}).isNil();
        });
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
        waitUntil("the cluster is up", [&] {
            const QByteArray nodes = QByteArray::fromStdString(node(i).call({"CLUSTER", "NODES"}).text());
            return redis::Info(node(i).call({"CLUSTER", "INFO"}).text()).text("cluster_state") == "ok" &&
                   nodes.count("slave") == (withReplicas ? 3 : 0) && !nodes.contains("slave -");
        });
    }
}

FleetSpec TestCluster::spec() const {
    FleetSpec spec = testSpec({members_.front().client->options().endpoints.front().url()});
    spec.config.servers.tls = members_.front().client->options().tls;
    spec.config.servers.retryFor = std::chrono::seconds(30);
    return spec;
}

std::size_t TestCluster::firstOwnerOf(std::uint32_t slot) {
    return slot * primaries / redis::clusterSlotCount;
}

void TestCluster::beginMove(std::uint32_t slot, std::size_t from, std::size_t to) {
    node(to).call({"CLUSTER", "SETSLOT", std::to_string(slot), "IMPORTING", members_[from].id});
    node(from).call({"CLUSTER", "SETSLOT", std::to_string(slot), "MIGRATING", members_[to].id});
}

bool TestCluster::moveKeys(std::uint32_t slot, std::size_t from, std::size_t to, int most) {
    const auto keys = node(from).call({"CLUSTER", "GETKEYSINSLOT", std::to_string(slot), std::to_string(most)}).texts();
    if (!keys.empty()) {
        redis::Command migrate{"MIGRATE", "127.0.0.1", std::to_string(server(to).port()), "", "0", "30000", "KEYS"};
        node(from).call(migrate.addAll(keys));
    }
    return !keys.empty();
}

void TestCluster::finishMove(std::uint32_t slot, std::size_t from, std::size_t to) {
    while (moveKeys(slot, from, to, 2)) {
    }
    for (const std::size_t index : {to, from}) {
        node(index).call({"CLUSTER", "SETSLOT", std::to_string(slot), "NODE", members_[to].id});
    }
}

void TestCluster::awaitAgreement() {
    waitUntil("the nodes agree", [this] {
        std::set<std::map<std::int64_t, std::int64_t>> views;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            std::map<std::int64_t, std::int64_t> portByFirstSlot;
            const redis::Reply slots = node(i).call({"CLUSTER", "SLOTS"});
            for (const redis::Reply& range : slots.array()) {
                portByFirstSlot[range.at(0).integer()] = range.at(2).at(1).integer();
            }
            views.insert(portByFirstSlot);
        }
        return views.size() == 1;
    });
}

void TestCluster::promoteReplicaOf(std::size_t primary) {
    node(primary + primaries).call({"CLUSTER", "FAILOVER", "TAKEOVER"});
}

} // namespace unread::test
