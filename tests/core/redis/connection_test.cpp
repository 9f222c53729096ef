#include "redis/info.h"
#include "support/suite.h"
#include "support/test_fleet.h"

#include <csignal>
#include <future>

using namespace unread;
using namespace unread::test;

class ConnectionTest : public QObject {
    Q_OBJECT

    static Config configFor(const std::string& url) { return testSpec({url}).config; }

    static std::int64_t statistic(TestServer& server, const char* field) {
        return redis::Info(server.call({"INFO"}).text()).number(field).value_or(-1);
    }

private Q_SLOTS:
    void reusesOneConnection() {
        TestFleet servers;
        const auto fleet = servers.open();
        fleet->store().record("u", "trade", "0");
        const auto before = statistic(servers.server(), "total_connections_received");
        for (int i = 1; i < 50; ++i) {
            fleet->store().record("u", "trade", idOf(i));
        }
        QCOMPARE(statistic(servers.server(), "total_connections_received"), before);
    }

    void survivesAnIdleClose() {
        TestFleet servers(1, {"--timeout", "1"});
        const auto fleet = servers.open();
        QCOMPARE(fleet->store().record("u", "trade", "a").count, 1);
        QTRY_COMPARE_WITH_TIMEOUT(statistic(servers.server(), "connected_clients"), 1, 30000);
        QCOMPARE(fleet->store().record("u", "trade", "b").count, 2);
    }

