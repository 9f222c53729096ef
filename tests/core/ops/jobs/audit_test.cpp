#include "ops/jobs/audit/audit.h"
#include "support/exercise.h"
#include "support/live_service.h"
#include "support/unreadctl.h"
#include "unread/list_editor.h"

#include <csignal>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Audits and repairs from an export.
class AuditTest : public QObject {
    Q_OBJECT

    static JobSpec against(const std::string& rows, std::optional<Timestamp> asOf = {}) {
        static int serial = 0;
        const QString file = scratchFile("user,type,id,time\n" + rows, QString("export-%1.csv").arg(++serial));
        return {.kind = JobKind::Audit, .repair = true, .truth = TruthSource{file, asOf}.stamped()};
    }

    static JobSpec forced(JobSpec spec) {
        spec.force = true;
        return spec;
    }

    static std::string row(const std::string& user, const std::string& id, std::optional<Timestamp> time = {}) {
        const double seconds = static_cast<double>(unixMillis(time.value_or(Timestamp()))) / 1000;
        return user + ",trade," + id + ',' + (time ? QString::number(seconds, 'f', 3).toStdString() : "") + '\n';
    }

    static std::string rowsOf(const std::string& user, int count, int first = 0) {
        std::string rows;
        for (int number = first; number < first + count; ++number) {
            rows += row(user, idOf(number));
        }
        return rows;
    }

    /// Users 100 and up, each with two messages.
    static std::string fillUsers(Store& store, int users) {
        std::string rows;
        for (int user = 100; user < 100 + users; ++user) {
            fill(store, std::to_string(user), "trade", 2);
            rows += rowsOf(std::to_string(user), 2);
        }
        return rows;
    }

    static AuditFigures figuresOf(const JobReport& report) { return report.audit->summary.lists; }

    static void addSchemes() {
        QTest::addColumn<int>("scheme");
        QTest::addColumn<bool>("counterStore");
        for (const Scheme scheme : allSchemes) {
            const std::string name(schemeNames(scheme));
            QTest::addRow("%s", name.c_str()) << static_cast<int>(scheme) << false;
            if (traitsOf(scheme).counted) {
                QTest::addRow("%s, counter store", name.c_str()) << static_cast<int>(scheme) << true;
            }
        }
    }

    static FleetSpec specOfRow(TestFleet& servers, TestServer& counters) {
        QFETCH(const int, scheme);
        QFETCH(const bool, counterStore);
        servers.spec.config.settings.scheme = static_cast<Scheme>(scheme);
        if (counterStore) {
            servers.spec.config.counters = testSpec({counters.url()}).config.servers;
        }
        return servers.spec;
    }

private Q_SLOTS:
    void everySchemeIsAuditedRepairedAndPutBack_data() { addSchemes(); }
    void everySchemeIsAuditedRepairedAndPutBack() {
        TestFleet servers(2);
        TestServer counters;
        Operator op(specOfRow(servers, counters));
        std::string rows = fillUsers(op.store(), 10);
        fill(op.store(), "high", "trade", 5);
        fill(op.store(), "phantom", "trade", 3);
        fill(op.store(), "low", "trade", 2);
        fill(op.store(), "capped", "trade", 150);
        fill(op.store(), "hoarder", "trade", 3000);
        rows += rowsOf("high", 2) + rowsOf("low", 6) + rowsOf("low", 2) + rowsOf("lost", 4) +
                rowsOf("capped", 120, 20) + rowsOf("hoarder", 1) + rowsOf("lost a lot", 1500);
        const ListFigures before = badgesOf(op.fleet);
        const JobSpec spec = against(rows);

        const JobReport preview = op.preview(spec);
        QCOMPARE(figuresOf(preview), (AuditFigures{17, 3, 3, 0}));
        QCOMPARE(preview.audit->summary.wrongUsers, 6);
        QCOMPARE(preview.audit->summary.byInstance.size(), 2U);
        QCOMPARE(preview.totals.changed, 6);
        QCOMPARE(badgesOf(op.fleet), before);

        const JobReport done = op.run(spec);
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, 6);
        for (const auto& [user, badge] : {std::pair("high", "2"),
                                          {"phantom", "0"},
                                          {"low", "6"},
                                          {"lost", "4"},
                                          {"hoarder", "1"},
                                          {"lost a lot", "99+"}}) {
            QCOMPARE(op.store().badge(op.store().count(user, "trade")), badge);
        }
        QVERIFY(op.store().contains("lost", "trade", idOf(3)));
        QVERIFY(!op.store().contains("high", "trade", idOf(4)));
        QCOMPARE(op.list("lost").scheme, op.fleet.config().scheme());
        QVERIFY(op.list("lost").ttl > 6 * 24h);
        JobSpec again = against(rows);
        QCOMPARE(figuresOf(op.preview(again)), (AuditFigures{16, 0, 0, 0}));

