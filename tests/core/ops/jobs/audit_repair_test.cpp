#include "support/audit_cases.h"
#include "support/live_service.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Repairs from an export: refused, under traffic, cut short and undone.
class AuditRepairTest : public QObject, AuditCases {
    Q_OBJECT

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
};

UNREAD_SUITE(AuditRepairTest)
#include "audit_repair_test.moc"
