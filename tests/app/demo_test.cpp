#include "demo/population.h"
#include "fleetfile/fleet_file.h"
#include "ops/fleet/status/status.h"
#include "ops/jobs/engine/engine.h"
#include "ops/lists/census/census_query.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"

#include <csignal>

namespace unread::test {

class DemoTest : public QObject {
    Q_OBJECT

    static QString fleetFileOf(Unreadctl& demo) {
        demo.waitForReadyRead(120'000);
        return QString::fromUtf8(demo.readLine()).trimmed();
    }

private Q_SLOTS:
    void populationHasItsShape() {
        const demo::Population population{.longestList = 150};
        std::int64_t active = 0;
        std::int64_t activeLists = 0;
        std::vector<std::size_t> sizes;
        constexpr int users = 2000;
        for (int number = 0; number < users; ++number) {
            const demo::SyntheticUser user = population.user(number);
            active += user.active ? 1 : 0;
            QVERIFY(user.active || user.lists.size() == 10);
            for (const demo::SyntheticList& list : user.lists) {
                QCOMPARE(list.ids.at(0).size(), 15);
                QVERIFY(list.ids.size() <= (user.active ? 5 : 150));
                activeLists += user.active ? 1 : 0;
                if (!user.active) {
                    sizes.push_back(list.ids.size());
                }
            }
        }
        std::ranges::sort(sizes);
        QVERIFY(std::abs(active - 1400) < 70);
        QVERIFY(std::abs(activeLists - 2 * active) < 150);
        QVERIFY(sizes[sizes.size() / 2] >= 18 && sizes[sizes.size() / 2] <= 22);
        // Half a sigma above the median is 20e, which 69% of lists are under.
        QVERIFY(sizes[sizes.size() * 69 / 100] >= 48 && sizes[sizes.size() * 69 / 100] <= 61);
    }

    void populationLoadsAsItIsSeeded() {
        TestFleet servers(2);
        servers.spec.config.settings.types = demo::Population::types();
        const auto fleet = servers.open(Scheme::Set);
        const demo::Population population{.seed = 7, .longestList = 300};
        const demo::Loaded loaded = demo::loadPopulation(fleet->store(), population, 20, 5);
        QCOMPARE(ops::takeCensus(*fleet)->lists.value, loaded.lists);
        std::int64_t counted = 0;
        for (int number = 5; number < 25; ++number) {
            const demo::SyntheticUser user = demo::Population{.seed = 7}.user(number);
            for (const demo::SyntheticList& list : user.lists) {
                QVERIFY(fleet->store().contains(user.name, list.type, list.ids.front()));
                counted += fleet->store().count(user.name, list.type);
            }
        }
        QCOMPARE(counted, loaded.messages);
    }

    void tellsItsStoryAndCleansUp() {
        Unreadctl demo({"demo"});
        const QString path = fleetFileOf(demo);
        ops::Fleet fleet(loadFleetFile(path.toStdString()));
        const ops::FleetStatus status = ops::readFleetStatus(fleet);
        QCOMPARE(status.upCount(), 6);
        const ops::InstanceStatus& hot = *status.fullest();
        QVERIFY(hot.usedRatio() > 0.55 && hot.usedRatio() < 0.8);

        const auto census = ops::takeCensus(fleet, {.fullSpeed = true});
        QCOMPARE(census->byScheme.size(), allSchemes.size());
        QVERIFY(census->fillRatios.back() > 0);
        QCOMPARE(fleet.store().count("100000999", "trade"), 0);
        QVERIFY(fleet.store().contains("100000999", "trade", demo::Population::idFrom(1)));
        const std::string biggest = ops::biggestUsers(*census, {}, 1).at(0).user;
        const std::int64_t count = fleet.store().count(biggest, "logistics");
        QTRY_VERIFY_WITH_TIMEOUT(fleet.store().count(biggest, "logistics") > count, 30'000);

        ops::JobControl control;
        const ops::JobReport job =
            ops::runJob(fleet, {.kind = ops::JobKind::Migrate, .selection = {.users = {biggest}}}, nullptr, control);
        QVERIFY(job.totals.bytesFreed > hot.maxBytes.value_or(0) / 8);
        QCOMPARE(fleet.store().badge(fleet.store().count(biggest, "trade")), "99+");

        demo.signal(SIGINT);
        VERIFY_EXIT(demo.finish(), 0);
        QVERIFY(!QFile::exists(path));
        QCOMPARE(ops::readFleetStatus(fleet).upCount(), 0);
    }

    void serversDieWithAKilledDemo() {
        const QTemporaryDir leftovers;
        Unreadctl demo({"demo", "--json"}, {"TMPDIR=" + leftovers.path()});
        const QString path = QJsonDocument::fromJson(fleetFileOf(demo).toUtf8())["fleet"].toString();
        ops::Fleet fleet(loadFleetFile(path.toStdString()));
        QCOMPARE(ops::readFleetStatus(fleet).upCount(), 6);
        demo.signal(SIGKILL);
        QTRY_COMPARE_WITH_TIMEOUT(ops::readFleetStatus(fleet).upCount(), 0, 30'000);
    }
};

} // namespace unread::test

using unread::test::DemoTest;
UNREAD_SUITE(DemoTest)
#include "demo_test.moc"
