#include "demo/population.h"
#include "redis/info.h"
#include "support/server_clock.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"

#include <random>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

namespace {

/// An exact sliding window: every id with the day on which it was last seen, and no bound.
struct Window {
    std::map<std::string, std::int64_t> lastSeen{};

    void dropPassed(std::int64_t today) {
        std::erase_if(lastSeen, [&](const auto& entry) { return entry.second < today - 7; });
    }

    [[nodiscard]] std::int64_t count(std::int64_t today, std::int64_t cap) const {
        return std::min(cap,
                        std::ranges::count_if(lastSeen, [&](const auto& seen) { return seen.second >= today - 7; }));
    }

    /// After a clock steps back, a message is still not dated before those that came earlier.
    bool see(const std::string& id, std::int64_t today) {
        dropPassed(today);
        for (const auto& entry : lastSeen) {
            today = std::max(today, entry.second);
        }
        return lastSeen.insert_or_assign(id, today).second;
    }
};

} // namespace

class PackedTest : public QObject {
    Q_OBJECT

    ServerClock clock_;
    TestFleet servers_ = clock_.start<TestFleet>();
    const FleetSpec usual_ = servers_.spec;

    std::shared_ptr<ops::Fleet> open() {
        return servers_.open(Scheme::Packed, [this] { return clock_.now(); });
    }

private Q_SLOTS:
    void init() {
        servers_.flush();
        servers_.spec = usual_;
        clock_.stopAt(std::chrono::sys_days(std::chrono::year(2001) / 1 / 1) + 12h);
    }

    void matchesAnExactSlidingWindow_data() {
        QTest::addColumn<int>("cap");
        QTest::addColumn<bool>("stepsBack");
        QTest::newRow("under the cap") << 100 << false;
        QTest::newRow("at the cap") << 12 << false;
        QTest::newRow("under the cap, stepping back") << 100 << true;
        QTest::newRow("at the cap, stepping back") << 12 << true;
    }

    void matchesAnExactSlidingWindow() {
        QFETCH(int, cap);
        QFETCH(bool, stepsBack);
        servers_.spec.config.settings.cap = cap;
        const auto fleet = open();
        std::mt19937 random(static_cast<unsigned>(cap));
        Window window;
        for (int step = 0; step < 1000; ++step) {
            const auto roll = random() % 200;
            const Millis jump = 1min * static_cast<int>(random() % 6000);
            clock_.advance(roll < 4 ? 3 * jump : roll < 14 && stepsBack ? -jump / 2 : jump / 20);
            const std::int64_t today = std::chrono::floor<std::chrono::days>(clock_.now()).time_since_epoch().count();
            QCOMPARE(fleet->store().count("u", "trade"), window.count(today, cap));
            QCOMPARE(ListReader(fleet->keyspace()).read({"u", "trade"}).count, window.count(today, cap));

            // A repeat of the newest id writes nothing, so it leaves passed days for a clock that steps back to see.
            std::string id = idOf(static_cast<std::int64_t>(random() % 30) * 2 + step % 2);
            const bool under = window.count(today, cap) < cap;
            const bool isNew = window.see(id, today);
            const Recorded recorded = fleet->store().record("u", "trade", id);
            QCOMPARE(recorded.count, window.count(today, cap));
            QVERIFY(recorded.isNew == isNew || (!under && recorded.isNew));
        }
    }

    void anIdLastsAtLeastTheRetentionAndAtMostADayMore() {
        const auto fleet = open();
        fleet->store().record("u", "trade", "a");
        fleet->store().record("u", "trade", "b");
        clock_.advance(72h);
        QVERIFY(!fleet->store().record("u", "trade", "a").isNew);
        clock_.advance(108h - 1ms);
        QCOMPARE(fleet->store().count("u", "trade"), 2);
        clock_.advance(1ms);
        QVERIFY(fleet->store().contains("u", "trade", "a") && !fleet->store().contains("u", "trade", "b"));
        clock_.advance(72h);
        QCOMPARE(fleet->store().count("u", "trade"), 0);
    }

    void datedMessagesMayComeInAnyOrder() {
        const auto fleet = open();
        std::vector<Message> messages;
        for (const int days : {3, 0, 6, 1, 5, 2, 4}) {
            messages.push_back({"u", "trade", idOf(days), clock_.now() - 24h * days});
        }
        messages.push_back({"u", "trade", idOf(0), clock_.now() - 120h});
        QCOMPARE(fleet->store().record(messages).back().value().count, 7);
        clock_.advance(24h);
        for (std::int64_t left = 7; left >= 0; --left, clock_.advance(24h)) {
            QCOMPARE(fleet->store().count("u", "trade"), left);
            QCOMPARE(fleet->store().contains("u", "trade", idOf(0)), left > 0);
        }
    }

    void aClearedCountExpiresAsItsIdsWouldHave() {
        const auto fleet = open();
        fill(fleet->store(), "u", "trade", 5);
        clock_.advance(48h);
        fill(fleet->store(), "u", "trade", 3, 5);
        ListEditor(fleet->keyspace()).apply({"u", "trade"}, {Action::Clear});
        clock_.advance(48h);
        QCOMPARE(fleet->store().record("u", "trade", idOf(0)).count, 9);
        clock_.advance(96h);
        QCOMPARE(fleet->store().count("u", "trade"), 4);
        clock_.advance(48h);
        QCOMPARE(fleet->store().count("u", "trade"), 1);
    }

