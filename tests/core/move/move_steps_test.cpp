#include "move_fixture.h"
#include "redis/info.h"
#include "unread/moving.h"
#include "unread/scheme_choices.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Each step of a move on the command line, with writers that stand still.
class MoveStepsTest : public QObject {
    Q_OBJECT

    static std::string linesOf(const QJsonValue& json) {
        return (json["notes"].toVariant().toStringList() + json["warnings"].toVariant().toStringList())
            .join('\n')
            .toStdString();
    }

private Q_SLOTS:
    void everySchemeIntoEveryOther() {
        TestFleet old;
        const std::array sizes{1, 40, 100, 1700};
        for (const Scheme scheme : allSchemes) {
            const auto writer = old.open(scheme);
            for (const int size : sizes) {
                fill(writer->store(), std::string(schemeNames(scheme)) + std::to_string(size), "trade", size);
            }
        }
        old.server().call({"SET", "ur:{cleared}:c:item", "7", "EX", "3600"});
        Operator before(old.spec);
        for (const Scheme target : allSchemes) {
            TestFleet fresh(2);
            const MoveFiles move(old.spec, inScheme(fresh.spec, target));
            const QJsonValue preview = move.take("copy");
            QCOMPARE(fresh.server().integer({"DBSIZE"}), 0);
            VERIFY_CONTAINS(linesOf(preview), traitsOf(target).listsIds ? "The ids of 12 lists" : "The ids of 8 lists");
            const QJsonValue copied = move.take("copy --apply --full-speed");
            QCOMPARE(copied["changed"], 21);
            QCOMPARE(copied["phase"], "copying");
            QCOMPARE(move.take("compare")["compared"], 21);

            Operator after(inScheme(fresh.spec, target));
            for (const Scheme scheme : allSchemes) {
                for (const int size : sizes) {
                    const std::string user = std::string(schemeNames(scheme)) + std::to_string(size);
                    const ListInfo was = before.list(user);
                    const ListInfo is = after.list(user);
                    QCOMPARE(is.count,
                             target == Scheme::Packed ? std::min<std::int64_t>(100, was.count.value()) : was.count);
                    QVERIFY(is.ttl > was.ttl.value() - 1min &&
                            is.ttl < was.ttl.value() + (target == Scheme::Packed ? 24h : 1min));
                    const bool carried = traitsOf(scheme).listsIds || scheme == target;
                    QVERIFY2(size > 100 || after.store().contains(user, "trade", idOf(0)) == carried, user.c_str());
                    QVERIFY(!carried || is.scheme == target);
                    QVERIFY(!carried || !traitsOf(target).listsIds || is.setSize == size);
                }
            }
            QCOMPARE(after.store().count("cleared", "item"), 7);
            move.take("back --apply");
        }
    }

    void whatAServicesOwnCodeThrowsIsThrownOnWhileItsSideIsRead() {
        TestFleet old;
        const TestFleet fresh;
        const MoveFiles move(withOwnSets(old.spec), fresh.spec);
        const auto fails = [](auto...) -> Recorded { throw std::out_of_range("the service's"); };
        const Moving::OwnCode own{fails, [](auto...) { return 0; }, [](auto...) {}};
        move.take("copy --apply");
        {
            Store store(fresh.spec.config);
            Moving moving(own, store);
            QVERIFY_THROWS_EXCEPTION(std::out_of_range, moving.record("u", "trade", "a"));
            const std::vector<Message> batch{{"u", "trade", "a"}};
            VERIFY_FAILS(moving.record(batch).front().value(), OutcomeUnknown, "the service's");
            QCOMPARE(store.count("u", "trade"), 0);
        }
        move.take("compare --repair");
        move.take("switch --apply");
        Store store(fresh.spec.config);
        Moving moving(own, store);
        QCOMPARE(moving.record("u", "trade", "a").count, 1);
        QCOMPARE(moving.missedWrites(), 1);
    }

    void aServicesOwnEncodingsAndFiltersArriveAsOurs() {
        TestFleet servers;
        FleetSpec old = servers.spec;
        old.config.settings.bloom = BloomGeometry::sizedFor(100, 0.0001, BloomHash::JedisMurmur);
        old.config.keys = KeyTemplates{{{KeyKind::Set, "s:<user>:<type>"},
                                        {KeyKind::Filter, "b:<user>:<type>"},
                                        {KeyKind::Counter, "c:<user>:<type>"}}};
        old.config.keys->ids = Encoding::Json;
        fill(Operator(inScheme(old, Scheme::Set)).store(), "set", "trade", 5);
        fill(Operator(old).store(), "filter", "trade", 9);
        const MoveFiles move(old, inScheme(servers.spec, Scheme::Bloom));
        QCOMPARE(move.take("copy --apply")["changed"], 2);
        Operator after(servers.spec);
        QCOMPARE(after.store().record("set", "trade", idOf(4)).count, 5);
        QCOMPARE(after.store().record("filter", "trade", idOf(8)).count, 9);
    }

