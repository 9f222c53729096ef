#include "redis/ring.h"
#include "support/cli_fleet.h"
#include "support/exercise.h"
#include "twemproxy.h"

using namespace unread;
using namespace unread::test;

/// Addresses that are not the plain servers that they seem to be.
class AddressesTest : public QObject {
    Q_OBJECT

    static std::vector<Message> fortyMessages() {
        std::vector<Message> messages;
        for (int user = 0; user < 20; ++user) {
            messages.insert(messages.end(),
                            {{std::to_string(user), "trade", "1"}, {std::to_string(user), "item", "1"}});
        }
        return messages;
    }

    static void verifyAllForty(Store& store) {
        for (const auto& result : store.record(fortyMessages())) {
            QCOMPARE(result.value().count, 1);
        }
        for (const Message& message : fortyMessages()) {
            QCOMPARE(store.count(message.user, message.type), 1);
        }
        QCOMPARE(store.markRead("3"), 2);
    }

private Q_SLOTS:
    void ketamaPlacesKeysAsTwemproxyDoes() {
        SKIP_WITHOUT_TWEMPROXY();
        TestFleet servers(3);
        redis::ServerOptions rule = servers.spec.config.servers;
        rule.ringNaming = redis::RingNaming::Ketama;
        for (const bool named : {false, true}) {
            rule.shardNames = named ? std::vector<std::string>{"one", "two", "three"} : rule.shardNames;
            rule.shardWeights = named ? std::vector{1, 5, 3} : rule.shardWeights;
            servers.flush();
            Twemproxy proxy(rule);
            const redis::Ring ring(rule);
            for (int number = 0; number < 1500; ++number) {
                const std::string key = std::to_string(number * 7919) + (number % 2 == 0 ? ":unread" : ":未读");
                proxy.call({"SET", key, "1"});
                QCOMPARE(servers.server(ring.shardOf(key)).integer({"EXISTS", key}), 1);
            }
        }
    }

    void aProxyThatScattersAUserIsRefused() {
        SKIP_WITHOUT_TWEMPROXY();
        TestFleet servers(3);
        const Twemproxy proxy(servers.spec.config.servers);
        for (const auto mode : {std::optional<redis::Mode>(), std::optional(redis::Mode::Single)}) {
            Config config = testSpec({proxy.url()}).config;
            config.servers.mode = mode;
            Store store(config);
            for (const auto& result : store.record(fortyMessages())) {
                VERIFY_FAILS(result.value(), Unsupported, "hash_tag");
            }
        }
        for (const char* command : {"record ann trade 1", "census", "migrate --to packed --user ann --apply"}) {
            const CliResult result = runOn({"--url", QString::fromStdString(proxy.url())}, command);
            VERIFY_EXIT(result, 1);
            VERIFY_CONTAINS(result.err, "ring = \"ketama\"");
        }
        QVERIFY(servers.server(0).dump().empty() && servers.server(1).dump().empty() &&
                servers.server(2).dump().empty());
    }

    void aProxyWithHashTagsServesAServiceAndKetamaItsOperators() {
        SKIP_WITHOUT_TWEMPROXY();
        TestFleet servers(3);
        const Twemproxy proxy(servers.spec.config.servers, "  hash_tag: \"{}\"\n");
        Config config = testSpec({proxy.url()}).config;
        config.settings.scheme = Scheme::Packed;
        Store store(config);
        verifyAllForty(store);
        const QStringList behind = fileOf(servers, "ring = 'ketama'");
        QCOMPARE(runOn(behind, "record 7 trade 2").json()["count"], 2);
        QCOMPARE(store.count("7", "trade"), 2);
        servers.spec.config.servers.ringNaming = redis::RingNaming::Ketama;
        Store direct(servers.spec.config, systemTime, Announce::No);
        for (int i = 0; i < 20; ++i) {
            const std::string user = "bob%40x.com{" + std::to_string(i);
            store.record(user, "trade", "a");
            QCOMPARE(direct.count(user, "trade"), 1);
        }
        QCOMPARE(runOn(behind, "doctor").json()["findings"], QJsonArray());
    }

