#include "clients.h"
#include "core/deployments/test_sentinel.h"
#include "core/deployments/twemproxy.h"
#include "fleetfile/fleet_file.h"
#include "ops/operations/publish.h"
#include "redis/hashing.h"
#include "support/fault_proxy.h"
#include "support/test_cluster.h"

#include <future>

using namespace unread;
using namespace unread::test;

/// The Python and Java clients on each kind of fleet, held against the C++ library.
class ClientDeploymentsTest : public QObject {
    Q_OBJECT

    Clients clients_;

    /// The client writes for many users, singly and in a batch, and the library must find each list as its own.
    static void verifyAgrees(ClientDriver& client, const FleetSpec& spec, const std::string& userPrefix = "用户{") {
        Store store(spec.config, systemTime, Announce::No);
        const std::string id = std::string("\"订单\\\n\x1f😀\0", 15);
        const auto word = [](const std::string& name) {
            return QByteArray::fromStdString(name).toPercentEncoding().toStdString();
        };
        std::string batch = "many";
        std::string expected;
        for (int i = 0; i < 120; ++i) {
            batch += " " + word(userPrefix + std::to_string(i * i * i)) + " trade " + word(id) + " 0";
            expected += i == 0 ? "new 1" : ", new 1";
        }
        VERIFY_ANSWER(client, batch, expected);
        for (int i = 0; i < 120; ++i) {
            const std::string user = userPrefix + std::to_string(i * i * i);
            QVERIFY2(!store.record(user, "trade", id).isNew, user.c_str());
            if (i % 10 == 0) {
                store.record(user, "item", "a");
                VERIFY_ANSWER(client, "record " + word(user) + " item b", "new 2");
                VERIFY_ANSWER(client, "counts " + word(user), "item=2 trade=1");
                VERIFY_ANSWER(client, "read " + word(user), "3");
            }
            QCOMPARE(store.markRead(user), i % 10 == 0 ? 0 : 1);
        }
    }

    void verifyAllAgree(const FleetSpec& spec, const std::string& userPrefix = "用户{") {
        for (const ClientKind kind : otherLanguages) {
            qInfo("%s", std::string(clientKindNames(kind)).c_str());
            QCOMPARE(clients_[kind].open(spec), "ok");
            verifyAgrees(clients_[kind], spec, userPrefix);
        }
        clients_.closeAll();
    }

    void verifyAllFail(const FleetSpec& spec, const std::string& kindAndWords) {
        for (const ClientKind kind : otherLanguages) {
            const std::string answer = clients_[kind].open(spec);
            QVERIFY2(QString::fromStdString(answer).contains(QRegularExpression(kindAndWords.c_str())),
                     (std::string(clientKindNames(kind)) + ": " + answer).c_str());
        }
    }

    static void takePasswordFrom(const char* variable, const char* password, SecretSlot slot, FleetSpec& spec) {
        spec.secrets[slot] = {SecretSource::Kind::Environment, variable};
        spec.credentials(slot).password = password;
    }

private Q_SLOTS:
    void initTestCase() {
        qputenv("TEST_ACL", "PASSWORD");
        qputenv("TEST_DATA", "data-pw");
        qputenv("TEST_SENTINEL", "sentinel-pw");
    }

    void cleanup() { clients_.closeAll(); }

    void everyRing() {
        TestFleet servers(3);
        for (const std::string_view name : redis::ringNamingNames.words) {
            FleetSpec spec = servers.spec;
            redis::ServerOptions& options = spec.config.servers;
            options.ringNaming = redis::ringNamingNames.parse(name);
            if (name == "search") {
                verifyAllFail(spec, "^Unsupported .*search");
                continue;
            }
            verifyAllAgree(spec, name == "modulo" ? "9000000000000000000000" : "用户{");
            if (name != "modulo" && name != "crc32") {
                options.shardNames = {"one", "t,w%o", "三"};
                options.shardWeights = {1, 3, 7};
                verifyAllAgree(spec);
            }
        }
    }

