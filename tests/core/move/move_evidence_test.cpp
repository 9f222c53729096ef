#include "move_fixture.h"
#include "ops/operations/open_move.h"
#include "redis/ring.h"
#include "support/client_driver.h"
#include "support/fault_proxy.h"
#include "unread/moving.h"

#include <csignal>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// What a step takes for evidence, and which way a repair goes.
class MoveEvidenceTest : public QObject {
    Q_OBJECT

    using Pair = SetsToMove;
    static constexpr int users = Pair::users;

    static std::int64_t total(Operator& fleet) {
        std::int64_t sum = 0;
        for (int user = 0; user < users; ++user) {
            sum += fleet.store().count(std::to_string(user), "trade");
        }
        return sum;
    }

    static std::string spoilersOf(const MoveFiles& move) {
        return move.take("status")["evidence"]["spoiled"].toVariant().toStringList().join(' ').toStdString();
    }

private Q_SLOTS:
    void aStepComparesAgainWhenItsEvidenceIsSpoiled() {
        Pair pair;
        pair.take({"copy --apply", "compare"});
        QVERIFY(pair.move.take("status")["evidence"]["compared_at"].isString());
        QCOMPARE(spoilersOf(pair.move), "");

        // A restart that loses nothing costs only another look.
        pair.fresh.server().call({"SAVE"});
        pair.fresh.server().restart(TestServer::From::SavedFile);
        VERIFY_CONTAINS(spoilersOf(pair.move), "has restarted");
        VERIFY_CONTAINS(pair.move.run("switch").err, "compares the fleets first");
        pair.take({"switch --apply", "back --apply"});
        VERIFY_CONTAINS(spoilersOf(pair.move), "has gone back");

        pair.take({"compare"});
        ops::Move(pair.before.fleet, pair.after.fleet).record().update([](MoveState& state) {
            state.comparedAt -= 1h;
        });
        VERIFY_CONTAINS(spoilersOf(pair.move), "The last compare was 1 h");
        pair.after.store().markRead("0");
        VERIFY_CONTAINS(pair.move.run("switch --apply").err, "1 list that may be wrong in the new fleet");
        QCOMPARE(pair.move.take("status")["phase"], "copying");
    }

    void theLastGoodCopyIsNotDroppedAndCanBeBroughtBackAfterADrop() {
        Pair pair;
        pair.take({"copy --apply", "switch --apply"});
        pair.fresh.server().restart();
        VERIFY_EXIT(pair.move.run("compare"), 1);
        VERIFY_EXIT(pair.move.run("finish --apply --drop-old"), 1);
        QCOMPARE(total(pair.before), 3 * users);
        QCOMPARE(pair.move.take("compare --repair")["repaired"], users);
        const int drop = pair.move.take("finish --apply --drop-old")["dropped"]["job"].toInt();

        // Comparing with what was dropped must not pass for evidence.
        pair.fresh.server().restart();
        pair.take({"compare"});
        VERIFY_CONTAINS(pair.move.run("finish --apply --drop-old").err, "Undo the drop");
        VERIFY_CONTAINS(pair.move.run("compare --repair --keep old").err, "have been dropped");
        pair.undo(drop);
        QCOMPARE(pair.move.run("compare --repair").json()["undecided"], users);
        QCOMPARE(total(pair.after), 0);
        QCOMPARE(pair.move.take("compare --repair --keep higher")["repaired"], users);
        QCOMPARE(total(pair.after), 3 * users);
    }

    void listsThatComeBackFromAnOlderFileAfterTheFinishAreRepaired() {
        for (const bool dropped : {false, true}) {
            Pair pair;
            pair.take({"copy --apply"});
            pair.fresh.server().call({"SAVE"});
            pair.before.store().markRead("0");
            pair.take({"compare --repair", "switch --apply"});
            const QJsonValue finished = pair.move.take(dropped ? "finish --apply --drop-old" : "finish --apply");
            pair.fresh.server().restart(TestServer::From::SavedFile);
            VERIFY_EXIT(pair.move.run("finish --apply --drop-old"), 1);
            if (dropped) {
                pair.undo(finished["dropped"]["job"].toInt());
            }
            QCOMPARE(pair.move.run("compare --repair").json()["undecided"], 1);
            pair.take({"compare --repair --keep old", "finish --apply --drop-old"});
            QCOMPARE(total(pair.after), 3 * (users - 1));
        }
    }