    void aCounterStoreWorksBehindTwemproxy() {
        SKIP_WITHOUT_TWEMPROXY();
        TestFleet servers;
        TestFleet counters(2);
        Twemproxy proxy(counters.spec.config.servers);
        servers.spec.config.counters = testSpec({proxy.url()}).config.servers;
        servers.spec.config.settings.scheme = Scheme::SetCounter;
        const QStringList fleet{"--json", "--fleet", servers.file()};
        Operator console(servers.spec);
        verifyAllForty(console.store());
        QCOMPARE(proxy.call({"GET", "ur:{7}:c:trade"}).text(), "1");

        VERIFY_EXIT(runOn(fleet, "status"), 0);
        const CliResult census = runOn(fleet, "census");
        VERIFY_EXIT(census, 0);
        QCOMPARE(census.json()["list_count"], 38);
        QCOMPARE(census.json()["counters_scanned"], false);
        VERIFY_EXIT(runOn(fleet, "doctor"), 0);
        QCOMPARE(runOn(fleet, "record 7 trade 2").json()["count"], 2);
        const ops::JobReport cleared = console.run(clearing());
        VERIFY_DONE(cleared);
        QCOMPARE(firstList(fleet, "7")["count"], 2);
        QCOMPARE(console.run(undoing(cleared)).totals.changed, 38);
        QCOMPARE(runOn(fleet, "read 7").json()["changed"], 2);
    }

    void aServerThatChecksSlotsGetsOneUserACall() {
        // A cluster of one, addressed as a single server, answers as such a proxy does.
        TestServer server({"--cluster-enabled", "yes"});
        redis::Command slots{"CLUSTER", "ADDSLOTS"};
        for (std::int64_t slot = 0; slot < 16384; ++slot) {
            slots.add(slot);
        }
        server.call(slots);
        waitUntil("the cluster is up", [&] {
            return holdsText(server.call({"CLUSTER", "INFO"}).text(), "cluster_state:ok");
        });
        FleetSpec spec = testSpec({server.url()});
        spec.config.servers.mode = redis::Mode::Single;
        spec.config.settings.scheme = Scheme::Set;
        Store store(spec.config);
        verifyAllForty(store);
        Operator console(spec);
        const ops::JobReport migrated = console.run(migrating(Scheme::Packed));
        VERIFY_DONE(migrated);
        QCOMPARE(migrated.totals.changed, 38);
    }

    void aReplicaAmongTheUrlsIsLeftOut() {
        TestFleet servers(2);
        servers.server(0).call({"CONFIG", "SET", "repl-diskless-sync-delay", "0"});
        servers.server(1).call({"REPLICAOF", "127.0.0.1", std::to_string(servers.server(0).port())});
        for (const std::vector<std::size_t>& order : {std::vector<std::size_t>{0, 1}, {1, 0}}) {
            for (const std::size_t shard : order) {
                const CliResult result = runOn(urlsOf(servers, order),
                                               "record " + QString::fromStdString(servers.userOn(shard)) + " trade 1");
                VERIFY_EXIT(result, 0);
                VERIFY_CONTAINS(result.err, servers.server(1).address() + " is a replica");
            }
            waitForReplication(servers.server(0).node(), servers.server(1).node());
            QCOMPARE(runOn(urlsOf(servers, order), "census").json()["list_count"], 2);
        }
        QCOMPARE(withServerSettings(servers.spec).config.servers.endpoints.size(), 1);
        VERIFY_CONTAINS(runOn(fileOf(servers, "shard_names = ['a', 'b']"), "record x trade 1").err, "is a replica of");
    }

    void oneServerUnderTwoNamesIsRefused() {
        TestFleet servers;
        const CliResult result = runOn(urlsOf(servers) + urlsOf(servers, {}, "localhost").mid(1), "record ann trade 1");
        VERIFY_EXIT(result, 1);
        VERIFY_CONTAINS(result.err, "is the same server as");
    }
};

UNREAD_SUITE(AddressesTest)
#include "addresses_test.moc"
