#include "ops/jobs/audit/audit.h"
#include "support/exercise.h"
#include "support/live_service.h"
#include "support/unreadctl.h"

#include <csignal>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Audits and repairs from real databases.
class DatabaseAuditTest : public QObject {
    Q_OBJECT

    std::map<DatabaseKind, TestDatabase> databases_;

    /// conda-forge's Qt has no driver for it.
    static bool lacksMySql() {
        return qEnvironmentVariableIsSet("UNREAD_TOOLS") && !QSqlDatabase::isDriverAvailable("QMYSQL");
    }

    static void addDatabases() {
        QTest::addColumn<int>("kind");
        QTest::newRow("SQLite") << static_cast<int>(DatabaseKind::Sqlite);
        QTest::newRow("PostgreSQL") << static_cast<int>(DatabaseKind::PostgreSql);
        if (!lacksMySql()) {
            QTest::newRow("MariaDB") << static_cast<int>(DatabaseKind::MariaDb);
        }
    }

    TestDatabase& emptied(DatabaseKind kind) {
        TestDatabase& database = databases_.try_emplace(kind, kind).first->second;
        TestDatabase::Connection(database).run("DELETE FROM messages");
        return database;
    }

    TestDatabase& ofRow() {
        QFETCH(const int, kind);
        return emptied(static_cast<DatabaseKind>(kind));
    }

    static JobSpec from(const DatabaseSpec& database, Selection selection = {}) {
        return {.kind = JobKind::Audit,
                .selection = std::move(selection),
                .repair = true,
                .truth = TruthSource{.database = database}.stamped()};
    }

    static AuditFigures figuresOf(const JobReport& report) { return report.audit->summary.lists; }

private Q_SLOTS:
    void cleanupTestCase() { databases_.clear(); }

    void namesAndTimesComeThroughWhole_data() { addDatabases(); }
    void namesAndTimesComeThroughWhole() {
        const TestDatabase& database = ofRow();
        TestDatabase::Connection service(database);
        JobFixture f(2, Scheme::Timed);
        const Timestamp sent = systemTime() - 1h;
        const std::vector<std::string> users{"ann", "o'brien'; DROP TABLE messages; --", "用户😀", "a\\b%_?", ":x",
                                             "007"};
        for (const std::string& user : users) {
            service.add(user, "trade", "first", sent);
            service.add(user, "trade", "second", sent + 2ms);
        }
        f.store().record("ANN", "trade", "first", sent);
        f.store().record("7", "trade", "first", sent);
        f.store().record("ann", "trade", "first", sent);
        JobSpec spec =
            from(database.spec("-- what is unread; all of it\n" + std::string(TestDatabase::query) + " /* ? */;\r\n"));
        spec.force = true;
        const JobReport done = f.run(spec);
        VERIFY_DONE(done);
        QCOMPARE(figuresOf(done), (AuditFigures{8, 2, 6, 0}));
        QCOMPARE(f.store().total("ANN") + f.store().total("7"), 0);
        for (const std::string& user : users) {
            QCOMPARE(f.store().markRead(user, "trade", sent + 1ms), 1);
            QCOMPARE(f.store().count(user, "trade"), 1);
        }
        QVERIFY(!holdsText(test::contentsOf(f.journalPath()), "reader"));
    }