    void survivesARestartAndAFlushedScriptCache() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "u", "trade", 200);
        servers.server().call({"SCRIPT", "FLUSH"});
        fill(fleet->store(), "u", "trade", 200, 200);
        QCOMPARE(fleet->store().count("u", "trade"), 400);
        servers.server().restart();
        QCOMPARE(fleet->store().record("u", "trade", "a").count, 1);
    }

    void logsInWithAPassword() {
        const TestServer server({"--requirepass", "p@ss word"}, {}, {"", "p@ss word"});
        QVERIFY(Store(configFor("redis://:p%40ss%20word@" + server.address())).record("u", "trade", "a").isNew);
        VERIFY_FAILS(Store(configFor(server.url())).count("u", "trade"), Auth, "needs a password");
        const Error refused =
            thrownBy([&] { return Store(configFor("redis://:hunter2@" + server.address())).count("u", "trade"); });
        QCOMPARE(refused.kind(), ErrorKind::Auth);
        VERIFY_CONTAINS(refused.what(), server.address() + ": the server refused");
        QVERIFY(!holdsText(refused.what(), "hunter2"));
    }

    void aServerThatTurnsClientsAwayLeavesNoWriteInDoubt() {
        TestServer server({"--maxclients", "1"});
        server.call({"PING"});
        Config config = configFor(server.url());
        config.servers.mode = redis::Mode::Single;
        VERIFY_FAILS(Store(config).record("u", "trade", "a"), Unreachable, "maxclients");
        server.call({"CONFIG", "SET", "maxclients", "100"});
        server.call({"CONFIG", "SET", "requirepass", "secret"});
        VERIFY_FAILS(Store(config).record("u", "trade", "a"), Auth, "needs a password");
    }

    void logsInAsAnAclUser() {
        TestServer server;
        server.call({"ACL", "SETUSER", "ops", "on", ">secret", "~ur:*", "+@all"});
        server.call({"ACL", "SETUSER", "other", "on", ">secret", "~other:*", "+@all"});
        Config config = configFor(server.url());
        config.servers.credentials = {"ops", "secret"};
        QVERIFY(Store(config).record("u", "trade", "a").isNew);
        config.servers.credentials = {"other", "secret"};
        VERIFY_FAILS(Store(config).record("u", "trade", "b"), Denied, "NOPERM");
        config.servers.credentials = {"", "secret"};
        VERIFY_FAILS(Store(config).record("u", "trade", "b"), Auth, "has none");
    }

    void neverEchoesAPasswordWhereAuthIsUnknown() {
        const TestServer server({"--rename-command", "AUTH", "HIDDEN"});
        const Error error =
            thrownBy([&] { return Store(configFor("redis://:hunter2@" + server.address())).count("u", "trade"); });
        VERIFY_CONTAINS(error.what(), "AUTH");
        QVERIFY(!holdsText(error.what(), "hunter2"));
    }

    void aDeadShardFailsOnlyItsOwnUsers() {
        TestFleet servers(3);
        servers.server(0).kill();
        const auto fleet = servers.open();
        const std::vector<Message> messages{
            {servers.userOn(0), "trade", "a"}, {servers.userOn(1), "trade", "a"}, {servers.userOn(2), "trade", "a"}};
        const auto results = fleet->store().record(messages);
        VERIFY_FAILS(results[0].value(), Unreachable, servers.server(0).address() + ": cannot connect");
        QVERIFY(results[1].value().isNew && results[2].value().isNew);
        servers.server(0).restart();
        QVERIFY(fleet->store().record(messages)[0].value().isNew);
    }

    void aHungShardHoldsUpNoOther() {
        TestFleet servers(2);
        servers.spec.config.servers.timeout = std::chrono::minutes(2);
        const auto fleet = servers.open();
        fleet->store().record(servers.userOn(0), "trade", "a");
        servers.server(0).signal(SIGSTOP);
        auto stuck =
            std::async(std::launch::async, [&] { return fleet->store().record(servers.userOn(0), "trade", "b"); });
        for (int i = 0; i < 20; ++i) {
            fleet->store().record(servers.userOn(1), "trade", idOf(i));
        }
        const bool stillWaiting = stuck.wait_for(Millis(0)) == std::future_status::timeout;
        servers.server(0).signal(SIGCONT);
        QVERIFY(stillWaiting);
        QCOMPARE(stuck.get().count, 2);
    }

    void aWriteWithALostReplyIsReportedAndNotRepeated() {
        TestServer server;
        redis::ServerOptions options = configFor(server.url()).servers;
        options.timeout = Millis(400);
        redis::Client client(options);
        QTRY_VERIFY_WITH_TIMEOUT(attempt([&] { return client.call({}, {"PING"}); }).ok(), 20000);
        server.signal(SIGSTOP);
        VERIFY_FAILS(client.call({}, {"INCR", "n"}), OutcomeUnknown, "may or may not");
        // No connection can be made now, so this one is known not to have run.
        VERIFY_FAILS(client.call({}, {"INCR", "n"}), Unreachable, "timed out");
        server.signal(SIGCONT);
        QTRY_COMPARE_WITH_TIMEOUT(server.call({"GET", "n"}).optionalText(), "1", 20000);
    }

    void pipelinesMoreThanTheSocketHolds() {
        TestServer server;
        redis::Client client(configFor(server.url()).servers);
        const std::string big(100'000, 'x');
        const std::vector<redis::Request> requests(200, {{}, {"ECHO", big}});
        for (const auto& reply : client.run(requests)) {
            QVERIFY(reply.value().text() == big);
        }
    }

    void keepsDatabasesApart() {
        TestServer server;
        Store third(configFor(server.url() + "/3"), systemTime, Announce::No);
        third.record("u", "trade", "a");
        QCOMPARE(Store(configFor(server.url())).count("u", "trade"), 0);
        QCOMPARE(redis::Info(server.call({"INFO"}).text()).keyCount(3), 1);
        VERIFY_FAILS(Store(configFor(server.url() + "/99")).count("u", "trade"), Server, "out of range");
    }

    void aReadOnlyClientSendsOnlyWhatIsOnTheAllowList() {
        TestServer server;
        server.call({"SET", "k", "v"});
        redis::Client client(configFor(server.url()).servers, redis::Access::ReadOnly);
        QCOMPARE(client.call({}, {"get", "k"}).text(), "v");
        for (const auto& command : std::vector<redis::Command>{{"DEL", "k"},
                                                               {"GETDEL", "k"},
                                                               {"FLUSHALL"},
                                                               {"CONFIG", "SET", "maxmemory", "1"},
                                                               {"EVAL", "return 1", "0"}}) {
            VERIFY_FAILS(client.call({}, command), ReadOnly, "read-only");
        }
        QCOMPARE(server.integer({"EXISTS", "k"}), 1);
    }
};

UNREAD_SUITE(ConnectionTest)
#include "connection_test.moc"
