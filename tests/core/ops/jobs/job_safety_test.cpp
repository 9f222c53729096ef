#include "ops/health/doctor/doctor.h"
#include "ops/jobs/replay/replay.h"
#include "ops/lists/census/census.h"
#include "redis/info.h"
#include "redis/parallel.h"
#include "support/fault_proxy.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "support/unreadctl.h"
#include "unread/tools/staging_key.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;
using namespace std::chrono_literals;

/// What a job must not assume of the servers, or of its own journal.
class JobSafetyTest : public QObject {
    Q_OBJECT

    using Verdict = FaultProxy::Verdict;

    static void addSets(TestServer& server, int users, int ids) {
        server.call({"EVAL",
                     ("for u = 1, ARGV[1] do local key = 'ur:{' .. u .. '}:s:trade' "
                      "for i = 1, ARGV[2] do redis.call('SADD', key, 'message-' .. i) end redis.call('EXPIRE', key, "
                      "86400) end"),
                     "0", std::to_string(users), std::to_string(ids)});
    }

    static void leaveRoom(JobFixture& rig, std::int64_t bytes) {
        const std::string limit = std::to_string(rig.usedMemory() + bytes);
        rig.servers.server().call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        rig.servers.server().call({"CONFIG", "SET", "maxmemory", limit});
    }

    static std::int64_t evicted(TestServer& server) {
        return redis::Info(server.call({"INFO", "stats"}).text()).number("evicted_keys").value_or(-1);
    }

    static std::vector<std::string> stagingKeys(TestServer& server) {
        return server.call({"KEYS", "ur:staging:*"}).texts();
    }

    /// From now on the rig's jobs go through the proxy.
    static void putBehind(JobFixture& rig, const FaultProxy& proxy) {
        rig.servers.spec.config.servers = testSpec({proxy.url()}).config.servers;
        rig.fleet = rig.servers.open();
    }

    static void flipByte(Journal& journal, const std::string& table, const std::string& column,
                         std::string_view after) {
        journal.database().write([&](Sql& sql) {
            std::string bytes;
            {
                SqlRows rows = sql.query("SELECT " + column + " FROM " + table + " ORDER BY rowid LIMIT 1");
                rows.next();
                bytes = rows.bytes(0);
            }
            bytes.at(bytes.find(after) + after.size()) ^= 1;
            sql.run("UPDATE " + table + " SET " + column + " = ? WHERE rowid = (SELECT min(rowid) FROM " + table + ")",
                    bytes);
        });
    }

private Q_SLOTS:
    void anUndoThatDoesNotFitIsRefused() {
        JobFixture rig(1);
        addSets(rig.servers.server(), 500, 200);
        const JobReport done = rig.run(migrating(Scheme::Packed));
        leaveRoom(rig, 2 << 20);
        const auto stored = rig.servers.server().dumpBesideJobLog();
        const JobReport preview = rig.preview(undoing(done));
        QVERIFY(!preview.fits() && !preview.clean());
        VERIFY_FAILS(rig.run(undoing(done)), OutOfMemory, "has no room for this");
        QVERIFY(rig.servers.server().dumpBesideJobLog() == stored);
        leaveRoom(rig, 20 << 20);
        QCOMPARE(rig.run(undoing(done)).totals.changed, 500);
        QCOMPARE(evicted(rig.servers.server()), 0);
    }

    void aRunningJobStopsShortOfTheLimit_data() {
        QTest::addColumn<int>("users");
        QTest::addColumn<int>("ids");
        QTest::addColumn<int>("room");
        QTest::newRow("many lists") << 500 << 200 << (3 << 20);
        QTest::newRow("one staged set") << 1 << 100'000 << (3 << 20);
        // On Redis 7.0, 65,536 ids take 3.6 MiB, and the next one a further 1 MiB.
        QTest::newRow("a table that doubles") << 1 << 140'000 << (17 << 18);
    }