    void templatesAndEncodings() {
        TestFleet servers(2);
        Config& config = servers.spec.config;
        config.keys = KeyTemplates{{{KeyKind::Set, "un%read,<type>/<user>"}, {KeyKind::Counter, "n <user>:<type>"}},
                                   Writers::Scripts};
        config.settings.scheme = Scheme::SetCounter;
        config.keys->ids = Encoding::Json;
        verifyAllAgree(servers.spec);
        config.keys->ids = config.keys->names = Encoding::Jdk;
        verifyAllAgree(servers.spec, "😀");
        config.settings.types = {};
        verifyAllAgree(servers.spec);
        // A counter's or a pin's name also fits the set's template.
        config.keys = KeyTemplates{{{KeyKind::Set, "u:{<user>}:<type>"},
                                    {KeyKind::Counter, "u:{<user>}:<type>:n"},
                                    {KeyKind::Pin, "u:{<user>}:pin"}},
                                   Writers::Scripts};
        servers.serverOf("v0").call({"SET", "u:{v0}:pin", "set-counter"});
        verifyAllAgree(servers.spec, "v");
    }

    void aReplicaAmongTheShardsIsRefused() {
        TestFleet servers(3, {"--repl-diskless-sync-delay", "0"});
        servers.server(1).call({"REPLICAOF", "127.0.0.1", std::to_string(servers.server(0).port())});
        waitForReplication(servers.server(0).node(), servers.server(1).node());
        verifyAllFail(servers.spec, "^Unsupported .*replica");
    }

    void findsOutThatAnAddressIsASentinel() {
        const Watched watched("");
        FleetSpec spec = watched.spec();
        spec.config.servers.sentinelCredentials = {};
        takePasswordFrom("TEST_DATA", "data-pw", SecretSlot::Servers, spec);
        verifyAllAgree(spec);
    }

    void aClusterOverTls() {
        const TestCertificates certificates;
        const TestCluster cluster(false, &certificates);
        FleetSpec spec = cluster.spec();
        spec.config.settings.types = {};
        verifyAllAgree(spec);
        spec.config.keys = KeyTemplates{{{KeyKind::Set, "unread:<user>:<type>"}}, Writers::Scripts};
        verifyAllFail(spec, "^Unsupported .*in every template");
        spec.config.servers.tls.caFile = certificates.file("stranger.pem");
        verifyAllFail(spec, "^Auth ");
    }

    void aCertificateForAnotherHostIsRefused() {
        const TestCertificates certificates;
        const demo::LocalServer server(certificates.serverArguments() +
                                       QStringList{"--bind", "127.0.0.2", "127.0.0.1"});
        FleetSpec spec = testSpec({"rediss://" + server.address()});
        spec.config.servers.tls = certificates.client();
        verifyAllAgree(spec);
        spec.config.servers.endpoints[0].address.host = "127.0.0.2";
        verifyAllFail(spec, "^Auth ");
    }