    void numberedUsersAndManyPages_data() { addDatabases(); }
    void numberedUsersAndManyPages() {
        const TestDatabase& database = ofRow();
        TestDatabase::Connection service(database);
        service.run("CREATE TABLE digits (n integer)");
        service.run("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
        service.run("CREATE TABLE numbered (owner integer, kind varchar(9), number integer)");
        // 70 rows for each of 600 users, so that pages end amid a user's.
        service.run("INSERT INTO numbered SELECT a.n * 100 + b.n * 10 + c.n, 'trade', d.n * 10 + e.n"
                    " FROM digits a, digits b, digits c, digits d, digits e WHERE a.n < 6 AND d.n < 7");
        JobFixture f(1, Scheme::Set);
        std::vector<Message> messages;
        for (int i = 0; i < 600 * 70; ++i) {
            messages.push_back({std::to_string(i / 70), "trade", std::to_string(i % 70)});
        }
        (void)f.store().record(messages);
        for (const char* stranger : {"bob", "99999999999", "042", "4.0"}) {
            fill(f.store(), stranger, "trade", 1);
        }
        QCOMPARE(figuresOf(f.preview(from(database.spec("SELECT * FROM numbered")))), (AuditFigures{604, 4, 0, 0}));
        JobSpec sample = from(database.spec("SELECT number AS id, kind AS type, owner AS user_id FROM numbered"));
        sample.sample = 100;
        const AuditSummary summary = f.preview(sample).audit->summary;
        QVERIFY(summary.users > 50 && summary.lists.tooLow == 0 && summary.lists.tooHigh <= 4);
    }

    void usersOfOtherColumnTypesAreFound() {
        using Case = std::tuple<DatabaseKind, std::string, const char*, const char*>;
        for (const auto& [kind, type, value, user] :
             {Case(DatabaseKind::Sqlite, "blob", "x'616e6e'", "ann"),
              Case(DatabaseKind::Sqlite, "real", "12345678", "12345678"),
              Case(DatabaseKind::PostgreSql, "bytea", "'ann'", "ann"),
              Case(DatabaseKind::PostgreSql, "numeric(20)", "12345678901234567891", "12345678901234567891"),
              Case(DatabaseKind::MariaDb, "varbinary(9)", "'ann'", "ann"),
              Case(DatabaseKind::MariaDb, "decimal(20)", "12345678901234567891", "12345678901234567891"),
              Case(DatabaseKind::MariaDb, "bigint unsigned", "12345678901234567891", "12345678901234567891")}) {
            if (kind == DatabaseKind::MariaDb && lacksMySql()) {
                continue;
            }
            const TestDatabase& database = emptied(kind);
            TestDatabase::Connection service(database);
            service.run("DROP TABLE IF EXISTS odd");
            service.run(("CREATE TABLE odd (owner " + type + ")").c_str());
            service.run(("INSERT INTO odd VALUES (" + std::string(value) + ")").c_str());
            JobFixture f(1, Scheme::Timed);
            f.store().record(user, "trade", "a", systemTime() - 1h);
            const DatabaseSpec spec = database.spec("SELECT owner, 'trade' AS t, 'a' AS i FROM odd");
            QVERIFY2(figuresOf(f.preview(from(spec, {.users = {user}}))) == (AuditFigures{1, 0, 0, 0}), type.c_str());
        }
    }

    void aNameThatIsNoUuidIsOnlyAPhantom() {
        const TestDatabase& database = emptied(DatabaseKind::PostgreSql);
        const std::string uuid = "7f2c1a90-1111-4222-8333-444455556666";
        TestDatabase::Connection(database).add(uuid, "trade", "a", systemTime() - 1h);
        JobFixture f(1, Scheme::Timed);
        f.store().record("bob", "trade", "a", systemTime() - 1h);
        // The time has no zone, and is in the server's.
        const std::string query =
            "SELECT user_id::uuid AS user, type, id, sent_at AT TIME ZONE 'Asia/Shanghai' AS time FROM messages";
        JobSpec spec = from(database.spec(query));
        spec.force = true;
        QCOMPARE(figuresOf(f.run(spec)), (AuditFigures{2, 1, 1, 0}));
        QVERIFY(std::chrono::abs(f.list(uuid, "trade").idle(f.fleet->settings()).value() - 1h) < 1min);
    }

    void theDatabaseIsOnlyReadAndNeverNamed_data() { addDatabases(); }
    void theDatabaseIsOnlyReadAndNeverNamed() {
        const TestDatabase& database = ofRow();
        TestDatabase::Connection service(database);
        service.add("ann", "trade", "a", systemTime());
        JobFixture f(1, Scheme::Timed);
        const auto failure = [&](const DatabaseSpec& spec) {
            std::string message = thrownBy([&] { return f.preview(from(spec)); }).what();
            for (const std::string& secret :
                 {std::string("reader"), std::string("127.0.0.1"), spec.password, std::to_string(database.port())}) {
                if (holdsText(message, secret)) {
                    return "it names " + secret + " in: " + message.substr(0, 30);
                }
            }
            return message;
        };
        VERIFY_CONTAINS(failure(database.spec("DELETE FROM messages")), "refused the query");
        VERIFY_CONTAINS(failure(database.spec("SELECT 1, 2, 3; DELETE FROM messages")), "one statement");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, id FROM messages")), "must give user, type, id");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, type, nothing FROM messages")), "nothing");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, NULL AS type, id FROM messages")), "is NULL");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, 'trde' AS type, id FROM messages")),
                        "unknown type 'trde'");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, type, id FROM messages limit 1000;")),
                        "remove its limit");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, type, ? FROM messages")), "question mark");
        VERIFY_CONTAINS(failure(database.spec("SELECT user_id, type, id, " +
                                              std::to_string(unixMillis(systemTime() + 8h)) + " AS t FROM messages")),
                        "in the future");
        if (database.url().starts_with("postgresql")) {
            service.run("CREATE FUNCTION wipe() RETURNS text AS 'DELETE FROM messages RETURNING id' LANGUAGE sql");
        } else if (database.url().starts_with("mysql")) {
            QCOMPARE(
                figuresOf(f.preview(from(database.spec("SELECT user_id, type, id FROM messages # it's all")))).compared,
                1);
            service.run("CREATE TABLE victim AS SELECT 1 AS n");
            service.run("CREATE FUNCTION wipe() RETURNS text BEGIN DELETE FROM victim; RETURN 'a'; END");
        }
        DatabaseSpec wrong = database.spec();
        if (database.url().starts_with("sqlite")) {
            wrong.url += ".missing";
        } else {
            VERIFY_CONTAINS(lowered(failure(database.spec("SELECT 'ann' AS u, 'trade' AS t, wipe() AS i"))),
                            "only transaction");
            wrong.password = "not it";
        }
        VERIFY_CONTAINS(failure(wrong), "cannot connect to the database");
        wrong.url = QString::fromStdString(wrong.url)
                        .replace(QString::number(database.port()), QString::number(demo::freePort()))
                        .toStdString();
        VERIFY_CONTAINS(failure(wrong), "cannot connect to the database");
        QCOMPARE(service.run("SELECT count(*) FROM messages").toInt(), 1);
    }

    void aSlowQueryIsEndedByTheDatabase() {
        JobFixture f(1, Scheme::Timed);
        const auto slow = [&](DatabaseSpec spec) {
            return std::async(std::launch::async,
                              [&f, spec] { return attempt([&] { return auditSample(*f.fleet, spec, 10, {}); }); });
        };
        const TestDatabase& postgres = emptied(DatabaseKind::PostgreSql);
        const TestDatabase* maria = lacksMySql() ? nullptr : &emptied(DatabaseKind::MariaDb);
        const auto began = SteadyClock::now();
        std::vector<decltype(slow({}))> outcomes;
        outcomes.push_back(slow(postgres.spec("SELECT 'a' AS u, 'trade' AS t, pg_sleep(60)::text AS i")));
        if (maria != nullptr) {
            outcomes.push_back(slow(maria->spec("SELECT 'a' AS u, 'trade' AS t, sum(a.seq * b.seq) AS i"
                                                " FROM seq_1_to_1000000 a, seq_1_to_1000000 b")));
        }
        for (auto& outcome : outcomes) {
            VERIFY_FAILS(outcome.get().value(), Unreachable, "took over 10 s");
        }
        QVERIFY(SteadyClock::now() - began < 16s);
    }

    void aBuildWithoutTheDriverSaysSo() {
        if (!lacksMySql()) {
            QSKIP("This Qt has the MySQL driver.");
        }
        const JobFixture f(1, Scheme::Timed);
        const DatabaseSpec spec{.url = "mysql://reader@127.0.0.1:1/app", .query = "SELECT 1, 2, 3"};
        VERIFY_FAILS(auditSample(*f.fleet, spec, 10, {}), Unsupported, "QMYSQL is not installed");
    }

    void aFrozenDatabaseCanBeCancelled() {
        if (lacksMySql()) {
            QSKIP("This Qt has no MySQL driver.");
        }
        TestDatabase& database = emptied(DatabaseKind::MariaDb);
        JobFixture f(1, Scheme::Timed);
        database.signal(SIGSTOP);
        const auto thaw = qScopeGuard([&] { database.signal(SIGCONT); });
        std::stop_source stop;
        auto running = std::async(std::launch::async,
                                  [&] { return auditSample(*f.fleet, database.spec(), 10, stop.get_token()); });
        std::this_thread::sleep_for(300ms);
        stop.request_stop();
        QVERIFY(running.wait_for(3s) == std::future_status::ready);
        VERIFY_FAILS(running.get(), Cancelled, "cancelled");
    }

    void aMessageOnItsWayIsNoFault() {
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        JobFixture f(1, Scheme::Set);
        TestDatabase::Connection(database).add("ann", "trade", "a", systemTime() - 1min);
        const std::jthread consumer([&] {
            std::this_thread::sleep_for(1s);
            f.store().record("ann", "trade", "a");
        });
        QCOMPARE(figuresOf(f.preview(from(database.spec()))), (AuditFigures{1, 0, 0, 0}));
    }

    void aListThatIsAlwaysBehindIsNoFault_data() {
        QTest::addColumn<int>("scheme");
        QTest::newRow("set") << static_cast<int>(Scheme::Set);
        QTest::newRow("packed") << static_cast<int>(Scheme::Packed);
    }
    void aListThatIsAlwaysBehindIsNoFault() {
        QFETCH(const int, scheme);
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        JobFixture f(1, static_cast<Scheme>(scheme));
        for (int i = 0; i < 30; ++i) {
            TestDatabase::Connection(database).add("cat", "trade", "lost " + idOf(i), systemTime() - 1min);
        }
        // At any moment, a message is on its way to Ann's list and to Cat's, and a read to Bob's.
        const std::jthread service([&](const std::stop_token& stop) {
            TestDatabase::Connection rows(database);
            for (int i = 0; !stop.stop_requested(); ++i) {
                rows.add("ann", "trade", idOf(i), systemTime());
                rows.add("cat", "trade", idOf(i), systemTime());
                f.store().record("bob", "trade", idOf(i));
                std::this_thread::sleep_for(300ms);
                f.store().record("ann", "trade", idOf(i));
                f.store().record("cat", "trade", idOf(i));
                f.store().markRead("bob", "trade");
            }
        });
        std::this_thread::sleep_for(100ms);
        const JobReport report = f.preview(from(database.spec()));
        QCOMPARE(figuresOf(report).wrong(), 1);
        QCOMPARE(report.audit->examples.at(0).list.user, "cat");
    }

    void aReadOnItsWayToTheDatabaseIsNoFault() {
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        JobFixture f(1, Scheme::Set);
        TestDatabase::Connection(database).add("ann", "trade", "a", systemTime());
        // The first look finds the message on its way, and the second finds it read in Redis alone.
        const std::jthread service([&] {
            std::this_thread::sleep_for(1s);
            f.store().record("ann", "trade", "a");
            std::this_thread::sleep_for(700ms);
            f.store().markRead("ann", "trade");
            std::this_thread::sleep_for(1500ms);
            TestDatabase::Connection(database).run("UPDATE messages SET is_read = 1");
        });
        QCOMPARE(figuresOf(f.preview(from(database.spec()))), (AuditFigures{1, 0, 0, 0}));
    }

    void quietListsAreJudgedWhateverTheirTimes() {
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Packed;
        Store(servers.spec.config).record("ann", "trade", "under a longer retention");
        servers.spec.config.settings.retention = 24h;
        TestDatabase::Connection(database).add("bob", "trade", "by a clock that is ahead", systemTime() + 1min);
        QCOMPARE(auditSample(*servers.open(), database.spec(), 10, {}).summary.lists, (AuditFigures{2, 1, 1, 0}));
    }

    void messagesThatComeAtEachLookHideNoHighBadge_data() {
        QTest::addColumn<bool>("duringRepair");
        QTest::newRow("during the audit") << false;
        QTest::newRow("during the repair") << true;
    }
    void messagesThatComeAtEachLookHideNoHighBadge() {
        QFETCH(const bool, duringRepair);
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Set;
        Store service(servers.spec.config);
        service.record("ann", "trade", "read long ago");
        std::mutex mutex;
        bool sending = !duringRepair;
        int sent = 0;
        constexpr int messages = 3;
        SteadyClock::time_point lastSent;
        // At each look at the set, the last message arrives, and the database gets one more.
        const FaultProxy proxy(servers.server().port(), [&](std::string_view name, std::string_view command) {
            const std::lock_guard lock(mutex);
            sending = sending || (name.starts_with("EVAL") && holdsText(command, "{ann}"));
            if (sending && name == "SCARD" && holdsText(command, "{ann}") && SteadyClock::now() > lastSent + 1s) {
                lastSent = SteadyClock::now();
                if (sent > 0) {
                    service.record("ann", "trade", idOf(sent));
                }
                if (sent < messages) {
                    TestDatabase::Connection(database).add("ann", "trade", idOf(++sent), systemTime() - 1min);
                }
            }
            return FaultProxy::Verdict::Pass;
        });
        FleetSpec spec = servers.spec;
        spec.config.servers.endpoints = {redis::parseUrl(proxy.url())};
        VERIFY_DONE(Operator(spec).run(from(database.spec(), {.users = {"ann"}})));
        QCOMPARE(service.count("ann", "trade"), messages);
        QVERIFY(!service.contains("ann", "trade", "read long ago"));
    }

    void aReadJustBeforeTheWriteIsNotUndone_data() {
        QTest::addColumn<int>("scheme");
        QTest::newRow("set") << static_cast<int>(Scheme::Set);
        QTest::newRow("timed") << static_cast<int>(Scheme::Timed);
    }
    void aReadJustBeforeTheWriteIsNotUndone() {
        QFETCH(const int, scheme);
        const TestDatabase& database = emptied(DatabaseKind::Sqlite);
        TestDatabase::Connection(database).add("ann", "trade", "lost message", systemTime() - 1min);
        TestFleet servers;
        servers.spec.config.settings.scheme = static_cast<Scheme>(scheme);
        Store service(servers.spec.config);
        std::atomic<bool> hasRead = false;
        const FaultProxy proxy(servers.server().port(), [&](std::string_view, std::string_view command) {
            if (holdsText(command, "lost message") && !hasRead.exchange(true)) {
                TestDatabase::Connection(database).run("UPDATE messages SET is_read = 1");
                service.markRead("ann");
            }
            return FaultProxy::Verdict::Pass;
        });
        FleetSpec spec = servers.spec;
        spec.config.servers.endpoints = {redis::parseUrl(proxy.url())};
        VERIFY_DONE(Operator(spec).run(from(database.spec())));
        QVERIFY(hasRead);
        QCOMPARE(service.count("ann", "trade"), 0);
    }

    void everySchemeIsRepairedUnderLiveTraffic_data() {
        QTest::addColumn<int>("scheme");
        for (const Scheme scheme : allSchemes) {
            QTest::addRow("%s", std::string(schemeNames(scheme)).c_str()) << static_cast<int>(scheme);
        }
    }
    void everySchemeIsRepairedUnderLiveTraffic() {
        QFETCH(const int, scheme);
        const TestDatabase& database = emptied(DatabaseKind::PostgreSql);
        JobFixture f(2, static_cast<Scheme>(scheme));
        f.servers.spec.config.settings.scheme = static_cast<Scheme>(scheme);
        LiveService service(f.servers, 500, &database);
        service.start();
        std::this_thread::sleep_for(500ms);
        QCOMPARE(figuresOf(f.preview(from(database.spec()))).wrong(), 0);
        service.replayOldMessages(100, false);
        f.servers.server(0).call({"FLUSHALL"});
        std::this_thread::sleep_for(settlingTime);
        const std::set<std::string> before = service.wrongUsers();
        QVERIFY(before.size() > 100);
        const JobReport done = f.run(from(database.spec()));
        VERIFY_DONE(done);
        // In other schemes, a high list that takes a message between every two looks stays unsure.
        QVERIFY(figuresOf(done).unsure <= (static_cast<Scheme>(scheme) == Scheme::Timed ? 0 : 2));
        QVERIFY(std::ssize(service.wrongUsers()) <= figuresOf(done).unsure);
    }

    void aSampleSeesAShardThatHasLostEverything() {
        const TestDatabase& database = emptied(DatabaseKind::PostgreSql);
        JobFixture f(3, Scheme::Timed);
        const LiveService service(f.servers, 1500, &database);
        f.servers.server(1).call({"FLUSHALL"});
        const AuditSummary whole = f.preview(from(database.spec())).audit->summary;
        const AuditSummary some = auditSample(*f.fleet, database.spec(), 400, {}).summary;
        QVERIFY2(std::abs(some.wrongShare - whole.wrongShare) < 2.5 * some.margin.value_or(0),
                 qPrintable(QString("%1 against %2").arg(some.wrongShare).arg(whole.wrongShare)));
        VERIFY_CONTAINS(some.causes().at(0), "100% of the wrong lists are on " + f.servers.server(1).address());
    }
};

UNREAD_SUITE(DatabaseAuditTest)
#include "database_audit_test.moc"