    void aRunningJobStopsShortOfTheLimit() {
        QFETCH(int, users);
        QFETCH(int, ids);
        QFETCH(int, room);
        JobFixture rig(1);
        TestServer& server = rig.servers.server();
        addSets(server, users, ids);
        std::atomic<bool> armed = false;
        const FaultProxy proxy(server.port(), [&](auto, std::string_view command) {
            // Others take the memory once the undo is under way.
            if (holdsText(command, "message-") && armed.exchange(false)) {
                server.call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
                server.call({"CONFIG", "SET", "maxmemory", std::to_string(server.usedMemory() + room)});
                std::this_thread::sleep_for(150ms);
            }
            return Verdict::Pass;
        });
        putBehind(rig, proxy);
        const JobReport done = rig.run(clearing());
        armed = true;
        const JobReport stopped = rig.run(undoing(done));
        VERIFY_CONTAINS(troubleOf(stopped), "stops short of its maxmemory");
        QCOMPARE(evicted(server), 0);
        QVERIFY(stagingKeys(server).empty());
        server.call({"CONFIG", "SET", "maxmemory", "0"});
        QCOMPARE(rig.resume(stopped).totals.changed, users);
    }

    void whatFindsItemsCannotWrite() {
        JobFixture rig;
        const std::vector<Message> messages{{"1", "trade", "a"}, {"2", "trade", "a"}, {"3", "trade", "a"}};
        {
            const redis::ReadOnlyScope readOnly;
            inParallel(2, [&](std::size_t) {
                for (const auto& result : rig.store().record(messages)) {
                    QVERIFY(!result.ok() && result.error().kind() == ErrorKind::ReadOnly);
                }
            });
            QCOMPARE(rig.store().count("1", "trade"), 0);
        }
        QVERIFY(rig.store().record("1", "trade", "a").isNew);
    }

    void aReplayEvictsNothing() {
        JobFixture rig(1);
        std::string log = "user,type,id\n";
        for (int user = 0; user < 20'000; ++user) {
            log += std::to_string(user) + ",trade,message\n";
        }
        addSets(rig.servers.server(), 500, 200);
        leaveRoom(rig, 2 << 20);
        JobControl control;
        const JobReport report = runJob(*rig.fleet, replayOf(scratchFile(log)), nullptr, control);
        VERIFY_CONTAINS(troubleOf(report), "stops short of its maxmemory");
        QVERIFY(report.replay.rows() > 0 && !report.replay.badRow);
        QCOMPARE(evicted(rig.servers.server()), 0);
    }

    void aBigStagingKeyNeverExpiresAndIsFoundOnceAbandoned() {
        JobFixture rig(1);
        TestServer& server = rig.servers.server();
        addSets(server, 1, 20'000);
        std::atomic<std::int64_t> longest = 0;
        const FaultProxy proxy(server.port(), [&](auto, auto) {
            for (const std::string& key : stagingKeys(server)) {
                longest = std::max(longest.load(), server.integer({"TTL", key}));
            }
            return Verdict::Pass;
        });
        putBehind(rig, proxy);
        VERIFY_DONE(rig.run(undoing(rig.run(clearing()))));
        QCOMPARE_GT(longest.load(), 365 * 86400);

        server.call({"SET", "ur:staging:{1}:busy", "", "EX", std::to_string(longest)});
        server.call({"SET", "ur:staging:{1}:left", "", "EX", std::to_string(longest - 700)});
        const auto findings = diagnose(*rig.fleet, takeCensus(*rig.fleet)).findings;
        const auto finding = std::ranges::find(findings, "abandoned-key", &DoctorFinding::check);
        QVERIFY(finding != findings.end());
        VERIFY_DONE(rig.run(finding->concern.fix.value()));
        QCOMPARE(stagingKeys(server), std::vector<std::string>{"ur:staging:{1}:busy"});
    }

    void aServerThatRestartsFromAnOlderFileIsGoneOverAgain() {
        TestServer server({"--dbfilename", "older.rdb"});
        addSets(server, 300, 5);
        server.call({"SAVE"});
        std::atomic<int> scripts = 0;
        const FaultProxy proxy(server.port(), [&](std::string_view name, auto) {
            if (name == "EVALSHA" && ++scripts == 60) {
                server.restart();
            }
            return Verdict::Pass;
        });
        JobFixture rig(1);
        putBehind(rig, proxy);
        const JobReport done = rig.run(migrating(Scheme::Packed));
        VERIFY_DONE(done);
        VERIFY_CONTAINS(done.warnings.at(0), "restarted during the job");
        QCOMPARE(done.totals.changed, 300);
        QVERIFY(server.call({"KEYS", "*:s:*"}).texts().empty());
        QCOMPARE(server.call({"GET", "ur:default"}).text(), "packed");
        QCOMPARE(rig.run(undoing(done)).totals.changed, 300);
    }

    void damageInTheJournalLosesOnlyWhatItTouches_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("lost");
        QTest::newRow("an id") << "chunks"
                               << "items"
                               << "ann-"
                               << "ann";
        QTest::newRow("a page") << "pages"
                                << "members"
                                << "message-"
                                << "1";
        QTest::newRow("a name") << "chunks"
                                << "names"
                                << "an"
                                << "";
    }