    void theDropStopsWhenTheNewFleetCannotSayThatItIsWhole() {
        Pair pair;
        constexpr int more = 20'000;
        std::vector<Message> messages;
        for (int user = 0; user < more; ++user) {
            messages.push_back({"more" + std::to_string(user), "trade", "a"});
        }
        pair.before.store().record(messages);
        pair.take({"copy --apply --full-speed", "compare --full-speed", "switch --apply", "finish --apply"});
        TestServer& old = pair.old.server();
        pair.fresh.server().call({"ACL", "SETUSER", "default", "-info"});
        VERIFY_CONTAINS(pair.move.run("finish --apply --drop-old").err, "It is not known whether");
        pair.fresh.server().call({"ACL", "SETUSER", "default", "+info"});
        QCOMPARE_GT(old.integer({"DBSIZE"}), more + users);

        Unreadctl drop(pair.move.command("finish --apply --drop-old"));
        waitUntil("the drop has begun", [&] { return old.integer({"DBSIZE"}) < more; });
        pair.fresh.server().kill();
        VERIFY_EXIT(drop.finish(), 1);
    }

    void aStepIsNotFooledByResetCountersOrByBeingRepeated() {
        Pair pair;
        pair.take({"copy --apply", "compare"});
        pair.fresh.flush();
        pair.fresh.server().call({"CONFIG", "RESETSTAT"});
        VERIFY_CONTAINS(spoilersOf(pair.move), "have been reset");
        VERIFY_EXIT(pair.move.run("switch --apply"), 1);
        pair.take({"compare --repair", "switch --apply"});
        pair.fresh.server().restart();
        const CliResult again = pair.move.run("switch --apply");
        VERIFY_EXIT(again, 1);
        VERIFY_CONTAINS(again.err, "move compare --repair");
    }

    void aStepBackIsRefusedWhileItCannotReachAServicesOwnCode() {
        TestFleet old;
        TestFleet fresh;
        const MoveFiles move(withOwnSets(old.spec), fresh.spec);
        move.take("copy --apply");
        move.take("switch --apply");
        fresh.server().kill();
        VERIFY_CONTAINS(move.run("back --apply").err, "learns the phase only there");
        fresh.server().restart();
        QCOMPARE(move.take("back --apply")["phase"], "copying");
    }

    void aWriterTakesNoPhaseFromAMoveThatLedElsewhere() {
        Pair pair;
        pair.take({"copy --apply", "switch --apply", "finish --apply"});
        TestFleet third;
        const MoveFiles again(pair.before.fleet.spec(), inScheme(third.spec, Scheme::Set));
        std::vector<std::unique_ptr<ClientDriver>> writers;
        for (const std::string_view name : clientKindNames.words) {
            writers.push_back(ClientDriver::start(clientKindNames.parse(name)));
            VERIFY_CONTAINS(writers.back()->ask(again.movingRequest()), "Mismatch | ");
        }
        VERIFY_EXIT(runCli({"--fleet", again.to, "publish", "--apply"}), 0);
        for (const auto& writer : writers) {
            QCOMPARE(writer->ask(again.movingRequest()), "ok");
            QCOMPARE(writer->ask("count 0 trade"), "3");
        }
        again.take("copy --apply");
        again.take("switch --apply");
        for (const auto& writer : writers) {
            QCOMPARE(writer->ask("phase") + ", " + writer->ask("count 0 trade"), "switched 0, 3");
        }
    }

