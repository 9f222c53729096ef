#include "clients.h"
#include "ops/operations/publish.h"
#include "redis/info.h"
#include "support/fault_proxy.h"
#include "support/test_cluster.h"

#include <csignal>

using namespace unread;
using namespace unread::test;

/// The Python and Java clients with big batches and many callers.
class ClientLoadTest : public QObject {
    Q_OBJECT

    Clients clients_;

    /// How many callers succeeded, and the seconds that they took.
    static std::pair<int, double> rush(ClientDriver& client, int callers) {
        const QStringList words = QString::fromStdString(client.ask("rush " + std::to_string(callers))).split(' ');
        return {words.at(0).toInt(), words.at(1).toDouble()};
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void aHugeBatchHasNoUnknownOutcome_data() { Clients::addRows(); }
    void aHugeBatchHasNoUnknownOutcome() {
        TestFleet servers;
        // The whole batch takes the server several times as long.
        servers.spec.config.servers.timeout = std::chrono::seconds(1);
        QCOMPARE(clients_.current().open(servers.spec), "ok");
        VERIFY_ANSWER(clients_.current(), "batch 100000", "100000");
    }

    void aColdScriptIsSentOnceToEachNode() {
        TestCluster cluster(false);
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(clients_[kind].open(cluster.spec()), "ok");
            for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
                cluster.node(i).pipeline(
                    std::array<redis::Command, 3>{{{"FLUSHALL"}, {"SCRIPT", "FLUSH"}, {"CONFIG", "RESETSTAT"}}});
            }
            VERIFY_ANSWER(clients_[kind], "batch 10000", "10000");
            for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
                const redis::Info stats(cluster.node(i).call({"INFO", "stats"}).text());
                QCOMPARE_LT(stats.number("total_net_input_bytes").value(), 2'000'000);
            }
            clients_[kind].ask("close");
        }
    }

    void aLostConnectionLeavesOneFlightUnknown_data() { Clients::addEveryClient(); }
    void aLostConnectionLeavesOneFlightUnknown() {
        const TestServer server;
        const FaultProxy proxy(server.port(), [](std::string_view, std::string_view command) {
            return holdsText(command, "ur:{u100}") ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::Pass;
        });
        QCOMPARE(clients_.current().open(testSpec({proxy.url()})), "ok");
        std::string batch = "many";
        for (int i = 0; i < 5000; ++i) {
            batch += " u" + std::to_string(i) + " trade a 0";
        }
        const QString answer = QString::fromStdString(clients_.current().ask(batch));
        QVERIFY(answer.contains("OutcomeUnknown"));
        QVERIFY(!answer.contains("Unreachable"));
        QCOMPARE_GT(answer.count("new 1"), 3500);
        QVERIFY(answer.endsWith("new 1"));
        clients_.closeAll();
    }

    void aBatchEndsWhenNoConnectionBringsAReply_data() { Clients::addEveryClient(); }
    void aBatchEndsWhenNoConnectionBringsAReply() {
        const TestServer server;
        std::atomic<int> cuts = 0;
        const FaultProxy proxy(server.port(), [&](std::string_view, std::string_view command) {
            const bool cut = command.find("doomed") != std::string_view::npos;
            cuts += cut ? 1 : 0;
            return cut ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::Pass;
        });
        clients_.current().open(testSpec({proxy.url()}));
        std::string batch = "many";
        for (int user = 0; user < 6000; ++user) {
            batch += " u" + std::to_string(user) + " trade doomed 0";
        }
        const QString answer = QString::fromStdString(clients_.current().ask(batch));
        QCOMPARE(cuts.load(), 2);
        QVERIFY(answer.endsWith("Unreachable"));
        clients_.closeAll();
    }

    void callersShareASmallPoolAndNoneWaitsLongForAFrozenServer_data() { Clients::addRows(); }
    void callersShareASmallPoolAndNoneWaitsLongForAFrozenServer() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        ops::publishFleet(*servers.open());
        const int callers = Clients::currentKind() == ClientKind::Asyncio ? 1000 : 200;
        VERIFY_ANSWER(client, "over connection " + servers.server().address(), "ok");
        QCOMPARE(rush(client, callers).first, callers);
        waitUntil("it is open", [&] { return client.ask("hasty connection " + servers.server().address()) == "ok"; });
        servers.server().signal(SIGSTOP);
        const auto [succeeded, seconds] = rush(client, callers);
        servers.server().signal(SIGCONT);
        QCOMPARE(succeeded, 0);
        // Taking turns at the pool would take 7 s or more, and Lettuce's own timeout is a minute.
        QCOMPARE_LT(seconds, 5);
    }
};

UNREAD_SUITE(ClientLoadTest)
#include "client_load_test.moc"
