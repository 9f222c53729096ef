#include "ops/fleet/status/status.h"
#include "ops/lists/census/census.h"
#include "redis/hashing.h"
#include "support/exercise.h"
#include "support/test_cluster.h"

#include <future>

using namespace unread;
using namespace unread::test;

class ClusterTest : public QObject {
    Q_OBJECT

    TestCluster cluster_{true};
    int users_ = 0;

    /// Another user whose slot is on the first node and has not been moved.
    std::pair<std::string, std::uint32_t> freshUser() {
        for (;;) {
            const std::string user = "mover" + std::to_string(++users_);
            if (const auto slot = redis::clusterSlot(user); TestCluster::firstOwnerOf(slot) == 0) {
                return {user, slot};
            }
        }
    }

private Q_SLOTS:
    void init() {
        for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
            cluster_.node(i).call({"FLUSHALL"});
        }
    }

    void everythingWorksFromOneAddress() { exerciseFleet(cluster_.spec(), 6); }

    void aReplicaWillDoForDiscovery() {
        Operator console(testSpec({cluster_.server(4).url()}));
        QVERIFY(console.store().record("u", "trade", "a").isNew);
        const ops::FleetStatus status = ops::readFleetStatus(console.fleet);
        for (std::size_t i = 0; i < 3; ++i) {
            const auto replica =
                std::ranges::find(status.instances, cluster_.server(i + 3).address(), &ops::InstanceStatus::address);
            QVERIFY(replica != status.instances.end() && replica->role == redis::Role::Replica);
            QCOMPARE(replica->primary, cluster_.server(i).address());
        }
    }

    void saysWhenTheModeIsWrong() {
        FleetSpec spec = testSpec({cluster_.server(1).url()});
        spec.config.servers.mode = redis::Mode::Single;
        VERIFY_FAILS(Store(spec.config).record(freshUser().first, "trade", "a"), InvalidInput, "cluster node");
        VERIFY_FAILS(Store(testSpec({cluster_.server(1).url() + "/1"}).config).count("u", "trade"), Server, "/1: ERR");
    }

    void followsASlotThatHasMoved() {
        Operator service(cluster_.spec());
        const auto [user, slot] = freshUser();
        fill(service.store(), user, "trade", 5);
        cluster_.beginMove(slot, 0, 1);
        cluster_.finishMove(slot, 0, 1);
        QCOMPARE(service.store().record(user, "trade", "new").count, 6);
        QCOMPARE(cluster_.node(1).call({"DBSIZE"}).integer(), 1);
    }

    void aHalfMovedUserIsReadWholeAndWrittenOnceTheSlotHasMoved() {
        Operator service(cluster_.spec());
        const auto [user, slot] = freshUser();
        fill(service.store(), user, "trade", 5);
        fill(service.store(), user, "item", 7);
        cluster_.beginMove(slot, 0, 1);
        QVERIFY(cluster_.moveKeys(slot, 0, 1, 1));
        QCOMPARE(service.list(user).count, 5);
        QCOMPARE(service.list(user, "item").count, 7);

        FleetSpec impatient = cluster_.spec();
        impatient.config.servers.retryFor = Millis(50);
        VERIFY_FAILS(Store(impatient.config).record(user, "trade", "new"), Unreachable, "migrating");
        auto write =
            std::async(std::launch::async, [&, name = user] { return service.store().record(name, "trade", "new"); });
        cluster_.finishMove(slot, 0, 1);
        QCOMPARE(write.get().count, 6);
    }

    void aCensusSeesAHalfMovedUserOnce() {
        Operator console(cluster_.spec());
        const auto [user, slot] = freshUser();
        fill(console.store(), user, "trade", 5);
        fill(console.store(), user, "item", 7);
        const ListFigures expected{{user + "/trade", "5"}, {user + "/item", "7"}};
        cluster_.beginMove(slot, 0, 2);
        while (cluster_.moveKeys(slot, 0, 2, 1)) {
            QCOMPARE(badgesOf(console.fleet), expected);
        }
        cluster_.finishMove(slot, 0, 2);
    }

    void aCensusDuringReshardingMissesNobody() {
        Operator console(cluster_.spec());
        std::vector<Message> messages;
        std::set<std::uint32_t> slots;
        while (messages.size() < 600) {
            const auto [user, slot] = freshUser();
            messages.push_back({user, "trade", "a"});
            slots.insert(slot);
        }
        console.store().record(messages);
        cluster_.awaitAgreement();
        std::erase_if(slots, [&](auto slot) {
            return cluster_.node(0).call({"CLUSTER", "COUNTKEYSINSLOT", std::to_string(slot)}).integer() == 0;
        });
        auto moving = std::async(std::launch::async, [&] {
            for (const std::uint32_t slot : slots) {
                cluster_.beginMove(slot, 0, 1);
                cluster_.finishMove(slot, 0, 1);
            }
        });
        do {
            const auto census = ops::takeCensus(console.fleet);
            QVERIFY2(census->complete(), census->failures.empty() ? "" : census->failures.front().what());
            QCOMPARE(census->users.value, 600);
            QCOMPARE(census->lists.value, 600);
        } while (moving.wait_for(Millis(0)) == std::future_status::timeout);
        moving.get();
    }

    void anotherServicesKeysMayLieInAnySlots() {
        FleetSpec spec = cluster_.spec();
        spec.config.settings.scheme = Scheme::SetCounter;
        spec.config.keys = {{{KeyKind::Set, "unread:<user>:<type>"}, {KeyKind::Counter, "cnt:<user>:<type>"}}};
        Operator console(spec);
        fill(console.store(), "u", "trade", 600);
        const ops::JobReport done = console.run(clearing());
        VERIFY_DONE(done);
        QVERIFY(!console.list("u").holdsIds && console.list("u").count == 600);
        VERIFY_DONE(console.run(undoing(done)));
        QCOMPARE(console.list("u").setSize, 600);
        spec.config.keys->writers = Writers::Scripts;
        VERIFY_FAILS(Store(spec.config).count("u", "trade"), Unsupported, "{<user>}");
    }
};

UNREAD_SUITE(ClusterTest)
#include "cluster_test.moc"
