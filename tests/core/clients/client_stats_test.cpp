#include "clients.h"
#include "support/fault_proxy.h"
#include "unread/servers/fleet_record.h"

#include <csignal>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

/// What every client counts of its calls, and announces.
class ClientStatsTest : public QObject {
    Q_OBJECT

    Clients clients_;

    /// Once the writer's announcement has that many writes and failures.
    static Stats announced(TestServer& server, std::int64_t calls) {
        Keyspace keyspace(testSpec({server.url()}).config);
        Stats stats;
        waitUntil("it is announced", [&] {
            const std::vector<Announcement> writers = readFleetFacts(keyspace).writers();
            stats = writers.empty() ? Stats() : writers.front().stats.value_or(Stats());
            return stats.total().writes() + stats.total().failures >= calls;
        });
        return stats;
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void eachOutcomeIsCountedByType_data() { Clients::addEveryClient(); }
    void eachOutcomeIsCountedByType() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec.config.settings.types.clear();
        QCOMPARE(client.open(servers.spec), "ok");
        const std::string then = std::to_string(unixMillis(systemTime() - 1h));
        for (const std::string& request : std::vector<std::string>{
                 "record secret trade a", "record secret trade a", "record secret %E4%BA%A4%E6%98%93,=%25:x a",
                 "at " + then + " read secret item", "at " + then + " record secret item a", "retract secret trade a",
                 "count secret trade", "read secret"}) {
            client.ask(request);
        }
        VERIFY_ANSWER(client, "stats", "2 1 1 2 1 0 8");
        const std::map<std::string, CallCounts> types{{"trade", {.fresh = 1, .repeats = 1, .retracts = 1}},
                                                      {"交易,=%:x", {.fresh = 1}},
                                                      {"item", {.stale = 1, .reads = 1}},
                                                      {"", {.reads = 1}}};
        QVERIFY(announced(servers.server(), 7).types == types);
        QVERIFY(!holdsText(servers.server().call({"SMEMBERS", announcementsKey}).texts().at(0), "secret"));

        for (int type = 0; type < 100; ++type) {
            client.ask("record secret type" + std::to_string(type) + " a");
        }
        const Stats many = announced(servers.server(), 107);
        QCOMPARE(many.types.size(), Stats::mostTypes);
        QCOMPARE(many.total().fresh, 102);
    }

    void failuresGetThroughTheOtherShard_data() { Clients::addEveryClient(); }
    void failuresGetThroughTheOtherShard() {
        ClientDriver& client = clients_.current();
        TestFleet servers(2);
        FleetSpec spec = servers.spec;
        spec.config.servers.timeout = 500ms;
        QCOMPARE(client.open(spec), "ok");
        const std::string write = "record " + servers.userOn(1) + " trade ";
        VERIFY_ANSWER(client, write + "a", "new 1");
        servers.server(1).makeFull();
        client.ask(write + "b");
        servers.server(1).signal(SIGSTOP);
        client.ask(write + "c");
        servers.server(1).kill();
        std::this_thread::sleep_for(1s);
        client.ask(write + "d");

        const std::string address = servers.server(1).address();
        const std::map<Failure, std::int64_t> wanted{{{FailureKind::OutOfMemory, 2, address}, 1},
                                                     {{FailureKind::Timeout, 2, address}, 1},
                                                     {{FailureKind::Unreachable, 2, address}, 1}};
        QCOMPARE(fieldsOf(announced(servers.server(0), 4))["failures"], fieldsOf({.failures = wanted})["failures"]);
    }

    void aServerThatGoesBackKeepsNoOlderAnnouncement_data() { Clients::addEveryClient(); }
    void aServerThatGoesBackKeepsNoOlderAnnouncement() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        QCOMPARE(client.open(servers.spec), "ok");
        client.ask("record ann trade a");
        (void)announced(servers.server(), 1);
        const std::string earlier = servers.server().call({"DUMP", announcementsKey}).text();
        client.ask("record ann trade b");
        (void)announced(servers.server(), 2);
        servers.server().call({"RESTORE", announcementsKey, "0", earlier, "REPLACE"});
        client.ask("close");
        QCOMPARE(servers.server().announcements(), 0);
    }

    void aBrokenPipeHasItsOwnKind_data() { Clients::addEveryClient(); }
    void aBrokenPipeHasItsOwnKind() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        const FaultProxy proxy(servers.server().port(), [](std::string_view, std::string_view command) {
            return holdsText(command, "ur:{victim}") ? FaultProxy::Verdict::CutAfter : FaultProxy::Verdict::Pass;
        });
        QCOMPARE(client.open(testSpec({proxy.url()})), "ok");
        client.ask("record victim trade a");
        QCOMPARE(announced(servers.server(), 1).failures.begin()->first.kind, FailureKind::ConnectionLost);
    }
};

UNREAD_SUITE(ClientStatsTest)
#include "client_stats_test.moc"
