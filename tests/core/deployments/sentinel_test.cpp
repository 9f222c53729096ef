#include "ops/fleet/status/status.h"
#include "test_sentinel.h"

#include <future>

using namespace unread;
using namespace unread::test;

class SentinelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everythingWorksPastADeadSentinel() {
        const Watched watched;
        TestServer dead;
        dead.kill();
        FleetSpec spec = watched.spec("/2");
        auto& endpoints = spec.config.servers.endpoints;
        endpoints.insert(endpoints.begin(), redis::parseUrl(dead.url() + "/2"));
        exerciseFleet(spec, 2);
    }

    void findsOutThatAnAddressIsASentinel() {
        Watched watched("");
        FleetSpec spec = watched.spec("/2");
        spec.config.servers.sentinelCredentials = {};
        QVERIFY(Store(spec.config).record("u", "trade", "a").isNew);
        QCOMPARE(redis::Info(watched.primary.call({"INFO"}).text()).keyCount(2), 1);
    }

    void namesWhatIsWrong() {
        const Watched watched;
        const auto failure = [&](const std::function<void(redis::ServerOptions&)>& spoil) {
            Config config = watched.spec().config;
            spoil(config.servers);
            return std::string(thrownBy([&] { return Store(config).count("u", "trade"); }).what());
        };
        VERIFY_CONTAINS(failure([](auto& o) { o.sentinelCredentials.password = "x"; }),
                        watched.sentinel->address() + ": the server refused");
        VERIFY_CONTAINS(failure([](auto& o) { o.credentials.password = "x"; }),
                        watched.primary.address() + ": the server refused");
        VERIFY_CONTAINS(failure([](auto& o) { o.masterName = "pull"; }), "no primary named 'pull'");
    }

    void writesAndAJobWaitForAFailover() {
        Watched watched;
        FleetSpec spec = watched.spec();
        spec.config.settings.scheme = Scheme::Set;
        Operator console(spec);
        fill(console.store(), "u", "trade", 50);
        const ops::JobReport before = console.run(clearing());
        waitForReplication(watched.primary.node(), watched.replica.node());
        watched.primary.kill();
        auto write = std::async(std::launch::async, [&] { return console.store().record("v", "trade", "a"); });
        auto undo = std::async(std::launch::async, [&] { return console.run(undoing(before)); });
        watched.failOver();
        QCOMPARE(write.get().count, 1);
        VERIFY_DONE(undo.get());
        QCOMPARE(console.list("u").setSize, 50);
        QCOMPARE(console.list("u").instance(), watched.replica.address());
    }

    void aWriteToADemotedPrimaryIsSentAgain() {
        Watched watched;
        Operator service(watched.spec());
        fill(service.store(), "u", "trade", 5);
        fill(service.store(), "v", "trade", 3);
        waitForReplication(watched.primary.node(), watched.replica.node());
        TestServer elsewhere;
        elsewhere.kill();
        watched.primary.call({"REPLICAOF", "127.0.0.1", std::to_string(elsewhere.port())});
        auto write = std::async(std::launch::async, [&] { return service.store().record("u", "trade", "new"); });
        auto read = std::async(std::launch::async, [&] { return service.store().markRead("v"); });
        QVERIFY(write.wait_for(Millis(300)) == std::future_status::timeout);
        QVERIFY(read.wait_for(Millis(0)) == std::future_status::timeout);
        watched.failOver();
        QCOMPARE(write.get().count, 6);
        QCOMPARE(read.get(), 3);
        QCOMPARE(service.store().count("v", "trade"), 0);
    }
};

UNREAD_SUITE(SentinelTest)
#include "sentinel_test.moc"
