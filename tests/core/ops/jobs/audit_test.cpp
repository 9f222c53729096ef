#include "support/audit_cases.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// What an audit from an export calls wrong, right and unsure.
class AuditTest : public QObject, AuditCases {
    Q_OBJECT

private Q_SLOTS:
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
