#include "move_fixture.h"
#include "unread/moving.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Moves in which one fleet or both keep times.
class TimedMoveTest : public QObject {
    Q_OBJECT

    const Timestamp start_ = systemTime() - 1h;

private Q_SLOTS:
    void aCopyCarriesTimesMarkersAndRetractions() {
        TestFleet old;
        const TestFleet fresh(2);
        const auto before = old.open();
        before->store().markRead("u", "trade", start_ + 10s);
        before->store().retract("u", "trade", "deleted", start_ + 40s);
        before->store().record("u", "trade", "a", start_ + 20s);
        before->store().record("u", "trade", "b", start_ + 30s);
        before->store().markRead("v", start_ + 10s);
        before->store().record("w", "item", "undated");
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply --full-speed");
        move.take("switch --apply");
        const int dropped = move.take("finish --apply --drop-old")["dropped"]["job"].toInt();
        QCOMPARE(keysMatching(old.server(), "ur:{*"), 0);

        Operator after(fresh.spec);
        QVERIFY(after.store().record("u", "trade", "read", start_ + 10s).stale);
        QVERIFY(after.store().record("u", "trade", "deleted", start_ + 35s).stale);
        QVERIFY(after.store().record("v", "item", "read", start_ + 10s).stale);
        QCOMPARE(after.store().markRead("u", start_ + 20s), 1);
        QCOMPARE(after.store().markRead("w", start_), 1);

        VERIFY_EXIT(runCli({"--fleet", move.from, "undo", QString::number(dropped), "--apply"}), 0);
        QCOMPARE(old.server().integer({"HLEN", "ur:{v}"}), 1);
        QCOMPARE(before->store().count("u", "trade"), 2);
    }

    void aCopyThatIsRefusedMigratesNothing() {
        TestFleet servers(3);
        Operator old(inScheme(firstShards(servers, 2), Scheme::Set));
        for (int user = 0; user < 30; ++user) {
            fill(old.store(), std::to_string(user), "trade", 3);
        }
        FleetSpec fresh = inScheme(servers.spec, Scheme::Timed);
        fresh.config.readOnly = true;
        QVERIFY(MoveFiles(old.fleet.spec(), fresh).run("copy --apply").status != 0);
        fresh.config.readOnly = false;
        servers.server(2).makeFull();
        VERIFY_CONTAINS(MoveFiles(old.fleet.spec(), fresh).run("copy --apply").err, "no room");
        QCOMPARE(old.list("7").scheme, Scheme::Set);
    }

    void aCopySaysWhichListsKeepTheirScheme() {
        const TestFleet servers(3);
        Operator old(inScheme(firstShards(servers, 2), Scheme::Bloom));
        for (int user = 0; user < 30; ++user) {
            fill(old.store(), std::to_string(user), "trade", 3);
        }
        VERIFY_CONTAINS(MoveFiles(old.fleet.spec(), inScheme(servers.spec, Scheme::Timed)).run("copy").out,
                        "keep their schemes until they are read");
    }

    void aServicesOwnCodeCanNameAUsersTypes() {
        TestFleet fresh;
        fresh.spec.config.settings.types.clear();
        Store store(fresh.spec.config);
        Counts unread{{"c7", 2}, {"c9", 3}};
        Moving moving({.record = [](auto, auto, auto) { return Recorded(); },
                       .count = [&](auto, auto type) { return unread[std::string(type)]; },
                       .markRead = [&](auto, auto type) { unread.erase(std::string(type)); },
                       .types =
                           [](auto) {
                               return std::vector<std::string>{"c7", "c9"};
                           }},
                      store);
        QCOMPARE(moving.total("ann"), 5);
        QCOMPARE(moving.markRead("ann"), 5);
        QVERIFY(unread.empty());
    }