    void aWriteDropsOtherTypesThatHavePassed() {
        const auto fleet = open();
        fill(fleet->store(), "u", "trade", 100);
        clock_.advance(240h);
        fleet->store().record("u", "item", "a");
        QCOMPARE(servers_.server().integer({"STRLEN", "ur:{u}"}), 25);
    }

    void otherSettingsChangeOnlyTheTypeThatIsWritten() {
        fill(open()->store(), "u", "trade", 40);
        fill(open()->store(), "u", "item", 70);
        clock_.advance(48h);
        const auto item = [this] { return ListReader(open()->keyspace()).read({"u", "item"}); };
        const ListInfo before = item();
        Settings& settings = servers_.spec.config.settings;
        settings.retention = 24h * 28;
        QCOMPARE(open()->store().record("u", "trade", "new").count, 41);
        settings.retention = 24h;
        settings.cap = 10;
        QCOMPARE(open()->store().record("u", "refund", "brief").count, 1);
        QCOMPARE(open()->store().record("u", "trade", "newer").count, 10);
        QCOMPARE(item().packedCount, 70);
        QCOMPARE(item().ttl, before.ttl);

        // Each message lasts for the retention of its own writer.
        clock_.advance(24h - 1ms);
        QCOMPARE(open()->store().count("u", "refund"), 1);
        clock_.advance(25h);
        QCOMPARE(open()->store().count("u", "refund"), 0);
        clock_.advance(24h * 25);
        QCOMPARE(open()->store().count("u", "item"), 0);
        QCOMPARE(open()->store().count("u", "trade"), 2);
        QVERIFY(open()->store().contains("u", "trade", "new"));
    }

    void aValueOfOneTypeTakesTheNewRetention() {
        fill(open()->store(), "u", "trade", 40);
        clock_.advance(48h);
        servers_.spec.config.settings.retention = 24h * 28;
        QCOMPARE(open()->store().record("u", "trade", "new").count, 41);
        clock_.advance(24h * 20);
        QCOMPARE(open()->store().count("u", "trade"), 41);
        QCOMPARE(ListReader(open()->keyspace()).read({"u", "trade"}).dayLength, 96h);
    }

    void holdsTheLargestCap() {
        servers_.spec.config.settings.cap = 1000;
        const auto fleet = open();
        fill(fleet->store(), "u", "trade", 1100);
        QCOMPARE(fleet->store().count("u", "trade"), 1000);
        ListEditor(fleet->keyspace()).apply({"u", "trade"}, {Action::Clear});
        QCOMPARE(fleet->store().record("u", "trade", "new").count, 1000);
    }

    void refusesToOutgrowWhatItCanRead() {
        servers_.spec.config.settings.types = {};
        const auto fleet = open();
        const auto typeOf = [](std::int64_t number) { return std::string(113, 't') + idOf(number); };
        fleet->store().record("u", typeOf(0), "a");
        std::string value = servers_.server().call({"GET", "ur:{u}"}).text();
        const std::string entry = value.substr(6);
        for (std::int64_t number = 1; value.size() + entry.size() < (1U << 20U); ++number) {
            value += entry.front() + typeOf(number) + entry.substr(129);
        }
        servers_.server().call({"SET", "ur:{u}", value});
        VERIFY_FAILS(fleet->store().record("u", typeOf(-1), "a"), InvalidInput, "1 MiB");
        QCOMPARE(fleet->store().count("u", typeOf(0)), 1);
    }

    void takesAtMost650BytesAUser() {
        TestFleet fresh;
        fresh.spec.config.settings.types = demo::Population::types();
        // An eighth of the users of the stated figure, which fills the server's tables to the same share.
        constexpr std::int64_t users = 2500;
        const auto fleet = fresh.open(Scheme::Packed);
        // What a server pays once, for scripts and statistics, would weigh eight times as much here.
        fill(fleet->store(), "first", "trade", 1);
        fresh.flush();
        // Connections' buffers and the slow log grow on a busy machine, so both are emptied before each reading.
        const auto memory = [&] {
            fresh.server().call({"CLIENT", "KILL", "TYPE", "normal"});
            fresh.server().call({"SLOWLOG", "RESET"});
            return fresh.server().usedMemory();
        };
        const std::int64_t empty = memory();
        // Ids past the cap only replace others, so cutting the lists there changes no size.
        demo::loadPopulation(fleet->store(), {.longestList = 100}, users);
        // The server frees its old tables of keys a moment after they have grown.
        std::int64_t perUser = 0;
        (void)QTest::qWaitFor([&] { return (perUser = (memory() - empty) / users) <= 650; });
        qInfo("bytes a user: %ld", perUser);
        QVERIFY(perUser <= 650);
    }
};

UNREAD_SUITE(PackedTest)
#include "packed_test.moc"