    void aFinishedMoveStaysFinishedWhenEveryServerGoesBack() {
        Pair pair;
        pair.take({"copy --apply"});
        pair.fresh.server().call({"SAVE"});
        pair.take({"switch --apply", "finish --apply --drop-old"});
        pair.fresh.server().restart(TestServer::From::SavedFile);
        // Publishing the earlier copy anew must not make it the latest.
        Unreadctl elsewhere({"--fleet", pair.move.to, "publish", "--apply"},
                            {"XDG_DATA_HOME=" + pair.after.folder.path()});
        VERIFY_EXIT(elsewhere.finish(), 0);
        for (const std::string_view name : clientKindNames.words) {
            const auto writer = ClientDriver::start(clientKindNames.parse(name));
            QCOMPARE(writer->ask(pair.move.movingRequest()), "ok");
            QCOMPARE(writer->ask("phase"), "finished 0");
            writer->ask("close");
        }
        // Now only this machine knows.
        pair.old.flush();
        pair.fresh.server().restart(TestServer::From::SavedFile);
        QCOMPARE(pair.move.take("compare --repair")["phase"], "finished");
        QCOMPARE(total(pair.after), 3 * users);
        VERIFY_CONTAINS(pair.fresh.server().call({"GET", "ur:fleet"}).text(), "phase=finished");
    }

    void aRepairIsJournalledAndStopsWhereNeitherSideIsWhole() {
        Pair pair;
        pair.take({"copy --apply", "compare"});
        pair.before.store().markRead("0");
        pair.before.store().record("1", "trade", "more");
        const QString job = QString::number(pair.move.take("compare --repair")["jobs"][0].toInt());
        pair.after.store().record("1", "trade", "since");
        const CliResult undone = runCli({"--json", "--fleet", pair.move.from, "undo", job, "--apply"});
        QVERIFY2(undone.json()["changed"] == 1 && undone.json()["skipped"] == 1, undone.out.c_str());
        QCOMPARE(pair.after.store().count("0", "trade"), 3);
        QVERIFY(pair.after.store().contains("0", "trade", idOf(2)));

        const CliResult stopped = pair.move.run("compare --repair");
        VERIFY_EXIT(stopped, 1);
        VERIFY_CONTAINS(stopped.err, "Neither fleet is known to be whole for 2 lists");
        VERIFY_CONTAINS(stopped.err, "Against the old fleet: Something has written to the new fleet");
        VERIFY_EXIT(pair.move.run("compare --keep new"), 2);
        QCOMPARE(pair.move.take("compare --repair --keep new")["repaired"], 2);
        QVERIFY(pair.before.store().count("0", "trade") == 3 && pair.before.store().count("1", "trade") == 5);
    }

    void eachListKeepsItsUnharmedCopyWhenAServerOfBothFleetsGoesBack() {
        TestFleet servers(3);
        servers.spec.config.servers.ringNaming = redis::RingNaming::Crc32;
        Operator before{inScheme(firstShards(servers, 2), Scheme::Set)};
        Operator after{inScheme(servers.spec, Scheme::Set)};
        const MoveFiles move(before.fleet.spec(), after.fleet.spec());
        const redis::Ring oldRing(before.fleet.config().servers);
        const redis::Ring newRing(after.fleet.config().servers);
        std::vector<std::string> moved;
        for (int number = 0; number < users; ++number) {
            if (const std::string user = std::to_string(number); oldRing.shardOf(user) != newRing.shardOf(user)) {
                fill(before.store(), moved.emplace_back(user), "trade", 3);
            }
        }
        move.take("copy --apply");
        servers.server(1).call({"SAVE"});
        for (const std::string& user : moved) {
            before.store().markRead(user);
            after.store().markRead(user);
        }
        ops::Move(before.fleet, after.fleet).record().update([](MoveState& state) {
            state.sides.old.gaps.missedWrites = state.sides.fresh.gaps.missedWrites = 1;
        });
        servers.server(1).restart(TestServer::From::SavedFile);
        QVERIFY(total(before) > 0 && total(after) > 0);
        VERIFY_CONTAINS(move.run("compare --repair").err, "use '--keep unharmed'");
        move.take("compare --repair --keep unharmed");
        QCOMPARE(total(before) + total(after), 0);
    }