    void compareFindsAndRepairsEachKindOfDifference() {
        const TestFleet old;
        const TestFleet fresh;
        Operator before(inScheme(old.spec, Scheme::Set));
        Operator after(inScheme(fresh.spec, Scheme::Packed));
        for (const char* user : {"same", "behind", "read", "refilled", "missing"}) {
            fill(before.store(), user, "trade", 3);
        }
        const MoveFiles move(before.fleet.spec(), after.fleet.spec());
        QCOMPARE(move.run("compare").json()["different"], 5);
        VERIFY_EXIT(move.run("compare --repair"), 1);
        VERIFY_CONTAINS(move.run("switch --apply").err, "the move is idle");
        move.take("copy --apply");
        VERIFY_CONTAINS(move.run("switch").err, "No compare has ended");

        before.store().record("behind", "trade", "more");
        before.store().markRead("read");
        before.store().markRead("refilled");
        fill(before.store(), "refilled", "trade", 3, 50);
        after.store().markRead("missing");
        const CliResult found = move.run("compare");
        VERIFY_EXIT(found, 1);
        QCOMPARE(found.json()["different"], 4);
        VERIFY_CONTAINS(found.out, "the old fleet has 4, and the new one 3");
        VERIFY_CONTAINS(found.out, "lacks some of the ids");
        const CliResult refused = move.run("switch --apply");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "The last compare found 4 lists");

