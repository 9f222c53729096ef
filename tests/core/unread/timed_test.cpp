#include "support/exercise.h"
#include "support/server_clock.h"
#include "support/timed_model.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"

#include <random>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

class TimedTest : public QObject {
    Q_OBJECT

    using Kind = DatedEvent::Kind;

    ServerClock clock_;
    TestFleet servers_ = clock_.start<TestFleet>();
    const FleetSpec usual_ = servers_.spec;

    std::shared_ptr<ops::Fleet> open(Scheme scheme = Scheme::Timed) {
        return servers_.open(scheme, [this] { return clock_.now(); });
    }

    /// Few ids, and times on a coarse grid, so that events often meet and tie.
    static DatedEvent anyEvent(std::mt19937& random, const std::string& user, Timestamp latest, Millis tick) {
        const auto roll = random() % 100;
        DatedEvent event{roll < 8    ? Kind::Read
                         : roll < 30 ? Kind::Retraction
                                     : Kind::Message,
                         user,
                         roll < 2            ? ""
                         : random() % 3 == 0 ? "item"
                                             : "trade",
                         idOf(static_cast<std::int64_t>(random() % 12))};
        event.time = latest - tick * static_cast<int>(random() % 12 + (event.kind == Kind::Read ? 6 : 0));
        return event;
    }

    /// Holds the call's own answer against the model too.
    void deliver(Store& store, TimedModel& model, const DatedEvent& event) const {
        const auto countOf = [&] { return model.counts(event.user, clock_.now())[event.type]; };
        const std::int64_t total = totalOf(model.counts(event.user, clock_.now()));
        const std::int64_t before = countOf();
        model.take(event);
        if (event.kind == Kind::Message) {
            const Recorded recorded = store.record(event.user, event.type, event.id, event.time);
            QCOMPARE(recorded.count, countOf());
            QCOMPARE(recorded.isNew, countOf() > before);
            // Once a later message has outdone an id's retraction, an earlier one is only a repeat.
            QVERIFY(recorded.stale ? model.isStale(event, clock_.now())
                                   : store.contains(event.user, event.type, event.id));
        } else if (event.kind == Kind::Retraction) {
            const Retracted retracted = store.retract(event.user, event.type, event.id, event.time);
            QCOMPARE(retracted.count, countOf());
            QCOMPARE(retracted.removed, countOf() < before);
        } else {
            QCOMPARE(store
                         .markRead(std::array{ReadMark{
                             event.user, event.type.empty() ? std::nullopt : std::optional(event.type), event.time}})[0]
                         .value(),
                     total - totalOf(model.counts(event.user, clock_.now())));
        }
    }

    /// By the scripts, and by the console's own reader.
    void verifyCounts(ops::Fleet& fleet, TimedModel& model, const std::string& user) const {
        Counts expected = model.counts(user, clock_.now());
        QVERIFY(fleet.store().counts(user) == expected);
        QCOMPARE(fleet.store().count(user, "trade"), expected["trade"]);
        QCOMPARE(ListReader(fleet.keyspace()).read({user, "trade"}).count.value_or(0), expected["trade"]);
    }

private Q_SLOTS:
    void init() {
        servers_.server().call({"CONFIG", "SET", "maxmemory", "0"});
        servers_.server().call({"ACL", "SETUSER", "default", "+@all"});
        servers_.flush();
        servers_.spec = usual_;
        clock_.stopAt(std::chrono::sys_days(std::chrono::year(2031) / 1 / 1) + 12h);
    }