    void aSecondCopyDoesNotOverwriteWhatTheOldFleetHasLost() {
        Pair pair;
        pair.take({"copy --apply"});
        pair.old.server().restart();
        pair.take({"copy --apply"});
        QCOMPARE(total(pair.after), 3 * users);
        VERIFY_CONTAINS(pair.move.run("back --apply").err, "may be wrong in the old fleet");
        pair.take({"compare --repair", "back --apply"});
        QCOMPARE(total(pair.before), 3 * users);
    }

    void aWriteThatTheOldFleetMissedIsRepairedFromTheNew() {
        Pair pair;
        Store before(pair.before.fleet.config());
        Store after(pair.after.fleet.config());
        Moving moving(before, after);
        pair.take({"copy --apply", "switch --apply"});
        pair.old.server().makeFull();
        QCOMPARE(moving.record("0", "trade", "more").count, 4);
        pair.old.server().call({"CONFIG", "SET", "maxmemory", "0"});
        VERIFY_CONTAINS(pair.move.run("back --apply").err, "The old fleet has missed 1 write");
        pair.take({"compare --repair", "back --apply"});
        QCOMPARE(moving.phase(), MovePhase::Copying);
        QCOMPARE(moving.count("0", "trade"), 4);
    }

    void aStepBackNeedsNoServerOfTheNewFleet() {
        Pair pair;
        Store before(pair.before.fleet.config());
        Store after(pair.after.fleet.config());
        Moving moving(before, after);
        pair.take({"copy --apply", "switch --apply"});
        pair.fresh.server().kill();
        pair.take({"back --apply"});
        QCOMPARE(moving.record("0", "trade", "more").count, 4);
    }

    void aCallThatBothSidesRefuseIsNoMissedWrite() {
        const TestFleet old;
        const TestFleet fresh;
        const MoveFiles move(inScheme(old.spec, Scheme::Bloom), inScheme(fresh.spec, Scheme::Bloom));
        move.take("copy --apply");
        move.take("switch --apply");
        for (const std::string_view name : clientKindNames.words) {
            const auto writer = ClientDriver::start(clientKindNames.parse(name));
            QCOMPARE(writer->ask(move.movingRequest()), "ok");
            VERIFY_CONTAINS(writer->ask("record u trade \"\""), "InvalidInput");
            VERIFY_CONTAINS(writer->ask("many u trade \"\" 0"), "InvalidInput");
            writer->ask("record u trade a");
            VERIFY_CONTAINS(writer->ask("retract u trade a"), "Unsupported");
            QCOMPARE(writer->ask("phase"), "switched 0");
            writer->ask("close");
        }
        QCOMPARE(spoilersOf(move), "");
    }

    void aWriterChecksItsOldSide() {
        Pair pair;
        const TestFleet stranger;
        const MoveFiles wrong(stranger.spec, pair.after.fleet.spec());
        std::vector<std::unique_ptr<ClientDriver>> writers;
        for (const std::string_view name : clientKindNames.words) {
            QCOMPARE(writers.emplace_back(ClientDriver::start(clientKindNames.parse(name)))->ask(wrong.movingRequest()),
                     "ok");
        }
        pair.take({"copy --apply"});
        VERIFY_CONTAINS(pair.move.run("switch --apply").err, "has another old fleet");
        for (const auto& writer : writers) {
            QCOMPARE(writer->ask("record 0 trade foreign"), writer == writers.front() ? "new 1" : "repeat 1");
            QCOMPARE(writer->ask("phase"), "idle 0");
            VERIFY_CONTAINS(writer->ask(wrong.movingRequest()), "the move into the new fleet is not from");
        }
        QCOMPARE(total(pair.after), 3 * users);
    }

