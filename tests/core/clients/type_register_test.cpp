#include "clients.h"
#include "support/test_cluster.h"
#include "support/unreadctl.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Calls for all of a user's types, in every language, in a fleet that has no types configured.
class TypeRegisterTest : public QObject {
    Q_OBJECT

    Clients clients_;

    static FleetSpec withoutTypes(FleetSpec spec) {
        spec.config.settings.types = {};
        spec.config.settings.scheme = Scheme::Set;
        return spec;
    }

    /// As a writer that knows no register leaves them: many lists of one type, and 20 types of which "u" has the only.
    static void addOldLists(TestServer& server) {
        server.call({"EVAL", R"(for i = 1, 50000 do redis.call('SADD', 'ur:{' .. i .. '}:s:common', 1) end
                                for i = 1, 20 do redis.call('SADD', 'ur:{u}:s:rare' .. i, 1) end)",
                     "0"});
    }

    /// A first call gives up if the scan takes long, as it may on a busy machine.
    static std::string patiently(ClientDriver& client, const std::string& request) {
        std::string answer;
        waitUntil("the scan ends", [&] { return !holdsText(answer = client.ask(request), "still being scanned"); });
        return answer;
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void theListsOfOtherWritersAreAllFound_data() { Clients::addEveryClient(); }
    void theListsOfOtherWritersAreAllFound() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        addOldLists(servers.server());
        FleetSpec spec = withoutTypes(servers.spec);
        spec.config.readOnly = true;
        QCOMPARE(client.open(spec), "ok");
        QCOMPARE(std::ranges::count(patiently(client, "counts u"), '='), 20);
        QCOMPARE(servers.server().integer({"EXISTS", typesKey}), 0);
        QCOMPARE(client.open(withoutTypes(servers.spec)), "ok");
        QCOMPARE(patiently(client, "read u"), "20");

        // The next process finds the register complete, and does not scan.
        QCOMPARE(client.open(withoutTypes(servers.spec)), "ok");
        servers.server().call({"ACL", "SETUSER", "default", "-scan"});
        VERIFY_ANSWER(client, "counts 7", "common=1");
        client.ask("close");
    }

    void aReadOnlyClientGoesOnLookingForOtherWritersTypes() {
        TestFleet servers;
        servers.spec = withoutTypes(servers.spec);
        servers.spec.config.readOnly = true;
        for (const std::string_view name : clientKindNames.words) {
            ClientDriver& reader = clients_[clientKindNames.parse(name)];
            QCOMPARE(reader.open(servers.spec), "ok");
            QCOMPARE(patiently(reader, "counts u"), "none");
        }
        servers.server().call({"SADD", "ur:{u}:s:late", "a"});
        for (const std::string_view name : clientKindNames.words) {
            ClientDriver& reader = clients_[clientKindNames.parse(name)];
            waitUntil("the type is found", [&] { return reader.ask("counts u") == "late=1"; });
        }
    }

    void typesThatCannotBeReadAgainAreNotTrusted_data() { Clients::addEveryClient(); }
    void typesThatCannotBeReadAgainAreNotTrusted() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        QCOMPARE(client.open(withoutTypes(servers.spec)), "ok");
        QCOMPARE(patiently(client, "counts u"), "none");
        servers.server().call({"SET", typesKey, "2 later"});
        std::this_thread::sleep_for(1600ms);
        VERIFY_CONTAINS(client.ask("counts u"), "Damaged | ");
    }

    void aNewTypeIsKnownToEveryClientWithinTwoSeconds() {
        TestFleet servers(2);
        addOldLists(servers.server(0));
        addOldLists(servers.server(1));
        servers.spec = withoutTypes(servers.spec);
        for (const std::string_view name : clientKindNames.words) {
            ClientDriver& reader = clients_[clientKindNames.parse(name)];
            QCOMPARE(reader.open(servers.spec), "ok");
            QCOMPARE(patiently(reader, "counts new"), "none");
        }
        for (std::size_t i = 0; i < servers.size(); ++i) {
            servers.server(i).call({"ACL", "SETUSER", "default", "-scan"});
        }
        for (const std::string_view name : clientKindNames.words) {
            // It is killed straight after its write.
            ClientProcess writer(clientKindNames.parse(name));
            QCOMPARE(writer.open(servers.spec), "ok");
            VERIFY_ANSWER(writer, "record new %0A%25" + std::string(name) + " a", "new 1");
        }
        std::this_thread::sleep_for(2s);
        for (const std::string_view name : clientKindNames.words) {
            QCOMPARE(std::ranges::count(clients_[clientKindNames.parse(name)].ask("counts new"), '='), 5);
        }
        clients_.closeAll();
    }

    void thousandsOfTypesBreakNoCall_data() { Clients::addEveryClient(); }
    void thousandsOfTypesBreakNoCall() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        QCOMPARE(client.open(withoutTypes(servers.spec)), "ok");
        std::string batch = "many u trade a 0 u trade b 0";
        for (int i = 0; i < 5000; ++i) {
            batch += (i < 300 ? " many t" : " other t") + std::to_string(i) + " a 0";
        }
        client.ask(batch);
        QCOMPARE(patiently(client, "counts u"), "trade=2");
        VERIFY_ANSWER(client, "read u", "2");
        QCOMPARE(std::ranges::count(client.ask("counts many"), '='), 300);
        VERIFY_ANSWER(client, "read many", "300");
        client.ask("close");
    }

    void usersWithThousandsOfTimedTypesShareNoCall_data() { Clients::addEveryClient(); }
    void usersWithThousandsOfTimedTypesShareNoCall() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec.config.settings.types = {};
        std::vector<Message> messages{{"small", "trade", "a"}};
        for (int i = 0; i < 3 * 2000; ++i) {
            messages.push_back({"big" + std::to_string(i % 3), std::to_string(i / 3), "a"});
        }
        servers.open()->store().record(messages);
        servers.open(Scheme::Packed)->store().record("packed", "trade", "a");
        QCOMPARE(client.open(servers.spec), "ok");
        QCOMPARE(patiently(client, "counts small"), "trade=1");
        servers.server().call({"CONFIG", "SET", "slowlog-log-slower-than", "0"});
        servers.server().call({"CONFIG", "SET", "slowlog-max-len", "10000"});
        const std::string answer = client.ask("everyone packed big0 big1 packed big2 small");
        QCOMPARE(std::ranges::count(answer, '='), 6003);
        QVERIFY(answer.starts_with("trade=1, ") && answer.ends_with(", trade=1"));
        // Newest first, so a script comes before the commands that it ran.
        int hashesRead = 0;
        const redis::Reply log = servers.server().call({"SLOWLOG", "GET", "10000"});
        for (const redis::Reply& entry : log.array()) {
            const std::vector<std::string> words = entry.at(3).texts();
            hashesRead = lowered(words[0]) == "evalsha" ? 0 : hashesRead;
            hashesRead += words[0] == "HGETALL" && holdsText(words[1], "big") ? 1 : 0;
            QCOMPARE_LE(hashesRead, 1);
        }
    }

    void aTypeWhoseFirstReplyWasLostIsRegisteredByTheNext_data() { Clients::addEveryClient(); }
    void aTypeWhoseFirstReplyWasLostIsRegisteredByTheNext() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec.config.settings.types = {};
        QCOMPARE(client.open(servers.spec), "ok");
        QCOMPARE(patiently(client, "counts u"), "none");
        servers.server().call({"ACL", "SETUSER", "default", "-scan"});
        servers.server().call({"SADD", "ur:{u}:s:rare", "a"});
        VERIFY_ANSWER(client, "record u rare a", "repeat 1");
        VERIFY_ANSWER(client, "counts u", "rare=1");
    }

    void aRegisterThatIsLostIsMadeAgain_data() { Clients::addEveryClient(); }
    void aRegisterThatIsLostIsMadeAgain() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec = withoutTypes(servers.spec);
        QCOMPARE(client.open(servers.spec), "ok");
        VERIFY_ANSWER(client, "record u first a", "new 1");
        servers.server().call({"DEL", typesKey});
        servers.server().makeFull();
        waitUntil("the writer puts it back", [&] {
            return holdsText(servers.server().call({"GETRANGE", typesKey, "0", "-1"}).text(), "\nfirst");
        });
        client.ask("close");

        servers.server().call({"CONFIG", "SET", "maxmemory", "0"});
        servers.server().call({"SET", typesKey, "2 later"});
        QCOMPARE(client.open(servers.spec), "ok");
        VERIFY_ANSWER(client, "record u second a", "new 1");
        VERIFY_CONTAINS(client.ask("counts u"), "Damaged | ");
        client.ask("close");
    }

    void everyNodeOfAClusterIsScanned() {
        TestCluster cluster(false);
        redis::Client raw(cluster.spec().config.servers);
        for (const std::string_view name : clientKindNames.words) {
            raw.call(raw.route(typesKey), {"DEL", typesKey});
            ClientDriver& client = clients_[clientKindNames.parse(name)];
            for (int user = 0; user < 12; ++user) {
                const std::string key = "ur:{" + std::to_string(user) + "}:s:t" + std::to_string(user);
                raw.call(raw.route(key), {"SADD", key, "a"});
            }
            QCOMPARE(client.open(withoutTypes(cluster.spec())), "ok");
            for (int user = 0; user < 12; ++user) {
                QCOMPARE(patiently(client, "read " + std::to_string(user)), "1");
            }
            client.ask("close");
        }
    }

    void anOperatorSeesEveryTypeAndACensusCompletesTheRegister() {
        TestFleet servers;
        addOldLists(servers.server());
        servers.spec = withoutTypes(servers.spec);
        const QStringList fleet{"--json", "--fleet", servers.file()};
        ClientDriver& service = clients_[ClientKind::Python];
        QCOMPARE(service.open(servers.spec), "ok");
        QCOMPARE(std::ranges::count(patiently(service, "counts u"), '='), 20);
        const QJsonValue inspected = runCli(fleet + QStringList{"inspect", "u"}).json();
        QVERIFY(inspected["lists"].toArray().size() == 20 && inspected["types_sampled"] == false);

        service.ask("close");
        servers.server().call({"SADD", "ur:{late}:s:later", "a"});
        VERIFY_EXIT(runCli(fleet + QStringList{"census", "--full-speed"}), 0);
        VERIFY_CONTAINS(servers.server().call({"GET", typesKey}).text(), "\nlater\n");
    }
};

UNREAD_SUITE(TypeRegisterTest)
#include "type_register_test.moc"