        QCOMPARE(move.take("compare --repair")["repaired"], 4);
        QCOMPARE(move.take("compare")["different"], 0);
        QCOMPARE(after.store().count("read", "trade"), 0);
        QVERIFY(after.store().record("refilled", "trade", idOf(0)).isNew);
        QCOMPARE(move.take("switch")["applied"], false);
        QCOMPARE(move.take("status")["phase"], "copying");
        QCOMPARE(move.take("switch --apply")["phase"], "switched");
    }

    void aWriterThatDoesNotFollowOrMissedAWriteHoldsUpTheSwitch() {
        const TestFleet old;
        TestFleet fresh;
        const MoveFiles move(old.spec, fresh.spec);
        auto plain = std::make_unique<Store>(old.spec.config);
        plain->record("u", "trade", "a");
        waitUntil("it is known", [&] { return move.take("status")["writers"].toArray().size() == 1; });
        move.take("copy --apply");
        move.take("compare");
        VERIFY_CONTAINS(move.run("switch --apply").err, "does not follow the move");

        Store store(fresh.spec.config);
        Moving moving(*plain, store);
        waitUntil("it follows", [&] {
            return move.take("status")["writers"][0]["follows"].toBool() &&
                   move.take("status")["writers"].toArray().size() == 1;
        });
        VERIFY_CONTAINS(move.run("switch").err, "written to the old fleet and not to the new one");
        move.take("compare");
        fresh.server().makeFull();
        QCOMPARE(moving.record("u", "trade", "b").count, 2);
        fresh.server().call({"CONFIG", "SET", "maxmemory", "0"});
        waitUntil("the miss is known", [&] { return move.take("status")["writers"][0]["missed_writes"] == 1; });
        VERIFY_CONTAINS(move.run("switch --apply").err, "The new fleet has missed 1 write");
        QCOMPARE(move.take("switch --apply --force")["phase"], "switched");
        QCOMPARE(moving.phase(), MovePhase::Switched);

        // A server that comes back empty does not send the writer back to the old fleet.
        fresh.flush();
        QTest::qSleep(1200);
        QCOMPARE(moving.phase(), MovePhase::Switched);
    }

    void aMoveKnowsWhichFleetItIsFrom() {
        const TestFleet old;
        const TestFleet fresh;
        TestFleet stranger;
        fill(old.open()->store(), "u", "trade", 3);
        fill(stranger.open()->store(), "v", "trade", 3);
        const auto before = stranger.server().dumpBesideJobLog();
        MoveFiles(old.spec, fresh.spec).take("copy --apply");
        const MoveFiles wrong(stranger.spec, fresh.spec);
        for (const char* step : {"compare --repair", "copy --apply", "finish --apply --force --drop-old"}) {
            VERIFY_CONTAINS(wrong.run(step).err, "is from another fleet");
        }
        MoveFiles(old.spec, fresh.spec).take("back --apply");
        VERIFY_CONTAINS(MoveFiles(stranger.spec, fresh.spec).run("copy --apply").err, "already has lists");
        QCOMPARE(fresh.open()->store().count("u", "trade"), 3);
        QVERIFY(stranger.server().dumpBesideJobLog() == before);
    }

    void onceSwitchedADifferenceThatNothingExplainsLowersNoBadge() {
        TestFleet old;
        const TestFleet fresh;
        Store before(old.spec.config);
        Store after(fresh.spec.config);
        Moving moving(before, after);
        moving.record("u", "trade", "a");
        moving.record("v", "trade", "a");
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply");
        move.take("switch --apply");
        VERIFY_CONTAINS(move.run("copy --apply").err, "the move is switched");

        // Each side loses a list, and gets it back from the other. The new one also learns when u read.
        old.open()->store().markRead("u");
        fresh.open()->store().markRead("v");
        QCOMPARE(move.take("compare --repair")["repaired"], 3);
        QCOMPARE(move.take("compare")["different"], 0);
        QVERIFY(moving.count("u", "trade") == 1 && moving.count("v", "trade") == 1);
        QCOMPARE(before.count("u", "trade"), 1);
    }

    void theOldKeysCanBeDroppedAfterTheServiceHasLeft() {
        TestFleet servers(2);
        const MoveFiles move(firstShards(servers, 1), servers.spec);
        fill(Operator(firstShards(servers, 1)).store(), servers.userOn(1), "trade", 3);
        for (const char* step : {"copy --apply", "compare", "switch --apply", "finish --apply"}) {
            move.take(step);
        }
        Store service(servers.spec.config);
        service.record(servers.userOn(0), "trade", "a");
        waitUntil("it is known", [&] { return servers.server(0).integer({"EXISTS", "ur:writers"}) == 1; });
        VERIFY_CONTAINS(runCli({"--fleet", move.from, "record", "u", "trade", "a"}).err,
                        "refused. A move out of this fleet");
        QCOMPARE(move.take("finish --apply --drop-old")["dropped"]["changed"], 1);
        QCOMPARE(service.count(servers.userOn(0), "trade") + service.count(servers.userOn(1), "trade"), 4);
    }

    void aMoveThatWentBackStartsAfresh() {
        const TestFleet old;
        const TestFleet fresh;
        Operator before(old.spec);
        fill(before.store(), "u", "trade", 3);
        fill(before.store(), "v", "trade", 3);
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply");
        QCOMPARE(move.take("back --apply")["phase"], "idle");
        before.store().markRead("u");
        fill(before.store(), "v", "trade", 9);
        VERIFY_CONTAINS(linesOf(move.take("copy --apply")), "1 list is only in the new fleet");
        Operator after(fresh.spec);
        QCOMPARE(after.store().count("u", "trade"), 0);
        QCOMPARE(after.store().count("v", "trade"), 9);
    }

    void onlyListsWhosePlaceChangesAreCopiedOrDropped() {
        TestFleet servers(4);
        servers.spec.config.servers.ringNaming = redis::RingNaming::Crc32;
        const FleetSpec three = firstShards(servers, 3);
        Operator before(three);
        Operator after(servers.spec);
        SchemeChoices choices(before.fleet.keyspace());
        choices.setDefaultScheme(Scheme::Packed);
        int moved = 0;
        for (int i = 0; i < 100; ++i) {
            const std::string user = std::to_string(i);
            choices.pin(user, i % 2 == 0 ? Scheme::Set : Scheme::Packed);
            fill(before.store(), user, "trade", i == 2 ? 2000 : 4);
            moved += before.list(user).instance() !=
                             after.fleet.keyspace().client().node(after.fleet.keyspace().client().route(user)).address()
                         ? 1
                         : 0;
        }
        const auto verifyAll = [](Operator& fleet) {
            for (int i = 0; i < 100; ++i) {
                const ListInfo list = fleet.list(std::to_string(i));
                QVERIFY(!list.misplaced && list.count == (i == 2 ? 2000 : 4));
                QCOMPARE(list.scheme, i % 2 == 0 ? Scheme::Set : Scheme::Packed);
            }
        };
        // There, back, and there again: no earlier move's phase may be taken for this one's.
        for (const bool grows : {true, false, true}) {
            const MoveFiles move(grows ? three : servers.spec, grows ? servers.spec : three);
            QCOMPARE(move.take("status")["phase"], "idle");
            QCOMPARE(move.take("copy --apply")["changed"], moved);
            QCOMPARE(servers.server(3).call({"GET", "ur:default"}).text(), "packed");
            for (const QString& file : {move.from, move.to}) {
                const CliResult published = runCli({"--json", "--fleet", file, "publish"});
                QVERIFY2(published.json()["fleet"].isString() && !holdsText(published.err, "differ"),
                         published.err.c_str());
            }
            move.take("compare");
            move.take("switch --apply");
            const QJsonValue dropped = move.take("finish --apply --drop-old")["dropped"];
            QCOMPARE(dropped["changed"], 2 * moved);
            verifyAll(grows ? after : before);
            VERIFY_CONTAINS(move.run("back --apply").err, "finished");
            VERIFY_CONTAINS(move.run("copy --apply").err, "finished");
            if (!grows) {
                VERIFY_EXIT(runCli({"--fleet", move.from, "undo", QString::number(dropped["job"].toInt()), "--apply"}),
                            0);
                verifyAll(after);
            }
        }
    }

    void aPreviewSaysWhatTheSettingsDoAndWhetherItFits() {
        TestFleet servers;
        const FleetSpec old = withOwnSets(servers.spec);
        Operator before(old);
        for (int user = 0; user < 30; ++user) {
            fill(before.store(), std::to_string(user), "trade", user < 10 ? 3000 : 30);
        }
        FleetSpec fresh = inScheme(servers.spec, Scheme::Packed);
        fresh.config.settings.cap = 50;
        fresh.config.settings.retention = 48h;
        servers.server().makeFull(1.5);
        const std::string said = linesOf(MoveFiles(old, fresh).take("copy"));
        VERIFY_CONTAINS(said, "The cap falls from 100 to 50, so 10 badges change to 49+");
        VERIFY_CONTAINS(said, "The retention changes from 7d to 2d");
        VERIFY_CONTAINS(said, "Both fleets fit on");

        const MoveFiles tooBig(old, inScheme(servers.spec, Scheme::Set));
        servers.server().makeFull(1.3);
        VERIFY_CONTAINS(tooBig.run("copy").out, "A cleanup to under");
        VERIFY_CONTAINS(tooBig.run("copy --apply").err, "has no room for this");
        QCOMPARE(tooBig.take("status")["phase"], "idle");
        QCOMPARE(keysMatching(servers.server(), "ur:{*"), 0);
    }

    void aFullFleetCanBeCopiedAndAFillingOneIsNotOverfilled() {
        TestFleet old;
        TestFleet fresh;
        Operator before(inScheme(old.spec, Scheme::Set));
        fill(before.store(), "big", "trade", 30'000);
        old.server().makeFull();
        fresh.server().call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        // The pin makes the preview's estimate, which is for packed lists, far too low.
        const MoveFiles misjudged(before.fleet.spec(), inScheme(fresh.spec, Scheme::Packed));
        fresh.server().call({"SET", "ur:{big}:pin", "set"});
        fresh.server().call({"CONFIG", "SET", "maxmemory", std::to_string(fresh.server().usedMemory() + 1'500'000)});
        const CliResult stopped = misjudged.run("copy --apply");
        VERIFY_EXIT(stopped, 1);
        VERIFY_CONTAINS(stopped.err, "stops short of its maxmemory");
        QCOMPARE(redis::Info(fresh.server().call({"INFO", "stats"}).text()).number("evicted_keys"), 0);
        fresh.server().call({"CONFIG", "SET", "maxmemory", "0"});
        QCOMPARE(misjudged.take("copy --apply")["job"], stopped.json()["job"]);
        QCOMPARE(fresh.server().integer({"SCARD", "ur:{big}:s:trade"}), 30'000);
    }

    void aMoveThatCannotWorkIsRefused() {
        TestFleet servers(2);
        const FleetSpec first = firstShards(servers, 1);
        VERIFY_CONTAINS(MoveFiles(first, first).run("status").err, "name and place lists alike");
        VERIFY_CONTAINS(MoveFiles(first, withOwnSets(servers.spec)).run("status").err, "by the scripts alone");
        FleetSpec partly = withOwnSets(first);
        partly.config.keys->writers = Writers::Scripts;
        VERIFY_CONTAINS(MoveFiles(partly, first).run("status").err, "some of their keys have the same names");
        FleetSpec other = testSpec({servers.server(1).url()});
        fill(Operator(other).store(), "somebody", "trade", 1);
        VERIFY_CONTAINS(MoveFiles(first, other).run("copy --apply").err, "already has lists");
        QCOMPARE(Operator(other).store().count("somebody", "trade"), 1);
        other.config.settings.types = {"trade"};
        VERIFY_CONTAINS(MoveFiles(first, other).run("status").err, "types lack");
    }
};

UNREAD_SUITE(MoveStepsTest)
#include "move_steps_test.moc"