    void damageInTheJournalLosesOnlyWhatItTouches() {
        QFETCH(QString, table);
        QFETCH(QString, column);
        QFETCH(QString, after);
        QFETCH(QString, lost);
        JobFixture rig(1);
        addSets(rig.servers.server(), 1, 600);
        rig.store().record("ann", "trade", "ann-1");
        rig.store().record("bob", "trade", "bob-1");
        const JobReport done = rig.run(clearing());
        flipByte(rig.journal, table.toStdString(), column.toStdString(), after.toStdString());
        const JobReport undone = rig.run(undoing(done));
        QCOMPARE(undone.totals.failed, lost.isEmpty() ? 0 : 1);
        for (const std::string user : {"1", "ann", "bob"}) {
            QCOMPARE(rig.list(user, "trade").holdsIds, user != lost.toStdString());
        }
        if (!lost.isEmpty()) {
            QCOMPARE(undone.remarks.at(0).list.user, lost.toStdString());
            VERIFY_CONTAINS(undone.remarks.at(0).text, "damaged");
        }
    }

    void aDamagedChoiceIsNamedAndNotRestored() {
        JobFixture rig(1);
        rig.servers.server().call({"SET", "ur:{ann}:pin", "bloom"});
        const JobReport done = rig.run(migrating(Scheme::Packed, {.users = {"ann"}}));
        flipByte(rig.journal, "choices", "was", "b");
        VERIFY_CONTAINS(troubleOf(rig.run(undoing(done))), "the pin of user 'ann' is not put back");
        QCOMPARE(rig.servers.server().call({"GET", "ur:{ann}:pin"}).text(), "packed");
    }

    void aLeaseThatNobodyRenewsIsTakenOver() {
        JobFixture rig(1);
        for (const redis::Command& stray : {redis::Command{"SET", "ur:lease", "1 gone someone"},
                                            {"SET", "ur:lease", "1 gone someone", "EX", "86400"},
                                            {"SADD", "ur:lease", "x"}}) {
            rig.servers.server().call(stray);
            VERIFY_DONE(rig.run(clearing()));
            QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:lease"}), 0);
        }
    }

    void aCounterThatChangesWhileItIsMovedIsCopiedAgain() {
        JobFixture rig(1, Scheme::Bloom);
        const auto oldWriter = rig.fleet;
        fill(oldWriter->store(), "u", "trade", 3);
        TestServer counters;
        std::atomic<bool> written = false;
        const FaultProxy proxy(counters.port(), [&](std::string_view name, auto) {
            if (name == "SET" && !written.exchange(true)) {
                fill(oldWriter->store(), "u", "trade", 1, 3);
            }
            return Verdict::Pass;
        });
        rig.servers.spec.config.counters = testSpec({proxy.url()}).config.servers;
        rig.fleet = rig.servers.open();
        VERIFY_DONE(rig.run({.kind = JobKind::MoveCounters}));
        QCOMPARE(rig.store().count("u", "trade"), 4);
        QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:{u}:c:trade"}), 0);
    }