    void eraseAlsoFindsWhatTheJournalSavedOfTheOldFleet() {
        TestFleet old;
        const TestFleet fresh;
        old.server().call({"SADD", "unread:42:trade", "a"});
        old.server().call({"SADD", "unread:420:trade", "a"});
        const MoveFiles move(withOwnSets(old.spec), inScheme(fresh.spec, Scheme::Timed));
        move.take("copy --apply --full-speed");
        move.take("switch --apply");
        const int dropped = move.take("finish --apply --drop-old")["dropped"]["job"].toInt();
        QCOMPARE(runCli({"--json", "--fleet", move.to, "erase", "42", "--apply"}).json()["saved_copies"], 1);
        VERIFY_EXIT(runCli({"--fleet", move.from, "undo", QString::number(dropped), "--apply"}), 0);
        QVERIFY(old.server().call({"KEYS", "unread:*"}).texts() == std::vector<std::string>{"unread:420:trade"});
    }

    /// As when two writers' calls cross on their way to the two fleets.
    void eventsThatReachTheFleetsInOppositeOrdersLeaveNoDifference() {
        const TestFleet old;
        const TestFleet fresh;
        Operator first(old.spec);
        Operator second(fresh.spec);
        first.store().record("u", "trade", "a", start_);
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply --full-speed");
        std::vector<std::function<void(Store&)>> events{
            [&](Store& store) { store.record("u", "trade", "b", start_ + 10s); },
            [&](Store& store) { store.record("u", "trade", "c", start_ + 30s); },
            [&](Store& store) { store.record("u", "trade", "d", start_ + 30s); },
            [&](Store& store) { store.markRead("u", start_ + 20s); },
            [&](Store& store) { store.retract("u", "trade", "c", start_ + 40s); }};
        for (Operator* side : {&first, &second}) {
            std::ranges::for_each(events, [&](const auto& event) { event(side->store()); });
            std::ranges::reverse(events);
            QCOMPARE(side->store().count("u", "trade"), 1);
        }
        QCOMPARE(move.take("compare")["different"], 0);

        // A read that one fleet has missed is found, though both count the same.
        first.store().markRead("u", "trade", start_ + 25s);
        QCOMPARE(move.run("compare").json()["different"], 1);
        QCOMPARE(move.take("compare --repair")["repaired"], 1);
        QVERIFY(second.store().record("u", "trade", "late", start_ + 25s).stale);
    }

    void aRepairOfTheOldFleetKeepsAWriteThatIsOnItsWay() {
        TestFleet old;
        const TestFleet fresh;
        const auto before = old.open();
        before->store().record("u", "trade", "a", start_);
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply --full-speed");
        move.take("switch --apply");
        old.server().restart();
        old.open()->store().record("u", "trade", "on its way", start_ + 10s);
        (void)move.run("compare --repair");
        QCOMPARE(old.open()->store().count("u", "trade"), 2);
    }

    void whatOnlyTheTimedSideKeepsIsNoDifference() {
        const TestFleet old;
        const TestFleet fresh;
        const MoveFiles move(inScheme(old.spec, Scheme::Set), inScheme(fresh.spec, Scheme::Timed));
        Store from(inScheme(old.spec, Scheme::Set).config);
        Store to(inScheme(fresh.spec, Scheme::Timed).config);
        Moving moving(from, to);
        moving.record("u", "trade", "before", start_);
        move.take("copy --apply --full-speed");
        moving.record("u", "trade", "shown", start_ + 10s);
        moving.record("u", "trade", "later", start_ + 20s);
        moving.markRead("u", "trade", start_ + 10s);
        QCOMPARE(moving.count("u", "trade"), 0);
        QCOMPARE(move.take("compare --repair")["repaired"], 0);
        move.take("switch --apply");
        QCOMPARE(moving.count("u", "trade"), 1);
        QVERIFY(moving.record("u", "trade", "shown", start_ + 10s).stale);
    }
};

UNREAD_SUITE(TimedMoveTest)
#include "timed_move_test.moc"
