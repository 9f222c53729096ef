#include "ops/fleet/status/instance_details.h"
#include "ops/fleet/status/status.h"
#include "ops/lists/census/census.h"
#include "support/exercise.h"
#include "support/source_files.h"
#include "support/test_cluster.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"

using namespace unread;
using namespace unread::test;

class LockedDownTest : public QObject {
    Q_OBJECT

    static FleetSpec as(const std::string& user, FleetSpec spec) {
        spec.config.servers.credentials = {user, "PASSWORD"};
        if (spec.config.counters) {
            spec.config.counters->credentials = spec.config.servers.credentials;
        }
        return spec;
    }

    static void fillEveryScheme(const TestFleet& servers) {
        for (const Scheme scheme : allSchemes) {
            fill(servers.open(scheme)->store(), std::string(schemeNames(scheme)), "trade", 40);
        }
    }

    static void verifyCanWatch(Operator& console) {
        QVERIFY(ops::readFleetStatus(console.fleet).instances.front().usedBytes);
        const auto census = ops::takeCensus(console.fleet);
        QVERIFY(census->complete() && census->bytesMeasured && census->byScheme.size() == allSchemes.size());
        ListReader reader(console.fleet.keyspace());
        QCOMPARE(reader.readUser("packed").lists.at(0).count, 40);
        QCOMPARE(reader.readUser("timed").lists.at(0).count, 40);
        QCOMPARE(reader.members({"set", "trade"}).members.size(), 40U);
        QVERIFY(reader.filter({"bloom", "trade"}));
        QVERIFY(!SchemeChoices(console.fleet.keyspace()).defaultScheme().stored);
        QCOMPARE(console.preview(clearing()).totals.changed, std::ssize(allSchemes));
    }

private Q_SLOTS:
    void theDocumentedWatcherSeesAllAndChangesNothing() {
        TestFleet servers;
        addDocumentedUsers(servers.server().node());
        fillEveryScheme(servers);
        servers.server().call({"LPUSH", "ur:{odd}:s:trade", "x"});
        const auto before = servers.server().dump();
        Operator console(as("unread-watch", servers.spec));
        VERIFY_CONTAINS(console.list("odd").problem.value().what(), "holds a list");
        verifyCanWatch(console);
        VERIFY_FAILS(console.store().markRead("set"), Denied, "NOPERM");
        VERIFY_FAILS(console.run(clearing()), Denied, "NOPERM");
        QVERIFY(servers.server().dump() == before);
    }

    void theDocumentedOperatorCanDoEverything() {
        TestFleet servers(2);
        TestServer counters;
        for (TestServer* server : {&servers.server(0), &servers.server(1), &counters}) {
            addDocumentedUsers(server->node());
        }
        exerciseFleet(as("unread-operate", servers.spec), 2);
        FleetSpec twoStores = servers.spec;
        twoStores.config.counters = testSpec({counters.url() + "/1"}).config.servers;
        exerciseFleet(as("unread-operate", twoStores), 3);

        fill(servers.open(Scheme::Set)->store(), "u", "trade", 200);
        servers.serverOf("u").makeFull();
        QCOMPARE(Operator(as("unread-operate", servers.spec)).run({.kind = ops::JobKind::Cleanup}).totals.changed, 1);
    }

    void theDocumentedOperatorWorksOnACluster() {
        TestCluster cluster(false);
        for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
            addDocumentedUsers(cluster.node(i));
        }
        exerciseFleet(as("unread-operate", cluster.spec()), 3);
    }

    void onlyTheFiguresThatNeedADeniedCommandGo_data() {
        QTest::addColumn<bool>("renamed");
        QTest::newRow("by ACL") << false;
        QTest::newRow("renamed, as hosted services do") << true;
    }

    void onlyTheFiguresThatNeedADeniedCommandGo() {
        QFETCH(bool, renamed);
        const auto denying = [renamed](const QStringList& commands) {
            QString config = renamed ? "" : "user default on nopass ~* +@all";
            for (const QString& command : commands) {
                config += renamed ? "rename-command " + command + " \"\"\n" : " -" + command;
            }
            return config;
        };
        const QStringList optional{"config", "memory", "slowlog", "client"};
        const TestServer withInfo({}, denying(optional));
        exerciseFleet(testSpec({withInfo.url()}), 1);

        const TestServer server({}, denying(optional + QStringList{"info"}));
        Operator console(testSpec({server.url()}));
        fill(console.store(), "u", "trade", 5);
        const ops::InstanceStatus status = ops::readFleetStatus(console.fleet).instances.front();
        QVERIFY(status.latency && !status.usedBytes && status.problem.value().kind() == ErrorKind::Denied);
        const ListInfo list = console.list("u");
        QVERIFY(list.count == 5 && list.fingerprints == 5 && list.ttl && !list.bytes && list.estimatedBytes > 0);
        QVERIFY(!ops::takeCensus(console.fleet)->bytesMeasured);
        redis::Node& node = console.fleet.instance(server.address());
        VERIFY_FAILS(ops::readSlowLog(node), Denied, server.address());
        VERIFY_FAILS(ops::readServerSettings(node), Denied, server.address());
        // Without INFO a job can still free memory, but not add any.
        const ops::JobReport cleared = console.run(clearing());
        VERIFY_DONE(cleared);
        VERIFY_FAILS(console.run(undoing(cleared)), OutOfMemory, "denies INFO");
    }

    void aReadOnlyFleetRefusesEveryWrite() {
        TestFleet servers;
        fillEveryScheme(servers);
        const auto before = servers.server().dump();
        servers.spec.config.readOnly = true;
        Operator console(servers.spec);
        verifyCanWatch(console);
        QCOMPARE(console.store().count("bloom", "trade"), 40);
        Keyspace& keyspace = console.fleet.keyspace();
        VERIFY_FAILS(console.store().record("u", "trade", "a"), ReadOnly, "read-only");
        VERIFY_FAILS(console.store().markRead("set"), ReadOnly, "read-only");
        VERIFY_FAILS(ListEditor(keyspace).apply({"set", "trade"}, {Action::Clear}), ReadOnly, "read-only");
        VERIFY_FAILS(SchemeChoices(keyspace).unpin("u"), ReadOnly, "read-only");
        VERIFY_FAILS(SchemeChoices(keyspace).setDefaultScheme(Scheme::Set), ReadOnly, "read-only");
        VERIFY_FAILS(console.run(migrating(Scheme::Packed)), ReadOnly, "read-only");
        VERIFY_FAILS(console.fleet.instance(servers.server().address()).call({"FLUSHALL"}), ReadOnly, "read-only");
        QVERIFY(servers.server().dump() == before);
    }
};

UNREAD_SUITE(LockedDownTest)
#include "locked_down_test.moc"
