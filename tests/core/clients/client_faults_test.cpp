#include "clients.h"
#include "ops/operations/publish.h"
#include "support/fault_proxy.h"

#include <csignal>

using namespace unread;
using namespace unread::test;

/// The Python and Java clients when connections and servers fail.
class ClientFaultsTest : public QObject {
    Q_OBJECT

    Clients clients_;

    static std::string kindOf(const std::string& answer) { return answer.substr(0, answer.find(" | ")); }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void aWriteWhoseReplyIsLostIsNotSentAgain_data() { Clients::addRows(); }
    void aWriteWhoseReplyIsLostIsNotSentAgain() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Packed;
        const auto fleet = servers.open();
        ops::publishFleet(*fleet);
        std::atomic<int> seen = 0;
        std::atomic<bool> cuts = false;
        const FaultProxy proxy(servers.server().port(), [&](std::string_view, std::string_view command) {
            const bool ours = holdsText(command, "ur:{victim}");
            seen += ours ? 1 : 0;
            return ours && cuts.exchange(false) ? FaultProxy::Verdict::CutAfter : FaultProxy::Verdict::Pass;
        });
        const std::string address = redis::parseUrl(proxy.url()).label();
        // The service's own connections have each library's default retries.
        for (const std::string mode : {"file", "client", "connection"}) {
            QCOMPARE(mode == "file" ? client.open(testSpec({proxy.url()})) : client.ask("over " + mode + " " + address),
                     "ok");
            for (const auto& [request, outcome] : {std::pair{"record victim trade a", "OutcomeUnknown"},
                                                   {"retract victim trade a", "OutcomeUnknown"},
                                                   {"many victim trade a 0", "OutcomeUnknown"},
                                                   {"read victim trade", "OutcomeUnknown"},
                                                   {"read victim", "OutcomeUnknown"}}) {
                client.ask(request); // Loads its script.
                seen = 0;
                cuts = true;
                QCOMPARE(kindOf(client.ask(request)), outcome);
                fleet->store().record("victim", "trade", "newer");
                VERIFY_ANSWER(client, "count other trade", "0");
                QCOMPARE(seen.load(), 1);
                QVERIFY(fleet->store().contains("victim", "trade", "newer"));
            }
            if (Clients::currentKind() < ClientKind::Jedis) {
                cuts = true;
                QCOMPARE(kindOf(client.ask("handling read victim trade")), "OutcomeUnknown");
            }
            fleet->store().record("victim", "trade", "newer");
            cuts = true;
            VERIFY_ANSWER(client, "count victim trade", "1");
        }
        client.ask("close");
    }

    void aReadThatIsCutOffGetsOneMoreTry_data() { Clients::addEveryClient(); }
    void aReadThatIsCutOffGetsOneMoreTry() {
        const TestServer server;
        std::atomic<int> cutsLeft = 0;
        const FaultProxy proxy(server.port(), [&](std::string_view, std::string_view command) {
            const bool cut = holdsText(command, "ur:{victim}") && cutsLeft-- > 0;
            return cut ? FaultProxy::Verdict::CutAfter : FaultProxy::Verdict::Pass;
        });
        ClientDriver& client = clients_.current();
        client.open(testSpec({proxy.url()}));
        VERIFY_ANSWER(client, "record victim trade a", "new 1");
        cutsLeft = 1;
        VERIFY_ANSWER(client, "count victim trade", "1");
        cutsLeft = 10;
        QCOMPARE(kindOf(client.ask("count victim trade")), "Unreachable");
        QCOMPARE(cutsLeft.load(), 8);
        client.ask("close");
    }

    void aConnectionClosedAtAnyMomentCostsNoCall_data() { Clients::addEveryClient(); }
    void aConnectionClosedAtAnyMomentCostsNoCall() {
        TestServer server;
        ClientDriver& client = clients_.current();
        client.open(testSpec({server.url()}));
        VERIFY_ANSWER(client, "count u trade", "0"); // The C++ library finds its servers in the first call.
        int ids = 0;
        for (int round = 0; round < 150; ++round) {
            auto closing = std::async(std::launch::async, [&] {
                std::this_thread::sleep_for(std::chrono::microseconds(20 * round));
                server.call({"CLIENT", "KILL", "TYPE", "normal"});
            });
            const std::string list = "u" + std::to_string(round) + " trade";
            // The last calls come after the close, so that none meets this round's and the next one's in a row.
            bool closed = false;
            for (int count = 1; !closed; ++count) {
                closed = closing.wait_for(Millis(0)) == std::future_status::ready;
                VERIFY_ANSWER(client, "many " + list + " id-" + std::to_string(++ids) + " 1",
                              "new " + std::to_string(count));
                VERIFY_ANSWER(client, "count " + list, std::to_string(count));
            }
        }
    }

    void aCallIsOneCommandAndABatchIsCutUp_data() { Clients::addRows(); }
    void aCallIsOneCommandAndABatchIsCutUp() {
        ClientDriver& client = clients_.current();
        const TestServer server;
        std::atomic<int> seen = 0;
        const FaultProxy proxy(server.port(), [&](std::string_view, std::string_view command) {
            seen += holdsText(command, "ur:{user") ? 1 : 0;
            return FaultProxy::Verdict::Pass;
        });
        QCOMPARE(client.open(testSpec({proxy.url()})), "ok");
        std::string batch = "many";
        for (int i = 0; i < 200; ++i) {
            batch += " user" + std::to_string(i) + " trade a 0";
        }
        for (const auto& [request, commands] : {std::pair<std::string, int>{"record user trade a", 1},
                                                {"counts user", 1},
                                                {"read user", 1},
                                                {batch, 5}}) {
            client.ask(request); // Loads its script.
            seen = 0;
            client.ask(request);
            QCOMPARE(seen.load(), commands);
        }
        client.ask("close");
    }

    void aBadShardFailsOnlyItsOwnUsers_data() { Clients::addRows(); }
    void aBadShardFailsOnlyItsOwnUsers() {
        ClientDriver& client = clients_.current();
        TestFleet servers(2);
        servers.spec.config.servers.timeout = std::chrono::seconds(1);
        const std::string both = "many " + servers.userOn(0) + " trade a 0 " + servers.userOn(1) + " trade a 0";
        servers.server(0).kill();
        QCOMPARE(client.open(servers.spec), "ok");
        VERIFY_ANSWER(client, both, "Unreachable, new 1");
        servers.server(0).restart();
        VERIFY_ANSWER(client, both, "new 1, repeat 1");

        // A connection that the server has closed while it idled costs no call.
        servers.server(0).restart();
        QTest::qSleep(1100);
        VERIFY_ANSWER(client, both, "new 1, repeat 1");

        servers.server(0).signal(SIGSTOP);
        const std::string hung = client.ask(both);
        servers.server(0).signal(SIGCONT);
        QVERIFY2(hung == "OutcomeUnknown, repeat 1" || hung == "Unreachable, repeat 1", hung.c_str());
        // The late reply is not taken for the next call's.
        VERIFY_ANSWER(client, "count " + servers.userOn(0) + " item", "0");
        client.ask("close");
    }

    void aHostedFailoverIsFollowed_data() { Clients::addRows(); }
    void aHostedFailoverIsFollowed() {
        ClientDriver& client = clients_.current();
        TestServer old;
        TestServer promoted;
        FaultProxy proxy(old.port());
        QCOMPARE(client.open(testSpec({proxy.url()})), "ok");
        VERIFY_ANSWER(client, "record u trade a", "new 1");
        proxy.pointAt(promoted.port());
        old.call({"REPLICAOF", "127.0.0.1", std::to_string(promoted.port())});
        VERIFY_ANSWER(client, "record v trade a", "new 1");
        QCOMPARE(promoted.integer({"HEXISTS", "ur:{v}", "trade"}), 1);
        client.ask("close");
    }
};

UNREAD_SUITE(ClientFaultsTest)
#include "client_faults_test.moc"