    void aSlotThatMovesAndAPrimaryThatDies() {
        TestCluster cluster(true);
        FleetSpec spec = cluster.spec();
        spec.config.servers.retryFor = std::chrono::seconds(60);
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(clients_[kind].open(spec), "ok");
        }
        auto next = [&, count = 0]() mutable {
            for (const ClientKind kind : otherLanguages) {
                ++count;
                VERIFY_ANSWER(clients_[kind], "record u trade " + idOf(count), "new " + std::to_string(count));
            }
        };
        next();
        const std::uint32_t slot = redis::clusterSlot("u");
        const std::size_t from = TestCluster::firstOwnerOf(slot);
        const std::size_t to = (from + 1) % TestCluster::primaries;
        cluster.beginMove(slot, from, to);
        cluster.moveKeys(slot, from, to, 1);
        auto rest = std::async(std::launch::async, [&] {
            std::this_thread::sleep_for(Millis(300));
            cluster.finishMove(slot, from, to);
        });
        next();
        rest.get();
        cluster.awaitAgreement();
        waitForReplication(cluster.node(to), cluster.node(to + TestCluster::primaries));
        cluster.server(to).kill();
        cluster.promoteReplicaOf(to);
        QTest::qSleep(1100);
        next();
    }

    void sentinelsAndTheirFailover() {
        Watched watched;
        FleetSpec spec = watched.spec("/2");
        takePasswordFrom("TEST_DATA", "data-pw", SecretSlot::Servers, spec);
        takePasswordFrom("TEST_SENTINEL", "sentinel-pw", SecretSlot::ServerSentinels, spec);
        verifyAllAgree(spec);
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(clients_[kind].open(spec), "ok");
        }
        VERIFY_ANSWER(clients_[ClientKind::Python], "record u trade first", "new 1");
        waitForReplication(watched.primary.node(), watched.replica.node());
        watched.primary.kill();
        watched.failOver();
        QTest::qSleep(1100);
        int count = 1;
        for (const ClientKind kind : otherLanguages) {
            ++count;
            VERIFY_ANSWER(clients_[kind], "record u trade " + idOf(count), "new " + std::to_string(count));
        }
    }

    void aPlannedFailoverLosesOnlyItsFirstMoments() {
        Watched watched("");
        FleetSpec spec = watched.spec();
        spec.config.servers.sentinelCredentials = {};
        spec.config.settings.scheme = Scheme::Set;
        takePasswordFrom("TEST_DATA", "data-pw", SecretSlot::Servers, spec);
        ops::Fleet fleet(spec);
        ops::publishFleet(fleet);
        std::vector<std::unique_ptr<ClientDriver>> writers;
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(writers.emplace_back(ClientDriver::start(kind))->open(spec), "ok");
            VERIFY_ANSWER(*writers.emplace_back(ClientDriver::start(kind)),
                          "over sentinel " + watched.sentinel->address(), "ok");
        }
        // This service has a connection of its own in use all through the failover.
        ClientDriver& busy = *writers.emplace_back(ClientDriver::start(ClientKind::Jedis));
        VERIFY_ANSWER(busy, "over sentinel " + watched.sentinel->address(), "ok");
        VERIFY_ANSWER(busy, "borrow", "ok");
        for (const auto& writer : writers) {
            VERIFY_CONTAINS(writer->ask("record before trade a"), " 1");
        }
        watched.failOver();
        waitUntil("the sentinel has switched", [&] {
            return holdsText(watched.sentinel->call({"INFO", "sentinel"}).text(), watched.replica.address());
        });
        QTest::qSleep(500);
        VERIFY_ANSWER(busy, "return", "ok");
        for (std::size_t i = 0; i < writers.size(); ++i) {
            writers[i]->ask("record after trade " + std::to_string(i));
        }
        QCOMPARE(watched.replica.integer({"SCARD", "ur:{after}:s:trade"}), std::ssize(writers));
    }

    void threadsRideOutAMovedSlot_data() { Clients::addRows(); }
    void threadsRideOutAMovedSlot() {
        ClientDriver& client = clients_.current();
        TestCluster cluster(false);
        FleetSpec spec = cluster.spec();
        spec.config.settings.scheme = Scheme::Set;
        ops::Fleet fleet(spec);
        ops::publishFleet(fleet);
        VERIFY_ANSWER(client, "over cluster " + spec.config.servers.endpoints[0].label(), "ok");
        for (int user = 0; user < 10; user += 3) {
            const std::uint32_t slot = redis::clusterSlot("crowd" + std::to_string(user));
            const std::size_t from = TestCluster::firstOwnerOf(slot);
            cluster.beginMove(slot, from, (from + 1) % TestCluster::primaries);
            cluster.finishMove(slot, from, (from + 1) % TestCluster::primaries);
            cluster.awaitAgreement();
        }
        VERIFY_ANSWER(client, "crowd 500", "500");
        client.ask("close");
    }

    void theDocumentedUserIsEnoughInACluster() {
        TestCluster cluster(false);
        FleetSpec spec = cluster.spec();
        spec.config.settings.types = {};
        ops::Fleet fleet(spec);
        ops::publishFleet(fleet);
        for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
            addDocumentedUsers(cluster.node(i));
        }
        spec.config.servers.credentials.user = "unread-operate";
        takePasswordFrom("TEST_ACL", "PASSWORD", SecretSlot::Servers, spec);
        verifyAllAgree(spec);
        for (const ClientKind kind : otherLanguages) {
            VERIFY_ANSWER(clients_[kind],
                          "over cluster unread-operate:PASSWORD@" + spec.config.servers.endpoints[0].label(), "ok");
            verifyAgrees(clients_[kind], spec);
        }
        clients_.closeAll();
    }

    void aClientWithNoTimeToRetryStillFollowsAClusterFailover() {
        TestCluster cluster(true);
        FleetSpec spec = cluster.spec();
        spec.config.servers.timeout = std::chrono::seconds(2);
        spec.config.servers.retryFor = Millis(0);
        const std::size_t shard = TestCluster::firstOwnerOf(redis::clusterSlot("ur:{v}"));
        // Not the shard of the default scheme, whose reading could notice the failover.
        QVERIFY(shard != TestCluster::firstOwnerOf(redis::clusterSlot("ur:default")));
        Store(cluster.spec().config).record("v", "trade", "a");
        for (const ClientKind kind : otherLanguages) {
            waitUntil("it is open", [&] { return clients_[kind].open(spec) == "ok"; });
            waitUntil("it is connected", [&] { return clients_[kind].ask("count v trade") == "1"; });
        }
        waitForReplication(cluster.node(shard), cluster.node(shard + TestCluster::primaries));
        cluster.server(shard).kill();
        cluster.promoteReplicaOf(shard);
        for (const ClientKind kind : otherLanguages) {
            waitUntil(std::string(clientKindNames(kind)) + " has followed",
                      [&] { return clients_[kind].ask("count v trade") == "1"; });
        }
    }

    void theDocumentedUsers() {
        TestFleet servers;
        addDocumentedUsers(servers.server().node());
        servers.server().call({"ACL", "SETUSER", "default", "off"});
        FleetSpec spec = servers.spec;
        spec.config.settings.types = {};
        verifyAllFail(spec, "^Auth ");
        servers.server().call({"ACL", "SETUSER", "trusted", "on", "nopass", "~*", "+@all"});
        spec.config.servers.credentials.user = "trusted";
        verifyAllAgree(spec);
        spec.config.servers.credentials.user = "unread-operate";
        takePasswordFrom("TEST_ACL", "PASSWORD", SecretSlot::Servers, spec);
        verifyAllAgree(spec);
        spec.config.servers.credentials.user = "unread-watch";
        verifyAllFail(spec, "^Denied ");
        takePasswordFrom("TEST_DATA", "data-pw", SecretSlot::Servers, spec);
        verifyAllFail(spec, "^Auth (?!.*data-pw)");
    }

    void aProxyMustKeepAUsersKeysTogether() {
        SKIP_WITHOUT_TWEMPROXY();
        const TestFleet servers(3);
        for (const bool tagged : {true, false}) {
            const Twemproxy proxy(servers.spec.config.servers, tagged ? "  hash_tag: \"{}\"\n" : "");
            // twemproxy hangs up on the greetings that the libraries start with. Other proxies refuse them.
            const FaultProxy front(redis::parseUrl(proxy.url()).address.port, [](std::string_view name, auto) {
                return name == "CLIENT" || name == "HELLO" ? FaultProxy::Verdict::Refuse : FaultProxy::Verdict::Pass;
            });
            FleetSpec spec = testSpec({front.url()});
            spec.config.servers.mode = redis::Mode::Single;
            if (tagged) {
                verifyAllAgree(spec);
            } else {
                verifyAllFail(spec, "^Unsupported .*hash_tag");
            }
        }
    }

    void theServicesOwnConnections_data() { Clients::addRows(); }
    void theServicesOwnConnections() {
        ClientDriver& client = clients_.current();
        TestFleet servers(2);
        servers.spec.config.servers.ringNaming = redis::RingNaming::Crc32;
        const std::string first = " " + servers.server(0).address();
        const std::string second = " " + servers.server(1).address();
        VERIFY_CONTAINS(client.ask("over client" + first + second), "run unreadctl publish");
        ops::publishFleet(*servers.open());
        VERIFY_CONTAINS(client.ask("over client" + first), "connection 1 of 1 is to shard 1 of 2");
        VERIFY_CONTAINS(client.ask("over client" + second + first), "connection 1 of 2 is to shard 2 of 2");
        for (const std::string mode : {"client", "connection"}) {
            VERIFY_ANSWER(client, "over " + mode + first + second, "ok");
            verifyAgrees(client, servers.spec);
        }
        VERIFY_ANSWER(client, "crowd 200", "200");

        const TestCluster cluster(false);
        ops::Fleet fleet(cluster.spec());
        ops::publishFleet(fleet);
        VERIFY_ANSWER(client, "over cluster " + cluster.spec().config.servers.endpoints[0].label(), "ok");
        verifyAgrees(client, cluster.spec());
        client.ask("close");
    }
};

UNREAD_SUITE(ClientDeploymentsTest)
#include "client_deployments_test.moc"
