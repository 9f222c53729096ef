#include "move_fixture.h"
#include "support/client_driver.h"
#include "unread/moving.h"
#include "unread/service/announcer.h"

#include <csignal>

using namespace unread;
using namespace unread::test;

/// When writers keep repeats from the new fleet, and what a move says if an old server restarts in that time.
class HeldBackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anIdThatOlderDataStillHasReachesTheNewFleetAsSoonAsTheCopyEnds() {
        for (const std::string_view name : clientKindNames.words) {
            SetsToMove pair;
            const auto writer = ClientDriver::start(clientKindNames.parse(name));
            QCOMPARE(writer->ask(pair.move.movingRequest()), "ok");
            pair.take({"copy --apply"});
            // As on a replica that has missed the read of this id.
            pair.before.store().record("0", "trade", "again");
            QCOMPARE(writer->ask("record 0 trade again"), "repeat 4");
            QCOMPARE(pair.after.store().count("0", "trade"), 4);
        }
    }

    void olderDataIsALossWhereWritersHoldBackRepeats() {
        for (const char* step : {"compare", "switch --apply", "switch --apply --force", "back --apply --force"}) {
            TestFleet old;
            const TestFleet fresh;
            Operator before{inScheme(old.spec, Scheme::Bloom)};
            Operator after{inScheme(fresh.spec, Scheme::Packed)};
            const MoveFiles move(before.fleet.spec(), after.fleet.spec());
            Moving moving(before.store(), after.store());
            moving.record("u", "trade", "again");
            move.take("copy --apply");
            move.take("compare");
            old.server().call({"SAVE"});
            moving.markRead("u", "trade");
            old.server().restart(TestServer::From::SavedFile);
            QCOMPARE(moving.count("u", "trade"), 1);
            QVERIFY(!moving.record("u", "trade", "again").isNew);
            QCOMPARE(after.store().count("u", "trade"), 0);
            VERIFY_CONTAINS(move.run(step).err, "may be lost for good");
            QVERIFY(move.take("status")["evidence"]["lost"].isString());
        }
    }

    void aWriterOfAnEarlierReleaseGoesOnHoldingBackRepeats() {
        SetsToMove pair;
        // Such a writer says its phase, but has no name.
        Announcer earlier(pair.after.fleet.keyspace(), true);
        QVERIFY(earlier.follow({.phase = "idle"}));
        Unreadctl copy(pair.move.command("copy --apply"));
        waitUntil("the copy has begun", [&] { return pair.move.take("status")["phase"] == "copying"; });
        QVERIFY(earlier.follow({.phase = "copying"}));
        VERIFY_EXIT(copy.finish(), 0);
        pair.old.server().restart();
        QVERIFY(pair.move.take("status")["evidence"]["lost"].isString());
    }

    void aRestartAfterACopyThatWasContinuedIsNoLoss() {
        SetsToMove pair;
        std::vector<Message> messages;
        for (int user = 0; user < 20'000; ++user) {
            messages.push_back({"more" + std::to_string(user), "trade", "a"});
        }
        pair.before.store().record(messages);
        Moving moving(pair.before.store(), pair.after.store());
        Unreadctl copy(pair.move.command("copy --apply"));
        waitUntil("the copy has begun", [&] { return pair.fresh.server().integer({"DBSIZE"}) > 100; });
        copy.signal(SIGINT);
        QCOMPARE(copy.finish().json()["state"], "interrupted");
        pair.take({"copy --apply --full-speed"});
        pair.old.server().restart();
        QVERIFY(pair.move.take("status")["evidence"]["lost"].isNull());
        pair.before.store().record("0", "trade", "again");
        QVERIFY(!moving.record("0", "trade", "again").isNew);
        QCOMPARE(pair.after.store().count("0", "trade"), 4);
    }
};

UNREAD_SUITE(HeldBackTest)
#include "held_back_test.moc"
