#include "clients.h"
#include "core/deployments/twemproxy.h"
#include "redis/hashing.h"
#include "redis/info.h"
#include "support/fault_proxy.h"
#include "support/module_servers.h"
#include "support/test_cluster.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// How every client finds the server module, uses it, and does without it.
class ClientModuleTest : public QObject {
    Q_OBJECT

    Clients clients_;
    int ids_ = 0;

    /// Gives the count.
    int recordNew(ClientDriver& client, const std::string& user = "u") {
        const std::string answer = client.ask("record " + user + " trade id-" + std::to_string(++ids_));
        if (!answer.starts_with("new ")) {
            throw std::runtime_error(answer);
        }
        return std::stoi(answer.substr(4));
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void itServesTheFirstCallOfEachKind_data() { Clients::addEveryClient(); }
    void itServesTheFirstCallOfEachKind() {
        TestServer server = serverWithModule();
        ClientDriver& client = clients_.current();
        client.open(testSpec({server.url()}));
        VERIFY_ANSWER(client, "record u trade a", "new 1");
        VERIFY_ANSWER(client, "many u trade b 0 u item a 0 u trade a 0", "new 2, new 1, repeat 2");
        VERIFY_ANSWER(client, "retract u trade b", "removed 1");
        VERIFY_ANSWER(client, "counts u", "item=1 trade=1");
        VERIFY_ANSWER(client, "read u", "2");
        VERIFY_ANSWER(client, "count u trade", "0");
        QCOMPARE(callsOf(server.node(), "ur.record"), 2);
        for (const char* command : {"ur.retract", "ur.counts", "ur.read"}) {
            QCOMPARE(callsOf(server.node(), command), 1);
        }
        QCOMPARE(callsOf(server.node(), "ur.count"), 2); // One is the client's trial.
        QCOMPARE(callsOf(server.node(), "hset"), 0);     // Which a script would have called.
    }

    void otherListsGoToTheScriptsInOrder_data() { Clients::addEveryClient(); }
    void otherListsGoToTheScriptsInOrder() {
        TestServer server = serverWithModule();
        server.call({"SADD", "ur:{u}:s:item", "old"});
        server.call({"LPUSH", "ur:{bad}", "x"});
        ClientDriver& client = clients_.current();
        client.open(testSpec({server.url()}));
        std::string request = "many";
        std::string expected;
        for (int i = 1; i <= 60; ++i) {
            const std::string id = std::to_string(i);
            request += " u trade " + id + " 0 u item " + id + " 0 bad item a 0";
            expected += ", new " + id + ", new " + std::to_string(i + 1) + ", WrongType";
        }
        VERIFY_ANSWER(client, request, expected.substr(2));
        VERIFY_ANSWER(client, "many u item 1 0 v trade a 0", "repeat 61, new 1");
        VERIFY_ANSWER(client, "retracts u trade 1 0 u item 1 0", "removed 59, removed 60");
        QCOMPARE(callsOf(server.node(), "hset"), 0);
        VERIFY_ANSWER(client, "counts u", "item=60 trade=59");
        VERIFY_ANSWER(client, "read u", "119");
    }

    void itComesAndGoesUnderTraffic_data() { Clients::addEveryClient(); }
    void itComesAndGoesUnderTraffic() {
        TestServer server = forModule([] { return TestServer(allowingModules()); });
        ClientDriver& client = clients_.current();
        const auto takeErrorsAndConnections = [&] {
            const redis::Info info(server.call({"INFO"}).text());
            server.call({"CONFIG", "RESETSTAT"});
            return std::pair(std::stoi(info.text("errorstat_ERR").value_or("count=0").substr(6)),
                             info.number("total_connections_received").value_or(0));
        };
        takeErrorsAndConnections();
        client.open(testSpec({server.url()}));
        VERIFY_ANSWER(client, "count u trade", "0");
        const auto [refusedGreetings, firstConnections] = takeErrorsAndConnections();
        auto operating = std::async(std::launch::async, [&] {
            for (int round = 0; round < 2; ++round) {
                server.call({"MODULE", "LOAD", UNREAD_MODULE});
                waitUntil("the client uses it", [&] { return callsOf(server.node(), "ur.record") > 20; });
                server.call({"MODULE", "UNLOAD", "unread"});
                std::this_thread::sleep_for(100ms);
            }
        });
        for (int count = 1; operating.wait_for(1ms) != std::future_status::ready; ++count) {
            // An unload closes the connection, so a message may be sent again and come back as a repeat.
            const std::string answer = client.ask("many u trade id-" + std::to_string(count) + " 1");
            QCOMPARE(answer.substr(answer.find(' ') + 1), std::to_string(count));
        }
        operating.get();
        // It tries the module's command once after each unload. A library may also greet with commands that are newer
        // than the server.
        const auto [errors, connections] = takeErrorsAndConnections();
        QVERIFY(firstConnections > 0);
        QCOMPARE_LE(errors, 2 + connections * ((refusedGreetings + firstConnections - 1) / firstConnections));
    }

    void eachNodeOfAClusterIsAskedByItself_data() { Clients::addEveryClient(); }
    void eachNodeOfAClusterIsAskedByItself() {
        TestCluster cluster = forModule([] { return TestCluster(false, nullptr, allowingModules()); });
        cluster.node(0).call({"MODULE", "LOAD", UNREAD_MODULE});
        cluster.node(2).call({"MODULE", "LOAD", UNREAD_MODULE});
        ClientDriver& client = clients_.current();
        client.open(cluster.spec());
        for (int user = 0; user < 20; ++user) {
            QCOMPARE(recordNew(client, "user" + std::to_string(user)), 1);
        }
        for (std::size_t node = 0; node < 3; ++node) {
            QCOMPARE(callsOf(cluster.node(node), "ur.record") > 0, node != 1);
            QCOMPARE(callsOf(cluster.node(node), "hset") > 0, node == 1);
        }
        // A redirect takes the module's command to a node without it.
        const std::uint32_t slot = redis::clusterSlot("u");
        QCOMPARE(recordNew(client), 1);
        cluster.beginMove(slot, TestCluster::firstOwnerOf(slot), 1);
        cluster.moveKeys(slot, TestCluster::firstOwnerOf(slot), 1, 100);
        cluster.finishMove(slot, TestCluster::firstOwnerOf(slot), 1);
        QCOMPARE(recordNew(client), 2);
    }

    void aUserWithoutTheRightKeepsToTheScripts_data() { Clients::addEveryClient(); }
    void aUserWithoutTheRightKeepsToTheScripts() {
        TestServer server = serverWithModule();
        addDocumentedUsers(server.node());
        ClientDriver& client = clients_.current();
        const std::string file = "[servers]\nurls = ['redis://unread-operate:PASSWORD@" + server.address() + "']\n";
        QCOMPARE(client.openText(file), "ok");
        QCOMPARE(recordNew(client), 1);
        QCOMPARE(callsOf(server.node(), "ur.record"), 0);

        server.call({"ACL", "SETUSER", "unread-operate", "+ur.record", "+ur.count"});
        int count = 1;
        waitUntil("it uses the module",
                  [&] { return recordNew(client) == ++count && callsOf(server.node(), "ur.record") > 0; });
        server.call({"CONFIG", "RESETSTAT"});
        VERIFY_ANSWER(client, "count u trade", std::to_string(count));
        QCOMPARE(recordNew(client), count + 1);
        QCOMPARE(callsOf(server.node(), "hmget"), 0); // Which the scripts of both would have called.
        VERIFY_ANSWER(client, "read u", std::to_string(count + 1));
    }

    void aFullServerAnswersAsWithoutIt_data() { Clients::addEveryClient(); }
    void aFullServerAnswersAsWithoutIt() {
        TestServer server = serverWithModule();
        ClientDriver& client = clients_.current();
        client.open(testSpec({server.url()}));
        const std::string dated = "at " + std::to_string(unixMillis(systemTime())) + " record u trade ";
        VERIFY_ANSWER(client, dated + "a", "new 1");
        server.makeFull();
        VERIFY_ANSWER(client, dated + "a", "repeat 1");
        VERIFY_CONTAINS(client.ask(dated + "b"), "OutOfMemory");
        VERIFY_ANSWER(client, "read u", "1");
    }

    void aLostReplyIsSettledByTheScripts_data() { Clients::addEveryClient(); }
    void aLostReplyIsSettledByTheScripts() {
        TestServer server = serverWithModule();
        const FaultProxy proxy(server.port(), [](std::string_view name, std::string_view) {
            return name == "UR.RECORD" ? FaultProxy::Verdict::CutAfter : FaultProxy::Verdict::Pass;
        });
        ClientDriver& client = clients_.current();
        client.open(testSpec({proxy.url()}));
        VERIFY_ANSWER(client, "at " + std::to_string(unixMillis(systemTime())) + " record u trade a", "new 1");
        QCOMPARE(callsOf(server.node(), "ur.record"), 1);
        VERIFY_CONTAINS(client.ask("record u trade b"), "OutcomeUnknown");
        VERIFY_ANSWER(client, "count u trade", "2");
    }

    void aProxyIsSentOnlyScripts_data() { Clients::addEveryClient(); }
    void aProxyIsSentOnlyScripts() {
        SKIP_WITHOUT_TWEMPROXY();
        TestFleet servers = forModule([] { return TestFleet(1, loadingModule()); });
        const Twemproxy proxy(servers.spec.config.servers, "  hash_tag: \"{}\"\n");
        std::atomic<int> trials = 0;
        // twemproxy hangs up on the greetings that the libraries start with.
        const FaultProxy front(redis::parseUrl(proxy.url()).address.port, [&](std::string_view name, auto) {
            trials += name.starts_with("UR.") ? 1 : 0;
            return name == "CLIENT" || name == "HELLO" ? FaultProxy::Verdict::Refuse : FaultProxy::Verdict::Pass;
        });
        FleetSpec spec = testSpec({front.url()});
        spec.config.servers.mode = redis::Mode::Single;
        ClientDriver& client = clients_.current();
        QCOMPARE(client.open(spec), "ok");
        QCOMPARE(recordNew(client), 1);
        std::this_thread::sleep_for(4500ms);
        QCOMPARE(recordNew(client), 2);
        QCOMPARE_LE(trials, 2);
        QCOMPARE(callsOf(servers.server().node(), "hset"), 2);
    }
};

UNREAD_SUITE(ClientModuleTest)
#include "client_module_test.moc"