    void aWriterBesideItsOwnCodeStopsWritingWhenItsLeaseEnds() {
        TestFleet old;
        TestFleet fresh;
        const MoveFiles move(withOwnSets(old.spec), fresh.spec);
        move.take("copy --apply");
        std::vector<std::unique_ptr<ClientDriver>> writers;
        for (const ClientKind kind : {ClientKind::Cpp, ClientKind::Python, ClientKind::Asyncio}) {
            writers.push_back(ClientDriver::start(kind));
            QCOMPARE(writers.back()->ask("moving own:" + old.server().address() + " " + move.to.toStdString()), "ok");
        }
        fresh.server().kill();
        QCOMPARE(writers.back()->ask("record u trade a"), "new 1");
        for (const auto& writer : writers) {
            waitUntil("its lease ends",
                      [&] { return holdsText(writer->ask("record u trade a"), "no server has told"); });
            QCOMPARE(writer->ask("count u trade"), "1");
        }
        fresh.server().restart();
        for (const auto& writer : writers) {
            waitUntil("it writes again", [&] { return writer->ask("record u trade a") == "repeat 1"; });
        }
    }

    void aWriterThatIsPausedWhileItReadsThePhaseReadsItAgain() {
        const TestFleet old;
        TestFleet fresh;
        std::atomic<ClientProcess*> toPause = nullptr;
        const FaultProxy proxy(fresh.server().port(), [&](auto, std::string_view command) {
            if (ClientProcess* writer = holdsText(command, "follower=") ? toPause.exchange(nullptr) : nullptr) {
                writer->signal(SIGSTOP);
            }
            return FaultProxy::Verdict::Pass;
        });
        const MoveFiles move(old.spec, testSpec({proxy.url()}));
        move.take("copy --apply");
        std::vector<std::unique_ptr<ClientProcess>> writers;
        for (const std::string_view kind : clientKindNames.words) {
            writers.push_back(std::make_unique<ClientProcess>(clientKindNames.parse(kind)));
            QCOMPARE(writers.back()->ask(move.movingRequest()), "ok");
            toPause = writers.back().get();
            waitUntil("it is paused", [&] { return toPause == nullptr; });
        }
        const auto leasesEnd = SteadyClock::now() + std::chrono::seconds(21);
        move.take("switch --apply --force");
        move.take("finish --apply --force");
        fresh.open()->store().record("u", "trade", "a");
        std::this_thread::sleep_until(leasesEnd);
        for (const auto& writer : writers) {
            writer->send("count u trade");
            writer->signal(SIGCONT);
            QCOMPARE(writer->receive(), "1");
        }
    }

    void aWriterThatCameAndWentWithoutFollowingSpoilsTheEvidence() {
        Pair pair;
        pair.take({"copy --apply", "compare"});
        {
            Store cronJob(pair.before.fleet.config());
            cronJob.record("0", "trade", "more");
            waitUntil("it is known", [&] { return pair.move.take("status")["writers"].toArray().size() == 1; });
        }
        VERIFY_CONTAINS(pair.move.run("switch --apply").err, "written to the old fleet and not to the new one");
        pair.take({"compare --repair", "switch --apply"});
        QCOMPARE(pair.after.store().count("0", "trade"), 4);
    }

    void whatTheEndOfALifetimeExplainsIsNotHeldAgainstAStep() {
        TestFleet old;
        const TestFleet fresh;
        Operator before(inScheme(old.spec, Scheme::Set));
        fill(before.store(), "ending", "trade", 3);
        old.server().call({"PEXPIRE", "ur:{ending}:s:trade", "60000"});
        const MoveFiles move(before.fleet.spec(), inScheme(fresh.spec, Scheme::Packed));
        move.take("copy --apply");
        old.server().call({"PEXPIRE", "ur:{ending}:s:trade", "1"});
        QCOMPARE(move.take("compare")["excused"], 1);
        move.take("switch --apply");
    }
};

UNREAD_SUITE(MoveEvidenceTest)
#include "move_evidence_test.moc"
