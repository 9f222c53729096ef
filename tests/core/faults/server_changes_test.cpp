#include "ops/health/alerts/alert_board.h"
#include "ops/support/async.h"
#include "support/cli_fleet.h"
#include "support/fault_proxy.h"
#include "support/suite.h"
#include "support/test_cluster.h"
#include "unread/schemes/scripts.h"

#include <QDir>

#include <unistd.h>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Servers that change their role or their mind while a client is connected.
class ServerChangesTest : public QObject {
    Q_OBJECT

    static void verifyRefusesWrites(TestFleet& servers, const std::string& word) {
        const CliResult status = runOn(urlsOf(servers), "status");
        VERIFY_EXIT(status, 1);
        QCOMPARE(status.json()["instances"][0]["state"], "writes-refused");
        QCOMPARE_GT(status.json()["instances"][0]["used_bytes"].toInteger(), 0);
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "writes-refused"), word);
        QCOMPARE(findingsOf(urlsOf(servers), "instance-down"), "");
        ops::AlertBoard board(servers.spec.config);
        const auto events =
            board.observe(ops::readFleetStatus(*servers.open()).instances.at(0), {}, {.raiseAfter = 0s});
        QCOMPARE(events.size(), 1U);
        QCOMPARE(events[0].alert, ops::AlertKind::WritesRefused);
    }

private Q_SLOTS:
    void aFailoverBehindOneAddressLosesNoWrite() {
        TestServer demoted;
        TestServer promoted;
        FaultProxy address(demoted.port());
        Store store(testSpec({address.url()}).config, systemTime, Announce::No);
        fill(store, "before", "trade", 1);
        demoted.call({"REPLICAOF", "127.0.0.1", std::to_string(promoted.port())});
        address.pointAt(promoted.port());
        fill(store, "after", "trade", 85);
        QCOMPARE(Store(testSpec({promoted.url()}).config).count("after", "trade"), 85);
    }

    void aServerThatCannotSaveIsUpAndRefusingWrites() {
        TestFleet servers;
        servers.server().call({"CONFIG", "SET", "save", "3600 1"});
        QVERIFY(QDir(servers.server().folder()).mkpath("dump.rdb/in-the-way"));
        servers.server().call({"BGSAVE"});
        QTRY_VERIFY(!attempt([&] { return servers.server().call({"PING"}); }).ok());
        verifyRefusesWrites(servers, "MISCONF");
    }

    void soIsOneWithTooFewReplicas() {
        TestFleet servers(1, {"--min-replicas-to-write", "1"});
        verifyRefusesWrites(servers, "NOREPLICAS");
        servers.server().call({"CONFIG", "SET", "min-replicas-to-write", "0"});
        VERIFY_EXIT(runOn(urlsOf(servers), "status"), 0);
    }

    void protectedModeIsKnownInValkeysWords() {
        for (const char* words :
             {"DENIED Redis is running in protected mode because", "DENIED Running in protected mode because"}) {
            QCOMPARE(errorFromReply("", words).kind(), ErrorKind::Auth);
        }
    }

    void aDeadReplicaStaysInAClusterThatAnnouncesHostNames_data() {
        QTest::addColumn<QString>("endpoints");
        // Host names came with Redis 7.
        if (!redis::Info(TestServer().call({"INFO"}).text()).isAtLeast(7, 0)) {
            QTest::newRow("no host names") << "";
            return;
        }
        QTest::newRow("ip") << "ip";
        QTest::newRow("hostname") << "hostname";
    }

    void aDeadReplicaStaysInAClusterThatAnnouncesHostNames() {
        QFETCH(QString, endpoints);
        TestCluster cluster(true);
        for (std::size_t i = 0; i < 6; ++i) {
            cluster.node(i).call({"CONFIG", "SET", "cluster-node-timeout", "1000"});
            if (!endpoints.isEmpty()) {
                cluster.node(i).call({"CONFIG", "SET", "cluster-announce-hostname", "localhost",
                                      "cluster-preferred-endpoint-type", endpoints.toStdString()});
            }
        }
        const auto listing = [&] {
            return QByteArray::fromStdString(cluster.node(0).call({"CLUSTER", "NODES"}).text());
        };
        QTRY_COMPARE_WITH_TIMEOUT(listing().count(",localhost"), endpoints.isEmpty() ? 0 : 6, 30'000);
        cluster.server(4).kill();
        QTRY_VERIFY_WITH_TIMEOUT(listing().contains("slave,fail "), 30'000);
        ops::Fleet fleet(cluster.spec());
        const auto instances = ops::readFleetStatus(fleet).instances;
        QCOMPARE(instances.size(), 6U);
        const auto dead = std::ranges::find(instances, ops::InstanceState::Down, &ops::InstanceStatus::state);
        QVERIFY(dead != instances.end());
        QCOMPARE(dead->address,
                 (endpoints == "hostname" ? "localhost:" : "127.0.0.1:") + std::to_string(cluster.server(4).port()));
    }

    void onlyTheFirstReadOfAllTypesWaitsForAScan() {
        TestServer server;
        std::atomic<bool> holdScans = false;
        std::atomic<bool> scanning = false;
        const FaultProxy proxy(server.port(), [&](auto, std::string_view command) {
            if (holdsText(command, scripts().scanTypes.sha())) {
                scanning = holdScans.load();
                holdScans.wait(true);
            }
            return FaultProxy::Verdict::Pass;
        });
        Config config = testSpec({proxy.url()}).config;
        config.settings.types.clear();
        Store store(config);
        store.markRead("u");
        server.call({"SADD", "ur:{u}:s:late", "1"});
        holdScans = true;
        QVERIFY(QTest::qWaitFor([&] { return scanning.load(); }, 30'000));
        const std::int64_t whileHeld = store.markRead("u");
        holdScans = false;
        holdScans.notify_all();
        QCOMPARE(whileHeld, 0);
        std::int64_t read = 0;
        const auto readAll = [&] { return read += store.markRead("u"); };
        QTRY_COMPARE(readAll(), 1);
    }

    void batchesOverShardsKeepTheirThreads() {
        redis::Workers workers;
        std::mutex mutex;
        std::set<pid_t> threads;
        for (int batch = 0; batch < 200; ++batch) {
            workers.run(4, [&](std::size_t) {
                const std::lock_guard lock(mutex);
                threads.insert(gettid());
            });
        }
        QCOMPARE_LE(threads.size(), 4U);
        VERIFY_FAILS(workers.run(4,
                                 [](std::size_t i) {
                                     if (i == 2) {
                                         throw Error(ErrorKind::Server, "third");
                                     }
                                 }),
                     Server, "third");
    }

    void anyExceptionInTheBackgroundBecomesAnError() {
        ops::LatestTask task(this);
        std::optional<ErrorKind> kind;
        task.start([](const std::stop_token&) { return std::vector<int>().at(1); },
                   [&](const Result<int>& result) { kind = result.error().kind(); });
        QTRY_COMPARE(kind, ErrorKind::Internal);
    }
};

UNREAD_SUITE(ServerChangesTest)
#include "server_changes_test.moc"