    void everyOrderOfALogGivesTheSameCounts() {
        // The cap is the number of ids, so that lists also get exactly full.
        servers_.spec.config.settings.cap = 12;
        const auto fleet = open();
        for (unsigned seed = 0; seed < 60 && !QTest::currentTestFailed(); ++seed) {
            std::mt19937 random(seed);
            std::vector<DatedEvent> log(10 + random() % 60);
            // With the longer tick, the earliest events are past the retention.
            std::ranges::generate(log, [&] { return anyEvent(random, "", clock_.now(), seed % 2 == 0 ? 1ms : 24h); });
            std::set<Counts> outcomes;
            for (const char* order : {"a", "b", "c"}) {
                std::vector<DatedEvent> deliveries = log;
                std::ranges::sample(log, std::back_inserter(deliveries), std::ssize(log) / 2, random);
                std::ranges::shuffle(deliveries, random);
                const std::string user = order + std::to_string(seed);
                TimedModel model;
                for (DatedEvent& event : deliveries) {
                    event.user = user;
                    deliver(fleet->store(), model, event);
                }
                verifyCounts(*fleet, model, user);
                outcomes.insert(fleet->store().counts(user));
            }
            QVERIFY2(outcomes.size() == 1, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void lateAndRepeatedEventsFitTheModelAsTimePasses_data() {
        QTest::addColumn<int>("hours");
        QTest::addColumn<bool>("pinned");
        QTest::newRow("an hour") << 1 << false;
        QTest::newRow("a week") << 168 << false;
        QTest::newRow("a week, pinned") << 168 << true;
        QTest::newRow("the longest with short stamps") << 21 * 24 << false;
        QTest::newRow("a year") << 365 * 24 << false;
    }

    void lateAndRepeatedEventsFitTheModelAsTimePasses() {
        QFETCH(const int, hours);
        QFETCH(const bool, pinned);
        const Millis retention = servers_.spec.config.settings.retention = 1h * hours;
        const Millis tick = retention / 20;
        servers_.spec.config.settings.cap = 12;
        const auto fleet = open(pinned ? Scheme::Set : Scheme::Timed);
        if (pinned) {
            SchemeChoices(fleet->keyspace()).pin("u", Scheme::Timed);
        }
        std::mt19937 random(static_cast<unsigned>(hours));
        TimedModel model(retention);
        std::vector<DatedEvent> log;
        for (int step = 0; step < 1500 && !QTest::currentTestFailed(); ++step) {
            if (random() % 8 == 0) {
                clock_.advance(tick * static_cast<int>(random() % (random() % 10 == 0 ? 24 : 3)));
                verifyCounts(*fleet, model, "u");
            }
            log.push_back(anyEvent(random, "u", clock_.now(), tick));
            deliver(fleet->store(), model, log[log.size() - 1 - (random() % 3 == 0 ? random() % 80 % log.size() : 0)]);
            verifyCounts(*fleet, model, "u");
        }
        clock_.advance(retention + retention / 64 + 1s);
        QCOMPARE(servers_.server().integer({"EXISTS", "ur:{u}"}), 0);
    }

    void aListPastTheCapCountsDownToZeroInAnyOrder() {
        const auto fleet = open();
        Store& store = fleet->store();
        std::vector<std::int64_t> numbers(250);
        std::iota(numbers.begin(), numbers.end(), 0);
        std::mt19937 random(1);
        std::ranges::shuffle(numbers, random);
        std::int64_t count = 0;
        for (const std::int64_t number : numbers) {
            QCOMPARE(store.record("u", "trade", idOf(number), clock_.now() - 30min * number).count, ++count);
        }
        QCOMPARE(ListReader(fleet->keyspace()).read({"u", "trade"}).fingerprints, 100);
        std::ranges::shuffle(numbers, random);
        for (const std::int64_t number : numbers) {
            QCOMPARE(store.retract("u", "trade", idOf(number), clock_.now()).count, --count);
        }
    }

    void aCountPastTheCapExpiresAndIsReadByTheDay() {
        servers_.spec.config.settings.cap = 2;
        const auto fleet = open();
        for (int day = 6; day >= 0; --day) {
            for (const int number : {2 * day, 2 * day + 1}) {
                fleet->store().record("u", "trade", idOf(number), clock_.now() - 24h * day);
            }
        }
        clock_.advance(24h);
        QCOMPARE(fleet->store().count("u", "trade"), 12);
        QCOMPARE(fleet->store().markRead("u", "trade", clock_.now() - 72h), 8);
        QCOMPARE(fleet->store().count("u", "trade"), 4);
    }

    void aMessageWithoutATimeCountsAndAnyReadClearsIt() {
        const auto fleet = open();
        Store& store = fleet->store();
        store.markRead("u", clock_.now() + 1min);
        store.retract("u", "trade", "a", clock_.now() + 2min);
        QVERIFY(store.record("u", "trade", "a").isNew);
        QCOMPARE(store.markRead("u", "trade", clock_.now() - 1h), 1);
        QVERIFY(store.record("u", "trade", "a").isNew);
        clock_.advance(168h - 1ms);
        QCOMPARE(store.count("u", "trade"), 1);
        clock_.advance(1ms);
        QCOMPARE(store.count("u", "trade"), 0);
    }

    void aReadWithoutATimeSwallowsNoMessageThatIsOnItsWay() {
        const auto fleet = open();
        Store& store = fleet->store();
        store.record("u", "trade", "a", clock_.now() - 10s);
        QCOMPARE(store.markRead("u"), 1);
        QVERIFY(store.record("u", "trade", "a", clock_.now() - 10s).stale);
        QVERIFY(store.record("u", "trade", "b", clock_.now() - 9s).isNew);
    }

    void aRetractionWithoutATimeCoversAMessageFromAClockThatIsAhead() {
        const auto fleet = open();
        fleet->store().record("u", "trade", "a", clock_.now() + 1min);
        QVERIFY(fleet->store().retract("u", "trade", "a").removed);
        QVERIFY(fleet->store().record("u", "trade", "a", clock_.now() + 1min).stale);
    }

    void aTimeOverFiveMinutesAheadIsRefusedAndChangesNothing() {
        const auto fleet = open();
        Store& store = fleet->store();
        QVERIFY(store.record("u", "trade", "a", clock_.now() + 5min).isNew);
        const auto before = servers_.server().dump();
        const Timestamp ahead = clock_.now() + 5min + 1ms;
        VERIFY_FAILS(store.record("u", "trade", "b", ahead), ClockAhead, "five minutes");
        VERIFY_FAILS(store.retract("u", "trade", "a", ahead), ClockAhead, "five minutes");
        VERIFY_FAILS(store.markRead("u", ahead), ClockAhead, "five minutes");
        QVERIFY(servers_.server().dump() == before);
    }

    void aChangedRetentionKeepsTheMarkerAndTheIds() {
        const Timestamp start = clock_.now();
        open()->store().markRead("u", "trade", start - 2h);
        open()->store().record("u", "trade", "a", start - 1h);
        servers_.spec.config.settings.retention = 24h * 90;
        QCOMPARE(open()->store().record("u", "trade", "b", start).count, 2);
        clock_.advance(24h * 60);
        QVERIFY(open()->store().record("u", "trade", "c", start - 2h).stale);
        QVERIFY(!open()->store().record("u", "trade", "a", start - 1h).isNew);
        QCOMPARE(open()->store().count("u", "trade"), 2);
    }

    void aUserHasThousandsOfTypesAndTheFleetAnyNumber() {
        servers_.spec.config.settings.types = {};
        const auto fleet = open();
        std::vector<Message> messages;
        for (int i = 0; i < 22'000; ++i) {
            messages.push_back({i < 2000 ? "u" : std::to_string(i), "chat-" + std::to_string(i), "a", clock_.now()});
        }
        QVERIFY(std::ranges::all_of(fleet->store().record(messages), &Result<Recorded>::ok));
        QCOMPARE(fleet->store().counts("u").size(), 2000);
        QCOMPARE(fleet->store().total("21999"), 1);
        QCOMPARE(ListReader(fleet->keyspace()).readUser("u").lists.size(), 2000);
        QCOMPARE(fleet->store().markRead("u", clock_.now()), 2000);
        // The marker for all types is all that is left.
        QCOMPARE(servers_.server().integer({"HLEN", "ur:{u}"}), 1);
    }

    void typesThatHaveEndedLeaveABusyUsersKey() {
        servers_.spec.config.settings.types = {};
        const auto fleet = open();
        for (int chat = 0; chat < 1000; ++chat) {
            fleet->store().record("u", std::to_string(chat), "a", clock_.now());
            if (chat % 10 == 9) {
                clock_.advance(24h);
            }
        }
        QCOMPARE(fleet->store().total("u"), 60);
        QCOMPARE_LT(servers_.server().integer({"HLEN", "ur:{u}"}), 200);
    }

    void aFullServerRefusesOnlyMessages() {
        const auto fleet = open();
        Store& store = fleet->store();
        for (const int number : {3, 2, 1}) {
            store.record("u", "trade", idOf(number), clock_.now() - 1h * number);
        }
        servers_.server().makeFull();
        VERIFY_FAILS(store.record("u", "trade", "new", clock_.now()), OutOfMemory, "maxmemory");
        QCOMPARE(store.markRead("u", "trade", clock_.now() - 3h), 1);
        QCOMPARE(store.retract("u", "trade", idOf(2), clock_.now()).count, 1);
        QCOMPARE(store.markRead("v", clock_.now()), 0);
        servers_.server().call({"CONFIG", "SET", "maxmemory", "0"});
        QVERIFY(store.record("v", "item", "late", clock_.now()).stale);
    }

    void aUsersPackedListsLiveBesideTimedOnes() {
        fill(open(Scheme::Packed)->store(), "u", "item", 30);
        const auto fleet = open();
        Store& store = fleet->store();
        const auto before = servers_.server().dump();
        servers_.server().call({"ACL", "SETUSER", "default", "-hset"});
        QVERIFY(!attempt([&] { return store.record("u", "trade", "a", clock_.now()); }).ok());
        QVERIFY(servers_.server().dump() == before);
        servers_.server().call({"ACL", "SETUSER", "default", "+hset"});

        store.record("u", "trade", "a", clock_.now());
        QVERIFY(!store.record("u", "item", idOf(7)).isNew);
        QVERIFY(store.counts("u") == (Counts{{"item", 30}, {"trade", 1}}));
        QCOMPARE(ListReader(fleet->keyspace()).read({"u", "item"}).scheme, Scheme::Packed);
        clock_.advance(168h);
        QVERIFY(store.counts("u") == (Counts{{"item", 30}}));
        clock_.advance(24h);
        QVERIFY(store.counts("u").empty());
    }

    void aReadOfAListInAnotherSchemeStartsATimedOne() {
        for (const Scheme scheme : {Scheme::Set, Scheme::SetCounter, Scheme::Bloom, Scheme::Packed}) {
            const std::string user(schemeNames(scheme));
            open(scheme)->store().record(user, "trade", "a", clock_.now() - 1min);
            const auto fleet = open();
            QCOMPARE(fleet->store().markRead(user, "trade", clock_.now() - 1min), 1);
            QVERIFY(fleet->store().record(user, "trade", "a", clock_.now() - 1min).stale);
            QVERIFY(fleet->store().record(user, "trade", "b", clock_.now()).isNew);
            QCOMPARE(ListReader(fleet->keyspace()).read({user, "trade"}).scheme, Scheme::Timed);
        }
    }

    void aDamagedOrLaterFieldIsNamedAndLeftAlone() {
        const auto fleet = open();
        fill(fleet->store(), "u", "item", 2);
        const std::string sound = servers_.server().call({"HGET", "ur:{u}", "item"}).text();
        for (const auto& [field, words] : {std::pair{sound + "x", "damaged"},
                                           {sound.substr(0, 15), "damaged"},
                                           {"\2" + sound.substr(1), "version 2"}}) {
            servers_.server().call({"HSET", "ur:{u}", "trade", field});
            VERIFY_FAILS(fleet->store().record("u", "trade", "a"), Damaged, words);
            VERIFY_FAILS(fleet->store().counts("u"), Damaged, words);
            VERIFY_FAILS(ListReader(fleet->keyspace()).read({"u", "trade"}).requireCount(), Damaged, "trade");
            QCOMPARE(fleet->store().count("u", "item"), 2);
            QCOMPARE(servers_.server().call({"HGET", "ur:{u}", "trade"}).text(), field);
        }
    }

    /// The bytes are spelled out from the manual, so a change to the format fails here.
    void theFirstFormatIsWrittenAndRead() {
        servers_.spec.config.settings.cap = 2;
        const auto fleet = open();
        Store& store = fleet->store();
        const Timestamp now = clock_.now();
        store.markRead("u", now - 5s);
        store.markRead("u", "trade", now - 4s);
        store.retract("u", "trade", "gone", now - 1s);
        store.record("u", "trade", "a", now - 3s);
        store.record("u", "trade", "b", now - 2s);
        store.record("u", "trade", "c");
        const auto hexOf = [&](const char* type) {
            return QByteArray::fromStdString(servers_.server().call({"HGET", "ur:{u}", type}).text()).toHex();
        };
        QCOMPARE(hexOf(""), "0101c03509fa7800240c8400");
        QCOMPARE(hexOf("trade"), "0101c0355c73c000240c840001c03509fe60010001"
                                 "000000016a140490"
                                 "a6dfdeaa6a141430"
                                 "e9d71f5e6a140c60"
                                 "84a516846a141c01");
        const TimedEntry entry = ListReader(fleet->keyspace()).entry({"u", "trade"}).value().timed.value();
        QVERIFY(entry.count() == 3 && entry.marker == now - 4s && entry.retractionOf("gone") == now - 1s);
        QVERIFY(entry.holds("b") && entry.messages.back().undated);
    }
};

UNREAD_SUITE(TimedTest)
#include "timed_test.moc"
