#include "redis/parallel.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;
using namespace std::string_literals;

class StoreTest : public QObject {
    Q_OBJECT

    TestFleet servers_{3};
    const FleetSpec usual_ = servers_.spec;

    static ListInfo listOf(ops::Fleet& fleet, const std::string& user = "u", const std::string& type = "trade") {
        return ListReader(fleet.keyspace()).read({user, type});
    }

    void setLifetimes(Millis left) {
        for (const auto& entry : servers_.serverOf("u").dump()) {
            servers_.serverOf("u").call({"PEXPIRE", entry.first, std::to_string(left.count())});
        }
    }

    bool everyLifetimeIsNear(Millis expected) {
        const auto keys = servers_.serverOf("u").dump();
        return !keys.empty() && std::ranges::all_of(keys, [&](const auto& entry) {
            return std::chrono::abs(Millis(servers_.serverOf("u").integer({"PTTL", entry.first})) - expected) < 1min;
        });
    }

private Q_SLOTS:
    void init() {
        servers_.flush();
        servers_.spec = usual_;
    }

    void countsEachIdOnce() {
        for (const Scheme scheme : allSchemes) {
            const auto fleet = servers_.open(scheme);
            Store& store = fleet->store();
            QVERIFY(store.record("u", "trade", "a").isNew);
            QVERIFY(!store.record("u", "trade", "a").isNew);
            QCOMPARE(store.record("u", "trade", "b").count, 2);
            QCOMPARE(store.record("u", "item", "a").count, 1);
            QCOMPARE(listOf(*fleet).scheme, scheme);
            QVERIFY(store.contains("u", "trade", "b") && !store.contains("u", "item", "b"));
            QCOMPARE(store.markRead("u", "trade"), 2);
            QCOMPARE(store.count("u", "trade"), 0);
            QCOMPARE(store.count("u", "item"), 1);
            QVERIFY(store.record("u", "trade", "a").isNew);
            QCOMPARE(store.markRead("u"), 2);
            // Only the time of a read is left, and only where the next list will be timed.
            QCOMPARE(servers_.serverOf("u").dump().size(), fleet->config().scheme() == Scheme::Timed ? 1U : 0U);
        }
    }

    void theBadgeStopsAtTheCap() {
        for (const Scheme scheme : allSchemes) {
            const auto fleet = servers_.open(scheme);
            Store& store = fleet->store();
            fill(store, "u", "trade", 99);
            QCOMPARE(store.badge(store.count("u", "trade")), "99");
            fill(store, "u", "trade", 3, 99);
            QCOMPARE(store.badge(store.count("u", "trade")), "99+");
            store.markRead("u");
        }
    }

    void takesAnyBytes() {
        servers_.spec.config.settings.types = {};
        const std::vector<std::string> names{"{a}",
                                             "}",
                                             "%7Ba%7D",
                                             "a:s:b",
                                             "*?[\\",
                                             "未读",
                                             "a\0b"s,
                                             "a\0c"s,
                                             "\xff\r\n",
                                             "9223372036854775806",
                                             "9223372036854775807",
                                             "007",
                                             "7",
                                             "1e3",
                                             "']]--"};
        for (const Scheme scheme : allSchemes) {
            const auto fleet = servers_.open(scheme);
            for (const auto& name : names) {
                QVERIFY(fleet->store().record("ids", "trade", name).isNew);
                QCOMPARE(fleet->store().record("types", name, "a").count, 1);
                QCOMPARE(fleet->store().record(name, "trade", "a").count, 1);
                const KeyLayout& layout = fleet->keyspace().layout();
                QVERIFY(layout.parse(layout.key(KeyKind::Set, name, name)) == (ParsedKey{KeyKind::Set, name, name}));
            }
            QCOMPARE(fleet->store().count("ids", "trade"), std::ssize(names));
            QCOMPARE(ListReader(servers_.open()->keyspace()).readUser("types").lists.size(), names.size());
            QCOMPARE(servers_.open()->store().markRead("types"), std::ssize(names));
            servers_.flush();
        }
    }

    void refusesWhatIsPastALimitAndKeepsTheRest() {
        const auto fleet = servers_.open();
        const std::string longest(1024, 'x');
        const std::vector<Message> messages{{"", "trade", "a"},
                                            {"u", "trade", ""},
                                            {longest + "x", "trade", "a"},
                                            {"u", "trade", longest + "x"},
                                            {"u", "trades", "a"},
                                            {longest, "trade", longest}};
        const auto results = fleet->store().record(messages);
        VERIFY_FAILS(results[0].value(), InvalidInput, "user must not be empty");
        VERIFY_FAILS(results[1].value(), InvalidInput, "id must not be empty");
        VERIFY_FAILS(results[2].value(), InvalidInput, "limit is 1024");
        VERIFY_FAILS(results[3].value(), InvalidInput, "limit is 1024");
        VERIFY_FAILS(results[4].value(), InvalidInput, "trade, item, refund");
        QVERIFY(results[5].value().isNew);
    }

    void aBatchKeepsItsOrder() {
        const auto fleet = servers_.open(Scheme::SetCounter);
        std::vector<Message> messages;
        for (int i = 0; i < 2000; ++i) {
            messages.push_back({"user" + std::to_string(i / 2 % 10), "trade", idOf(i / 2)});
        }
        const auto results = fleet->store().record(messages);
        for (std::size_t i = 0; i < results.size(); ++i) {
            QCOMPARE(results[i].value().isNew, i % 2 == 0);
            QCOMPARE(results[i].value().count, static_cast<std::int64_t>(i / 20 + 1));
        }
    }

