#include "ops/health/history/history.h"
#include "ops/lists/census/census.h"
#include "ops/support/database.h"
#include "support/looks.h"
#include "support/suite.h"
#include "support/test_fleet.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class HistoryTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    const FleetSpec spec_ = testSpec({"127.0.0.1:1"});
    static constexpr Timestamp start = someMidnight;

    [[nodiscard]] QString path() const { return folder_->filePath("history.sqlite"); }

    static std::vector<InstanceStatus> steady(Timestamp from, Millis length, Millis every) {
        std::vector<InstanceStatus> looks;
        for (Timestamp time = from; time < from + length; time += every) {
            looks.push_back(lookAt(time));
        }
        return looks;
    }

private Q_SLOTS:
    void init() { folder_.emplace(); }

    void keepsEveryFigureAcrossRestarts() {
        auto looks = steady(start, 3s, 1s);
        looks[2].evictedKeys = 40;
        History(spec_, path()).record(looks);

        const auto points = History(spec_, path()).read(start, start + 5min, start + 5min).points.at("a:1");
        QCOMPARE(points.size(), 3U);
        QCOMPARE(points[2].time, start + 2s);
        QCOMPARE(points[2].usedBytes, 100 * mebibyte);
        QCOMPARE(points[2].maxBytes, 1000 * mebibyte);
        QCOMPARE(points[2].operationsPerSecond, 500);
        QCOMPARE(points[2].clients, 10);
        QCOMPARE(points[2].latency, 200us);
        QCOMPARE(points[2].evictionsPerSecond, 40.0);
        QVERIFY(!points[0].evictionsPerSecond);
        QVERIFY(History(testSpec({"127.0.0.1:2"}), path()).read(start, start + 5min, start).points.empty());
    }

    void thinsWithAgeAndKeepsPeaks() {
        History history(spec_, path());
        auto looks = steady(start, 20min, 1s);
        looks[700].usedBytes = 900 * mebibyte;
        looks[701].latency = 250ms;
        looks[702] = failedLookAt(looks[702].time, true);
        history.record(looks);
        const Timestamp later = start + 20 * 24h;
        history.prune(later);
        QCOMPARE(history.database().read([](Sql& sql) { return sql.integer("SELECT count(*) FROM samples"); }), 2);

        const auto points = history.read(start, start + 20min, later).points.at("a:1");
        QCOMPARE(points.size(), 2U);
        QCOMPARE(points[0].usedBytes, 100 * mebibyte);
        QCOMPARE(points[1].usedBytes, 900 * mebibyte);
        QCOMPARE(points[1].latency, 250ms);
        QCOMPARE(points[1].timeouts, 1);
        QCOMPARE(points[1].looks, 600);

        history.prune(start + 32 * 24h);
        QVERIFY(history.read(start, start + 20min, later).points.empty());
    }

    void givesAFewHundredPointsForAnySpan() {
        History history(spec_, path());
        const Timestamp now = start + 30 * 24h;
        history.record(steady(start, 29 * 24h, 30min));
        history.record(steady(now - 24h, 23h, 2min));
        history.record(steady(now - 1h, 55min, 10s));
        history.record(steady(now - 5min, 5min, 1s));
        for (const Millis span : {Millis(5min), Millis(1h), Millis(24h), Millis(7 * 24h), Millis(30 * 24h)}) {
            const std::size_t count = history.read(now - span, now, now).points.at("a:1").size();
            QVERIFY2(count >= 250 && count <= 502, qPrintable(QString::number(count)));
        }
    }

    void showsOutagesAndUnwatchedTimeAsGaps() {
        History history(spec_, path());
        auto looks = steady(start, 10s, 1s);
        looks[4] = failedLookAt(looks[4].time);
        looks.push_back(lookAt(start + 2min));
        history.record(looks);
        const auto points = history.read(start, start + 5min, start + 5min).points.at("a:1");
        QVERIFY(!points[4].usedBytes);
        QCOMPARE(points[4].missed, 1);
        QVERIFY(points[5].afterGap && points[10].afterGap);
        QCOMPARE(std::ranges::count(points, true, &HistoryPoint::afterGap), 2);
    }

    void twoWatchersDoubleNothing() {
        const auto watch = [&](Millis offset) {
            History history(spec_, path());
            for (int second = 0; second < 100; ++second) {
                auto look = second == 50 ? failedLookAt(start, true) : lookAt(start + 1s * second);
                look.time = start + 1s * second + offset;
                history.record({&look, 1});
            }
        };
        auto other = std::async(std::launch::async, watch, 400ms);
        watch(0ms);
        other.get();
        const auto points = History(spec_, path()).read(start, start + 1h, start + 10 * 24h).points.at("a:1");
        QCOMPARE(points.size(), 1U);
        QCOMPARE(points[0].looks, 100);
        QCOMPARE(points[0].timeouts, 1);
    }

    void marksARealRestartOnceEvenIfNobodyWatched() {
        TestFleet servers;
        const auto fleet = servers.open();
        const auto look = [&](Millis ahead) {
            auto instances = readFleetStatus(*fleet).instances;
            instances[0].time += ahead;
            History(servers.spec, path()).record(instances);
        };
        const auto restarts = [&] { return History(servers.spec, path()).restarts(start, systemTime() + 1h); };
        look(0s);
        look(2s);
        QVERIFY(restarts().empty());
        servers.server().restart();
        look(4s);
        look(6s);
        QCOMPARE(restarts().size(), 1U);
        QCOMPARE(restarts()[0].instance, servers.server().address());
    }

    void keepsTheTotalsOfWholeCensuses() {
        History history(spec_, path());
        Census census{.takenAt = start, .users = {7}};
        census.byType["tr'ade\xff"] = {{Scheme::Set, {2, 900}}, {Scheme::Packed, {3, 100}}};
        QVERIFY(history.recordCensus(census));
        census.takenAt += 1h;
        QVERIFY(history.recordCensus(census));
        census.takenAt += 1h;
        census.cancelled = true;
        QVERIFY(!history.recordCensus(census));
        QCOMPARE(history.censuses(start).size(), 2U);

        history.prune(start + 60 * 24h);
        const auto totals = history.censuses(start);
        QCOMPARE(totals.size(), 1U);
        QCOMPARE(totals[0].time, start + 1h);
        QCOMPARE(totals[0].users, 7);
        QCOMPARE(totals[0].shares.size(), 2U);
        QCOMPARE(totals[0].shares[0].type, "tr'ade\xff");
        QCOMPARE(totals[0].shares[0].bytes + totals[0].shares[1].bytes, 1000);
    }

    void refusesALaterFormat() {
        History(spec_, path()).database().read([](Sql& sql) { return sql.run("PRAGMA user_version = 5"); });
        VERIFY_FAILS(History(spec_, path()).fleet(), Storage, "later release");
    }

    /// Fills every stretch that is kept, by copying one real row with large figures, as 31 days of looks would.
    void aMonthOfThirtyInstancesIsSmall() {
        const Timestamp now = start + 31 * 24h;
        {
            History history(spec_, path());
            std::vector<InstanceStatus> looks;
            for (int i = 0; i < 30; ++i) {
                looks.push_back(lookAt(now, 900 * mebibyte, "10.0.0." + std::to_string(i) + ":6379"));
            }
            history.record(looks);
            history.database().write([](Sql& sql) {
                sql.run("UPDATE samples SET looks = 600, evictions = 1234.5, operations = 90000, clients = 900,"
                        " latency = 250000, scans = 50000");
                for (std::size_t tier = 0; tier < History::tiers.size(); ++tier) {
                    const auto [stretch, kept] = History::tiers.at(tier);
                    sql.run("WITH RECURSIVE ago(n) AS (SELECT ? UNION ALL SELECT n - 1 FROM ago WHERE n > 1)"
                            " INSERT INTO samples SELECT tier, slot - n, instance, time - n * ?, looks, missed,"
                            " timeouts, used, ceiling, evictions, operations, clients, latency, scans"
                            " FROM ago CROSS JOIN samples WHERE tier = ?",
                            (kept + 5min) / stretch, Millis(stretch).count(), tier);
                }
            });
            history.prune(now);
            const HistoryRange month = history.read(now - 30 * 24h, now, now);
            QCOMPARE(month.points.size(), 30U);
            QVERIFY(month.points.begin()->second.size() > 450);
        }
        qInfo("31 days of 30 instances: %.1f MB", static_cast<double>(QFileInfo(path()).size()) / 1e6);
        QVERIFY(QFileInfo(path()).size() < 200'000'000);
    }
};

UNREAD_SUITE(HistoryTest)
#include "history_test.moc"