    void aCleanupSaysWhatItCutsAndWhetherItReachedItsMark() {
        JobFixture rig(1);
        addSets(rig.servers.server(), 1, 45'394);
        rig.servers.server().call({"RENAME", "ur:{1}:s:trade", "unread:1:trade"});
        rig.servers.spec.config.keys = KeyTemplates{{{KeyKind::Set, "unread:<user>:<type>"}}};
        rig.fleet = rig.servers.open();
        rig.servers.server().makeFull(1.1);
        VERIFY_CONTAINS(rig.preview({.kind = JobKind::Cleanup}).warnings.at(0),
                        "SCARD fall, at most from 45,394 to 100");
        const auto reached = [&](const QString& option) {
            return runCli({"--fleet", rig.servers.file(), "--json", "cleanup", "--apply", option}).json()["reached"];
        };
        QCOMPARE(reached("--below=1"), false);
        QCOMPARE(reached("--below=80"), true);
        QVERIFY(reached("--repair").isNull());
    }

    void aReadScansForTheTypesThatASampleMisses() {
        JobFixture rig(1);
        rig.servers.server().call({"EVAL",
                                   "for i = 1, 60000 do redis.call('SET', i, '') end "
                                   "for t = 1, 1000 do redis.call('SADD', 'ur:{u}:s:' .. t, 1) end",
                                   "0"});
        rig.servers.spec.config.settings.types.clear();
        rig.fleet = rig.servers.open();
        QCOMPARE(rig.run({.kind = JobKind::MarkRead, .selection = {.users = {"u"}}}).totals.changed, 1000);
    }

    void aMigrationThatDoesNotFitLeavesTheChoicesAlone() {
        JobFixture rig(1);
        addSets(rig.servers.server(), 5000, 1);
        rig.servers.server().call({"SET", "ur:{1}:pin", "packed"});
        leaveRoom(rig, 1 << 20);
        VERIFY_FAILS(rig.run(migrating(Scheme::Bloom)), OutOfMemory, "has no room for this");
        QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:default"}), 0);
        QCOMPARE(rig.servers.server().call({"GET", "ur:{1}:pin"}).text(), "packed");
    }

    void listsThatHaveMovedOnNeedNoRoomInAnUndo() {
        JobFixture rig(1);
        addSets(rig.servers.server(), 500, 200);
        const JobReport done = rig.run(clearing());
        for (int user = 2; user <= 500; ++user) {
            rig.store().markRead(std::to_string(user), "trade");
        }
        leaveRoom(rig, 1 << 20);
        QCOMPARE(rig.run(undoing(done)).totals.changed, 1);
    }

    void aKilledUndosStagingKeyIsNotInTheWayOfTheNext() {
        JobFixture rig(1);
        addSets(rig.servers.server(), 1, 50'000);
        const JobReport done = rig.run(clearing());
        leaveRoom(rig, 7 << 20);
        const std::string left = StagingKey::nameFor("ur:{1}:s:trade", rig.journal.identity() + "-1");
        rig.servers.server().call({"SETRANGE", left, "4000000", "x"});
        VERIFY_DONE(rig.run(undoing(done)));
        QVERIFY(stagingKeys(rig.servers.server()).empty());
    }

    void anUndoThatIsStoppedAmongThePinsCanBeResumed() {
        JobFixture rig(1);
        TestServer& server = rig.servers.server();
        server.call({"EVAL", "for u = 1, 500 do redis.call('SET', 'ur:{' .. u .. '}:pin', 'bloom') end", "0"});
        JobControl control;
        std::atomic<bool> armed = false;
        const FaultProxy proxy(server.port(), [&](auto, std::string_view command) {
            if (armed && holdsText(command, ":pin")) {
                control.interrupt();
            }
            return Verdict::Pass;
        });
        putBehind(rig, proxy);
        const JobReport done = rig.run(migrating(Scheme::Set));
        armed = true;
        const JobReport stopped = runJob(*rig.fleet, undoing(done), &rig.journal, control);
        QCOMPARE(stopped.state, JobState::Interrupted);
        VERIFY_DONE(rig.resume(stopped));
        QCOMPARE(server.keysBesideJobLog(), 500);
    }

    void movedCountsOutlastARestartOfEitherStore_data() {
        QTest::addColumn<bool>("mainStore");
        QTest::newRow("main store") << true;
        QTest::newRow("counter store") << false;
    }

    void movedCountsOutlastARestartOfEitherStore() {
        QFETCH(bool, mainStore);
        TestServer main({"--dbfilename", "older.rdb"});
        TestServer counters;
        Config before = testSpec({main.url()}).config;
        before.settings.scheme = Scheme::Bloom;
        Store oldWriter(before, systemTime, Announce::No);
        fill(oldWriter, "u", "trade", 3);
        main.call({"SAVE"});
        fill(oldWriter, "u", "trade", 2, 3);
        std::atomic<bool> restarted = false;
        TestServer& restarting = mainStore ? main : counters;
        const FaultProxy proxy(restarting.port(), [&](std::string_view name, auto) {
            if (name == "INFO" && main.integer({"EXISTS", "ur:{u}:c:trade"}) == 0 && !restarted.exchange(true)) {
                restarting.restart();
            }
            return Verdict::Pass;
        });
        JobFixture rig(1, Scheme::Bloom);
        rig.servers.spec.config.servers = testSpec({mainStore ? proxy.url() : main.url()}).config.servers;
        rig.servers.spec.config.counters = testSpec({mainStore ? counters.url() : proxy.url()}).config.servers;
        rig.fleet = rig.servers.open();
        const JobReport first = rig.run({.kind = JobKind::MoveCounters});
        VERIFY_DONE(first.canResume() ? rig.resume(first) : first);
        QCOMPARE(rig.store().count("u", "trade"), 5);
        QCOMPARE(main.integer({"EXISTS", "ur:{u}:c:trade"}), 0);
    }

    void aUserWithAThousandTypesIsReadAndRestoredWhole() {
        JobFixture rig(1);
        TestServer& server = rig.servers.server();
        rig.servers.spec.config.settings.types.clear();
        rig.fleet = rig.servers.open();
        const auto receive = [&] {
            for (int type = 0; type < 1000; ++type) {
                fill(rig.store(), "u", "type-" + std::to_string(type), 2);
            }
        };
        receive();
        JobSpec pacedUndo = undoing(rig.run(migrating(Scheme::Packed)));
        pacedUndo.fullSpeed = false;
        server.call({"CONFIG", "RESETSTAT"});
        QCOMPARE(rig.run(pacedUndo).totals.changed, 1000);
        // These lists are costly, so they go fewer to a call than others do, unless this machine makes light of them.
        const std::string stats =
            redis::Info(server.call({"INFO", "commandstats"}).text()).text("cmdstat_evalsha").value_or("");
        const auto figure = [&](std::size_t i) {
            return parseNumber<int>(split(split(stats, ',').at(i), '=').at(1)).value_or(0);
        };
        QVERIFY2(figure(0) > 200 || figure(1) / figure(0) < 2000, stats.c_str());
        QCOMPARE(runCli({"--fleet", rig.servers.file(), "--json", "read", "u"}).json()["changed"], 1000);
        QCOMPARE(server.keysBesideJobLog(), 0);
        receive();
        QCOMPARE(rig.servers.open()->store().markRead("u"), 2000);
        QCOMPARE(server.keysBesideJobLog(), 0);

        server.call({"EVAL", "for t = 1, 10001 do redis.call('SADD', 'ur:{u}:s:' .. t, 1) end", "0"});
        server.call({"DEL", typesKey});
        VERIFY_FAILS(rig.servers.open()->store().markRead("u"), Unsupported, "more than 10,000 types");
        VERIFY_EXIT(runCli({"--fleet", rig.servers.file(), "read", "u"}), 1);
        QCOMPARE(server.keysBesideJobLog(), 10'001);
    }
};

UNREAD_SUITE(JobSafetyTest)
#include "job_safety_test.moc"