    void aHugeBatchKeepsEachUsersOrder() {
        const auto fleet = servers_.open(Scheme::Timed);
        std::vector<Message> messages;
        for (int i = 0; i < 12'000; ++i) {
            messages.push_back({"user" + std::to_string(i / 2 % 200), "trade", idOf(i / 2)});
        }
        messages.push_back({"user0", "trade", ""});
        const auto results = fleet->store().record(messages);
        for (std::size_t i = 0; i + 1 < results.size(); ++i) {
            QCOMPARE(results[i].value().isNew, i % 2 == 0);
            QCOMPARE(results[i].value().count, static_cast<std::int64_t>(i / 400 + 1));
        }
        QCOMPARE(results.back().error().kind(), ErrorKind::InvalidInput);
    }

    void concurrentWritersCountEachIdOnce() {
        for (const Scheme scheme : allSchemes) {
            const std::array fleets{servers_.open(scheme), servers_.open(scheme)};
            std::atomic<int> counted = 0;
            inParallel(6, [&](std::size_t writer) {
                for (std::size_t i = 0; i < 80; ++i) {
                    const std::string id = std::to_string((i + writer * 13) % 80);
                    counted += fleets.at(writer % 2)->store().record("u", "trade", id).isNew ? 1 : 0;
                }
            });
            QCOMPARE(counted.load(), 80);
            QCOMPARE(fleets[0]->store().markRead("u"), 80);
        }
    }

    void onlyANewIdRenewsTheLifetime() {
        for (const Expiry expiry : {Expiry::Renew, Expiry::Fixed}) {
            for (const Scheme scheme : {Scheme::Set, Scheme::SetCounter, Scheme::Bloom}) {
                servers_.spec.config.settings.expiry = expiry;
                const auto fleet = servers_.open(scheme);
                fleet->store().record("u", "trade", "a");
                QVERIFY(everyLifetimeIsNear(168h));
                setLifetimes(1h);
                fleet->store().record("u", "trade", "a");
                QVERIFY(everyLifetimeIsNear(1h));
                fleet->store().record("u", "trade", "b");
                QVERIFY(everyLifetimeIsNear(expiry == Expiry::Renew ? 168h : 1h));
                // After a clear, new ids must not outlast the counter.
                ListEditor(fleet->keyspace()).apply({"u", "trade"}, {Action::Clear});
                QCOMPARE(fleet->store().record("u", "trade", "c").count, 3);
                QVERIFY(everyLifetimeIsNear(expiry == Expiry::Renew ? 168h : 1h));
                servers_.flush();
            }
        }
    }

    void aDatedMessageLivesFromItsOwnTime() {
        const auto fleet = servers_.open(Scheme::Bloom);
        const auto recordAged = [&](const char* id, Millis age) {
            const Message message{"u", "trade", id, systemTime() - age};
            return fleet->store().record({&message, 1}).front().value();
        };
        QVERIFY(recordAged("a", 169h).expired);
        QCOMPARE(recordAged("b", 100h).count, 1);
        QVERIFY(everyLifetimeIsNear(68h));
        QCOMPARE(recordAged("c", 160h).count, 2);
        QVERIFY(everyLifetimeIsNear(68h));
        QCOMPARE(recordAged("d", -500h).count, 3);
        QVERIFY(everyLifetimeIsNear(168h));
    }

    void listsReallyExpire() {
        servers_.spec.config.settings.retention = 1s;
        for (const Scheme scheme : allSchemes) {
            servers_.open(scheme)->store().record(std::string(schemeNames(scheme)), "trade", "a");
        }
        for (std::size_t i = 0; i < servers_.size(); ++i) {
            QTRY_VERIFY_WITH_TIMEOUT(servers_.server(i).dump().empty(), 20000);
        }
    }

    void storedDataThenThePinThenTheDefaultDecide() {
        servers_.spec.config.settings.defaultRefresh = 20ms;
        const auto writer = servers_.open(Scheme::Set);
        const auto console = servers_.open(Scheme::Set);
        SchemeChoices choices(console->keyspace());
        writer->store().record("u", "trade", "a");
        QVERIFY(!choices.defaultScheme().stored);

        choices.setDefaultScheme(Scheme::Packed);
        QTRY_COMPARE_WITH_TIMEOUT(listOf(*writer, "u", "item").scheme, Scheme::Packed, 20000);
        writer->store().record("u", "item", "a");
        choices.pin("u", Scheme::Bloom);
        for (const char* type : {"trade", "item", "refund"}) {
            writer->store().record("u", type, "b");
        }
        QCOMPARE(listOf(*console, "u", "trade").scheme, Scheme::Set);
        QCOMPARE(listOf(*console, "u", "item").scheme, Scheme::Packed);
        QCOMPARE(listOf(*console, "u", "refund").scheme, Scheme::Bloom);

        QCOMPARE(writer->store().markRead("u"), 5);
        QCOMPARE(servers_.serverOf("u").integer({"PTTL", "ur:{u}:pin"}), -1);
        QVERIFY(choices.unpin("u") && !choices.unpin("u"));
        servers_.server(1).call({"FLUSHALL"});
        QVERIFY(!choices.defaultScheme().uniform);
    }
};

UNREAD_SUITE(StoreTest)
#include "store_test.moc"