        const JobReport undone = op.run(undoing(done));
        VERIFY_DONE(undone);
        QCOMPARE(undone.totals.changed, 6);
        QCOMPARE(badgesOf(op.fleet), before);
        QVERIFY(op.store().contains("high", "trade", idOf(4)));
        QCOMPARE(op.store().record("lost", "trade", idOf(0)).count, 1);
    }

    void whatHappenedAfterTheExportStays() {
        JobFixture f(2, Scheme::Timed);
        Store& store = f.store();
        const Timestamp taken = systemTime() - 1min;
        const Timestamp old = taken - 1h;
        std::string rows;
        // Each of these lacks "missed", and counts "phantom", which is not unread.
        for (const char* user : {"got one", "got one undated", "read", "read in part", "read undated",
                                 "read all undated", "retracted", "retracted undated"}) {
            store.record(user, "trade", "held", old);
            store.record(user, "trade", "phantom", old + 5min);
            store.record(user, "trade", "phantom too", old + 5min);
            rows += row(user, "held", old) + row(user, "missed", old + 2min);
        }
        rows += row("lost, and read", "missed", old).insert(0, "\"").replace(15, 0, "\"") + row("newest", "x", taken);
        store.record("newest", "trade", "x", taken);
        store.record("got one", "trade", "later", taken + 10s);
        store.record("got one undated", "trade", "later");
        store.markRead("read", "trade", taken + 10s);
        store.markRead("read in part", "trade", old + 1min);
        store.markRead("read undated", "trade");
        store.markRead("read all undated");
        store.markRead("lost, and read", "trade");
        store.retract("retracted", "trade", "missed", taken + 10s);
        store.retract("retracted undated", "trade", "held");
        store.record("new user", "trade", "later", taken + 10s);

        VERIFY_DONE(f.run(forced(against(rows, taken))));
        const ListFigures wanted{
            {"got one/trade", "3"},   {"got one undated/trade", "3"},   {"read in part/trade", "1"},
            {"retracted/trade", "1"}, {"retracted undated/trade", "1"}, {"new user/trade", "1"},
            {"newest/trade", "1"}};
        ListFigures badges = badgesOf(*f.fleet);
        std::erase_if(badges, [](const auto& badge) { return badge.second == "0"; });
        QCOMPARE(badges, wanted);
        QVERIFY(store.record("read", "trade", "missed", old + 2min).stale);
        QCOMPARE(store.markRead("got one", "trade", old + 3min), 2);
    }

    void aListThatLacksOneAndHasGotAnotherIsStillWrong() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp taken = systemTime() - 1min;
        f.store().record("ann", "trade", "later", taken + 30s);
        QCOMPARE(figuresOf(f.preview(against(row("ann", "missed", taken - 1h), taken))), (AuditFigures{1, 0, 1, 0}));
    }

    void aFileThatWasCopiedLaterIsNotHeldAgainstNewerMessages() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp taken = systemTime() - 10min;
        std::string rows;
        for (int user = 0; user < 30; ++user) {
            f.store().record(std::to_string(user), "trade", "old", taken);
            rows += row(std::to_string(user), "old", taken);
            if (user < 12) {
                f.store().record(std::to_string(user), "trade", "new", taken + 5min);
            }
        }
        const JobReport done = f.run(against(rows));
        QCOMPARE(figuresOf(done), (AuditFigures{30, 0, 0, 12}));
        QCOMPARE(done.totals.changed, 0);
        QCOMPARE(figuresOf(f.preview(against(rows, systemTime()))).tooHigh, 12);
    }

    void oneUserIsNotHeldAgainstAFileThatWasCopiedLater() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp taken = systemTime() - 10min;
        f.store().record("ann", "trade", "old", taken);
        f.store().record("ann", "trade", "new", taken + 5min);
        JobSpec spec = against(row("ann", "old", taken));
        spec.selection.users = {"ann"};
        QCOMPARE(figuresOf(f.run(spec)), (AuditFigures{1, 0, 0, 1}));
    }

    void whatAWriterReadBeforeItLeftStaysRead() {
        JobFixture f(2, Scheme::Set);
        const Timestamp sent = systemTime();
        std::string rows;
        for (int user = 0; user < 20; ++user) {
            f.store().record(std::to_string(user), "trade", "a");
            rows += row(std::to_string(user), "a", sent);
        }
        const JobSpec original = against(rows);
        std::this_thread::sleep_for(settlingTime + 500ms);
        {
            Store service(f.fleet->config());
            for (int user = 0; user < 20; ++user) {
                if (service.markRead(std::to_string(user)); user == 0) {
                    waitUntil("it is announced",
                              [&] { return !readFleetFacts(f.fleet->keyspace()).writers().empty(); });
                }
            }
        }
        const JobReport done = f.run(original);
        QCOMPARE(figuresOf(done), (AuditFigures{20, 0, 0, 20}));
        VERIFY_FAILS(f.run(against(rows)), Unsupported, "a later copy");
        QVERIFY(badgesOf(*f.fleet).empty());
        QCOMPARE(f.run(against(rows, systemTime())).totals.changed, 20);
    }

    void unsureListsAreTracedToTheirShard() {
        JobFixture f(2, Scheme::Set);
        Store service(f.fleet->config());
        const JobSpec spec = against(fillUsers(service, 40));
        waitUntil("it is announced", [&] { return !readFleetFacts(f.fleet->keyspace()).writers().empty(); });
        f.servers.server(1).call({"FLUSHALL"});
        const JobReport preview = f.preview(spec);
        VERIFY_CONTAINS(preview.audit->summary.causes().at(0),
                        "100% of the unsure lists are on " + f.servers.server(1).address());
        VERIFY_CONTAINS(preview.audit->warnings.at(0), "--as-of now");
    }

    void aDatabaseThatDatesMessagesLaterDoesNotBringBackWhatWasRead() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp sent = std::chrono::floor<std::chrono::seconds>(systemTime() - 1h) + 1ms;
        f.store().record("ann", "trade", "read", sent);
        f.store().markRead("ann", "trade", sent);
        f.store().record("ann", "trade", "unread", sent + 1min);
        const std::string rows = row("ann", "read", sent + 300ms) + row("ann", "unread", sent + 1min + 300ms);
        QCOMPARE(figuresOf(f.run(against(rows))), (AuditFigures{1, 0, 0, 1}));
    }

    void aCountOfLaterMessagesIsNotReplaced() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp taken = systemTime() - 1min;
        f.store().record("ann", "trade", "later", taken + 30s);
        VERIFY_DONE(f.run(clearing()));
        const std::string rows = row("ann", "a", taken - 1h) + row("ann", "b", taken - 1h);
        QCOMPARE(figuresOf(f.run(against(rows, taken))), (AuditFigures{1, 0, 0, 1}));
    }

    void anExportIsReadAsADatabaseClientWritesIt() {
        JobFixture f(1, Scheme::Timed);
        const std::string old = "2020-01-02 03:04:05+00";
        f.store().record("ann", "trade", "a");
        for (const std::string& text :
             {"user_id,type,id,sent_at\nann,trade,a,\nbob,trade,b," + old + "\n",
              " user_id | type | id | sent_at\n---+---+--+---\n ann | trade | a |\n bob | trade | b | " + old +
                  "\n(2 rows)\n\n",
              "+--+--+\n| user | type | id | created_at |\n+--+--+\n| ann | trade | a | |\n| bob | trade | b | " + old +
                  " |\n+--+--+\n"}) {
            const JobSpec spec{.kind = JobKind::Audit, .repair = true, .truth = {scratchFile(text)}};
            QCOMPARE(figuresOf(f.preview(spec)), (AuditFigures{2, 0, 0, 0}));
        }
    }

    void aTimeInWholeSecondsDoesNotBringBackWhatWasRead() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp second = std::chrono::floor<std::chrono::seconds>(systemTime() - 1h);
        f.store().markRead("ann", "trade", second - 400ms);
        QCOMPARE(figuresOf(f.preview(against(row("ann", "rounded up", second)))), (AuditFigures{1, 0, 0, 1}));
    }

    void withoutTimesOnlyWhatIsCertainIsRepairedUnderWriters_data() { addSchemes(); }
    void withoutTimesOnlyWhatIsCertainIsRepairedUnderWriters() {
        TestFleet servers;
        TestServer counters;
        Operator op(specOfRow(servers, counters));
        const Scheme scheme = op.fleet.config().scheme();
        Store service(op.fleet.config());
        std::string rows = fillUsers(service, 10);
        for (const char* user : {"reads", "gets one", "high"}) {
            fill(service, user, "trade", 4);
            rows += rowsOf(user, std::string(user) == "high" ? 1 : 4);
        }
        std::this_thread::sleep_for(2500ms);
        const JobSpec spec = against(rows);
        std::this_thread::sleep_for(500ms);
        service.markRead("reads", "trade");
        service.record("gets one", "trade", "later");

        const JobReport done = op.run(spec);
        VERIFY_DONE(done);
        QCOMPARE(service.count("reads", "trade"), 0);
        QCOMPARE(service.count("gets one", "trade"), 5);
        // A packed list cannot tell when today it last changed.
        QCOMPARE(service.count("high", "trade"), scheme == Scheme::Packed ? 4 : 1);
        QCOMPARE(figuresOf(done).unsure, scheme == Scheme::Timed ? 0 : scheme == Scheme::Packed ? 3 : 2);
    }

    void underLiveTrafficAnOldExportLeavesNoBadgeWrong() {
        JobFixture f(2, Scheme::Timed);
        LiveService service(f.servers, 150);
        service.start();
        service.replayOldMessages(40, false);
        f.servers.server(0).call({"FLUSHALL"});
        std::this_thread::sleep_for(2500ms);
        const std::string text = service.exported();
        const JobSpec spec = against(text.substr(text.find('\n') + 1));
        std::this_thread::sleep_for(2s);
        QVERIFY(service.wrongUsers().size() > 20);
        VERIFY_DONE(f.run(spec));
        QCOMPARE(service.wrongUsers(), std::set<std::string>());
    }

    void anUnsoundExportIsRefused() {
        JobFixture f(2, Scheme::Timed);
        const std::string rows = fillUsers(f.store(), 100);
        const ListFigures before = badgesOf(*f.fleet);
        std::string renamed;
        std::string oneEach;
        for (int user = 100; user < 200; ++user) {
            renamed += rowsOf("u" + std::to_string(user), 2);
            oneEach += rowsOf(std::to_string(user), 1);
        }
        const std::size_t rowLength = rows.size() / 200;
        for (const auto& [text, why] : {std::pair<std::string, const char*>("", "is empty"),
                                        {renamed, "No user and type"},
                                        {rows.substr(0, 160 * rowLength), "20 lists come after its last"},
                                        {rows.substr(0, rows.size() - 6), "in the middle of a row"},
                                        {oneEach, "lower most badges: 100 of 100"}}) {
            VERIFY_CONTAINS(f.preview(against(text)).audit->objections.at(0), why);
            VERIFY_FAILS(f.run(against(text)), Unsupported, why);
        }
        QCOMPARE(badgesOf(*f.fleet), before);
        QVERIFY(f.journal.jobs(f.fleet->spec()).empty());
        QVERIFY(f.preview(against(rows.substr(0, rows.size() - 1))).audit->objections.empty());
        QCOMPARE(f.run(forced(against(oneEach))).totals.changed, 100);
    }

    void anExportThatLacksATypeOrHasAnotherZoneIsRefused() {
        JobFixture f(1, Scheme::Timed);
        const Timestamp sent = systemTime() - 1h;
        std::string shifted;
        for (int user = 0; user < 12; ++user) {
            f.store().record(std::to_string(user), "trade", "a", sent);
            shifted += row(std::to_string(user), "a", sent - 8h) + row(std::to_string(user), "b", sent - 8h);
        }
        VERIFY_FAILS(f.run(against(shifted, systemTime())), Unsupported, "another time zone");
        std::string lostOne = row("lost", "a", sent - 8h);
        for (int user = 0; user < 12; ++user) {
            lostOne += row(std::to_string(user), "a", sent - 8h);
        }
        VERIFY_FAILS(f.run(against(lostOne, systemTime())), Unsupported, "another time zone");
        f.servers.flush();
        const std::string rows = fillUsers(f.store(), 40);
        for (int user = 100; user < 112; ++user) {
            fill(f.store(), std::to_string(user), "item", 1);
        }
        VERIFY_FAILS(f.run(against(rows)), Unsupported, "of the type 'item': 12 of 12");
        JobSpec oneType = against(rows);
        oneType.selection.types = {"trade"};
        QCOMPARE(figuresOf(f.run(oneType)), (AuditFigures{40, 0, 0, 0}));
    }

    void aShardThatIsDownIsUnsureAndNotEmpty() {
        JobFixture f(2, Scheme::Timed);
        const std::string rows = fillUsers(f.store(), 40);
        f.servers.server(1).kill();
        const JobReport preview = f.preview(against(rows));
        QCOMPARE(figuresOf(preview).wrong(), 0);
        QCOMPARE(figuresOf(preview).unsure,
                 preview.audit->summary.byInstance.at(f.servers.server(1).address()).compared);
        VERIFY_CONTAINS(preview.errors.at(0), f.servers.server(1).address());
        QVERIFY(preview.audit->inconclusive);
    }

    void aRepairThatIsCutAtAnyCommandEndsRight_data() { addSchemes(); }
    void aRepairThatIsCutAtAnyCommandEndsRight() {
        TestFleet servers;
        TestServer counters;
        FleetSpec spec = specOfRow(servers, counters);
        Store service(spec.config, systemTime, Announce::No);
        std::atomic<int> untilCut = -1;
        const FaultProxy proxy(servers.server().port(), [&](std::string_view name, std::string_view command) {
            const bool counts = name.starts_with("EVAL") && holdsText(command, "ur:{") && untilCut >= 0;
            const int left = counts ? (untilCut -= 2) + 2 : -1;
            return left == 0   ? FaultProxy::Verdict::CutBefore
                   : left == 1 ? FaultProxy::Verdict::CutAfter
                               : FaultProxy::Verdict::Pass;
        });
        spec.config.servers.endpoints = {redis::parseUrl(proxy.url())};
        for (int point = 0; untilCut < 0; ++point) {
            servers.flush();
            counters.call({"FLUSHALL"});
            fill(service, "high", "trade", 5);
            const std::string rows = fillUsers(service, 3) + rowsOf("high", 2) + rowsOf("lost", 3);
            Operator op(spec);
            JobSpec repair = against(rows);
            repair.truth.current = true;
            untilCut = point;
            const JobReport done = op.run(repair);
            VERIFY_DONE(done);
            QCOMPARE(service.count("high", "trade"), 2);
            QCOMPARE(service.count("lost", "trade"), 3);
            QVERIFY(!service.record("lost", "trade", idOf(1)).isNew);
            QVERIFY(point > 3 || untilCut < 0);
        }
    }

    void aResumedRepairNeedsItsOwnFile() {
        JobFixture f(1, Scheme::Timed);
        std::string rows;
        for (int user = 0; user < 3000; ++user) {
            rows += rowsOf(std::to_string(user), 1);
        }
        const JobSpec spec = against(rows);
        JobControl control;
        auto running = std::async(std::launch::async, [&] { return runJob(*f.fleet, spec, &f.journal, control); });
        waitUntil("it changes lists", [&] { return control.progress().totals.changed > 0; });
        control.interrupt();
        const JobReport stopped = running.get();
        QCOMPARE(stopped.state, JobState::Interrupted);
        for (int user = 0; user < 3000; user += 100) {
            f.store().markRead(std::to_string(user));
        }

        QFile::rename(spec.truth.file, spec.truth.file + ".kept");
        QVERIFY(QFile::copy(scratchFile("user,type,id\n"), spec.truth.file));
        VERIFY_FAILS(f.resume(stopped), InvalidInput, "has changed since the job began");
        QFile::remove(spec.truth.file);
        QFile::rename(spec.truth.file + ".kept", spec.truth.file);
        VERIFY_DONE(f.resume(stopped));
        QCOMPARE(std::ranges::count(badgesOf(*f.fleet), "1", [](const auto& badge) { return badge.second; }), 2970);
    }

    void anUndoLeavesAListThatHasMovedOn() {
        JobFixture f(1, Scheme::Timed);
        const JobReport done = f.run(against(rowsOf("ann", 2) + rowsOf("bob", 2)));
        f.store().record("ann", "trade", "later");
        QCOMPARE(f.run(undoing(done)).totals.skipped, 1);
        QCOMPARE(f.store().count("ann", "trade"), 3);
        QCOMPARE(f.store().count("bob", "trade"), 0);
    }

    void anUndoDoesNotBringBackWhatWasReadInAllTypes() {
        JobFixture f(1, Scheme::Timed);
        fill(f.store(), "ann", "trade", 3);
        f.store().record("ann", "item", "a");
        const JobReport done = f.run(forced(against("ann,item,a,\n", systemTime())));
        QCOMPARE(f.store().count("ann", "trade"), 0);
        f.store().markRead("ann");
        VERIFY_DONE(f.run(undoing(done)));
        QCOMPARE(f.store().total("ann"), 0);
    }

    void aClearedListIsRightByItsCount() {
        JobFixture f(1, Scheme::Timed);
        const std::string rows = fillUsers(f.store(), 4);
        VERIFY_DONE(f.run(clearing()));
        QCOMPARE(figuresOf(f.preview(against(rows))), (AuditFigures{4, 0, 0, 0}));
        VERIFY_DONE(f.run(against(rows + rowsOf("100", 1, 2))));
        QCOMPARE(f.store().count("100", "trade"), 3);
    }

    void rowsPastTheRetentionAreNotUnread_data() { addSchemes(); }
    void rowsPastTheRetentionAreNotUnread() {
        TestFleet servers;
        TestServer counters;
        Operator op(specOfRow(servers, counters));
        fill(op.store(), "ann", "trade", 1);
        const Timestamp ancient = systemTime() - 30 * 24h;
        QCOMPARE(figuresOf(op.preview(against(rowsOf("ann", 1) + row("ann", "a", ancient) + row("bob", "b", ancient)))),
                 (AuditFigures{2, 0, 0, 0}));
    }

    void aServicesOwnSetsAreRepairedOnlyOnTheOperatorsWord() {
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Set;
        servers.spec.config.keys = KeyTemplates{{{KeyKind::Set, "unread:<user>:<type>"}}};
        Operator op(servers.spec);
        servers.server().call({"SADD", "unread:ann:trade", idOf(0)});
        JobSpec spec = against(rowsOf("ann", 3));
        QCOMPARE(figuresOf(op.run(spec)), (AuditFigures{1, 0, 0, 1}));
        spec.truth.current = true;
        VERIFY_DONE(op.run(spec));
        QCOMPARE(servers.server().integer({"SCARD", "unread:ann:trade"}), 3);
    }

    void aSampleFindsLostListsAndPhantomsWithinItsMargin() {
        JobFixture f(2, Scheme::Timed);
        std::string rows;
        std::vector<Message> messages;
        for (int user = 0; user < 4000; ++user) {
            rows += user % 10 == 0 ? "" : rowsOf(std::to_string(user), 1);
            if (user % 10 >= 3 || user % 10 == 0) {
                messages.push_back({std::to_string(user), "trade", idOf(0)});
            }
        }
        (void)f.store().record(messages);
        JobSpec spec = against(rows);
        spec.sample = 600;
        const AuditSummary summary = f.preview(spec).audit->summary;
        QVERIFY(summary.users > 450 && summary.users < 650);
        QVERIFY(summary.lists.tooHigh > 0 && summary.lists.tooLow > 0);
        QVERIFY(summary.margin > 0.02 && summary.margin < 0.06);
        QVERIFY2(std::abs(summary.wrongShare - 0.3) < 2.5 * summary.margin.value_or(0),
                 qPrintable(QString::number(summary.wrongShare)));
    }
};

UNREAD_SUITE(AuditTest)
#include "audit_test.moc"
