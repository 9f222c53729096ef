#include "ops/fleet/status/status.h"
#include "redis/hashing.h"
#include "redis/parallel.h"
#include "support/exercise.h"
#include "support/test_cluster.h"

#include <random>

using namespace unread;
using namespace unread::test;

/// A cluster is resharded and loses a primary, while writers write and a job migrates every list.
class ClusterFailoverTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t userCount = 6000; ///< Several chunks for each primary.
    static constexpr std::size_t writerCount = 3;
    static constexpr std::size_t victim = 0;

    enum class Stage : std::uint8_t { Replicated, AtRisk, PrimaryDead };

    struct Expected {
        std::int64_t counted = 0;
        std::int64_t unknown = 0;      ///< Reported as such.
        std::int64_t unreplicated = 0; ///< Counted by the victim after its replica last caught up.
        bool onVictim = false;
    };

    std::vector<Expected> model_{userCount};
    std::atomic<Stage> stage_ = Stage::Replicated;
    std::atomic<std::int64_t> writes_ = 0;

    static std::string nameOf(std::size_t user) { return "user" + std::to_string(user); }

    /// Each writer has users of its own, so the model needs no lock.
    void write(Store& store, std::size_t writer, const std::stop_token& stop) {
        std::mt19937 random(static_cast<unsigned>(writer));
        while (!stop.stop_requested()) {
            const std::size_t user = random() % (userCount / writerCount) * writerCount + writer;
            const Stage began = stage_;
            const auto result = attempt([&] { return store.record(nameOf(user), "trade", idOf(100 + ++writes_)); });
            if (result.ok() && result.value().isNew) {
                ++model_[user].counted;
                model_[user].unreplicated += began != Stage::PrimaryDead && stage_ != Stage::Replicated ? 1 : 0;
            } else if (!result.ok() && result.error().kind() == ErrorKind::OutcomeUnknown) {
                ++model_[user].unknown;
            } else {
                (void)result.value();
            }
            std::this_thread::sleep_for(Millis(1));
        }
    }

    /// Moves slots both off the victim and onto it.
    void reshard(TestCluster& cluster) {
        std::map<std::uint32_t, std::size_t> owners;
        for (std::size_t user = 0; user < userCount; ++user) {
            const std::uint32_t slot = redis::clusterSlot(nameOf(user));
            const std::size_t from = TestCluster::firstOwnerOf(slot);
            const std::size_t to = user % 8 == 0 && user < 900 ? (from + 1) % TestCluster::primaries : from;
            if (owners.emplace(slot, to).second && to != from) {
                cluster.beginMove(slot, from, to);
                cluster.finishMove(slot, from, to);
                // Moves in a circle can overtake each other's gossip, and old servers then disagree for good.
                cluster.awaitAgreement();
            }
            model_[user].onVictim = owners.at(slot) == victim;
        }
    }

private Q_SLOTS:
    void theJobEndsAndEveryBadgeMatchesTheModel() {
        TestCluster cluster(true);
        FleetSpec spec = cluster.spec();
        spec.config.settings.scheme = Scheme::Set;
        Store service(spec.config);
        for (std::size_t user = 0; user < userCount; ++user) {
            fill(service, nameOf(user), "trade", model_[user].counted = static_cast<std::int64_t>(1 + user % 9));
        }

        ops::JobControl control;
        Operator console(spec);
        std::stop_source stop;
        auto writers = std::async(std::launch::async, [&] {
            inParallel(writerCount, [&](std::size_t writer) { write(service, writer, stop.get_token()); });
        });
        const auto stopOnFailure = qScopeGuard([&] {
            stop.request_stop();
            control.resume();
        });
        auto job = std::async(std::launch::async, [&] {
            return ops::runJob(console.fleet, migrating(Scheme::Bloom), &console.journal, control);
        });

        waitUntil("the job changes lists", [&] {
            const ops::JobProgress progress = control.progress();
            return progress.phase == ops::JobPhase::Changing && progress.done > 0;
        });
        // It finishes the chunks in hand while slots move, and does the others after the trouble.
        control.pause();
        reshard(cluster);
        stage_ = Stage::AtRisk;
        waitForReplication(cluster.node(victim), cluster.node(victim + TestCluster::primaries));
        cluster.server(victim).kill();
        stage_ = Stage::PrimaryDead;
        control.resume();
        QVERIFY(job.wait_for(Millis(300)) == std::future_status::timeout);
        cluster.promoteReplicaOf(victim);
        const ops::JobReport report = job.get();
        waitUntil("the writers go on", [this, then = writes_.load()] { return writes_ > then + 100; });
        stop.request_stop();
        writers.get();

        VERIFY_DONE(report);
        QCOMPARE(report.totals.matched, static_cast<std::int64_t>(userCount));
        std::size_t migrated = 0;
        for (std::size_t user = 0; user < userCount; ++user) {
            const Expected& expected = model_[user];
            const ListInfo list = console.list(nameOf(user));
            QCOMPARE_GE(list.count.value(), expected.counted - (expected.onVictim ? expected.unreplicated : 0));
            QCOMPARE_LE(list.count.value(), expected.counted + expected.unknown);
            QVERIFY(list.scheme == Scheme::Bloom || expected.onVictim);
            migrated += list.scheme == Scheme::Bloom ? 1 : 0;
        }
        // Only a change that the replica never got may be missing, and then the report says so.
        QVERIFY(migrated == userCount || !report.warnings.empty());
        const ops::FleetStatus status = ops::readFleetStatus(console.fleet);
        QCOMPARE(status.instances.size(), 6U);
        QCOMPARE(status.upCount(), 5U);
        QCOMPARE(badgesOf(console.fleet).size(), userCount);
    }
};

UNREAD_SUITE(ClusterFailoverTest)
#include "cluster_failover_test.moc"
