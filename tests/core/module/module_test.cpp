#include "module_calls.h"
#include "redis/hashing.h"
#include "redis/info.h"
#include "redis/parallel.h"
#include "support/delay_proxy.h"
#include "support/exercise.h"
#include "support/server_clock.h"

#include <random>

#include <QTcpSocket>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// How the module behaves as a part of its server.
class ModuleTest : public QObject {
    Q_OBJECT

    static redis::Command message(const std::string& user, const std::string& id, const std::string& type = "trade") {
        return moduleCall(scripts().record, CallLists().add(user, type, {id, ""}));
    }

    static std::string answerOf(TestServer& server, const redis::Script& script, const CallLists& lists) {
        return CallLists::textOf(server.call(moduleCall(script, lists)));
    }

private Q_SLOTS:
    void itsFilesOpenWithoutIt_data() {
        QTest::addColumn<bool>("appendOnly");
        QTest::newRow("append-only file") << true;
        QTest::newRow("snapshot") << false;
    }

    void itsFilesOpenWithoutIt() {
        QFETCH(const bool, appendOnly);
        const QStringList saving{"--appendonly", appendOnly ? "yes" : "no", "--appendfsync", "always"};
        TestServer server = forModule([&] { return TestServer(allowingModules() + saving); });
        server.call({"MODULE", "LOAD", UNREAD_MODULE});
        server.node().pipeline(std::vector<redis::Command>{
            message("u", "a"), {"MULTI"}, message("u", "b"), message("u", "c", "item"), {"SET", "x", "1"}, {"EXEC"}});
        QCOMPARE(answerOf(server, scripts().read, CallLists().add("u", "item", {""})), "[1]");
        QCOMPARE_GT(redis::Info(server.call({"INFO"}).text()).number("rdb_changes_since_last_save"), 4);
        const std::string field = server.call({"HGET", "ur:{u}", "trade"}).text();
        server.call({appendOnly ? "PING" : "SAVE"});

        server.restart(TestServer::From::SavedFile);
        VERIFY_FAILS(server.call(message("u", "d")), Denied, "unknown command");
        QCOMPARE(server.call({"HGET", "ur:{u}", "trade"}).text(), field);
        QCOMPARE_GT(server.integer({"TTL", "ur:{u}"}), 604'000);
        QCOMPARE(ops::Fleet(testSpec({server.url()})).store().counts("u"), (Counts{{"trade", 2}}));
    }

    void aSecondLoadIsRefusedAndHarmsNothing() {
        TestServer server = serverWithModule();
        VERIFY_FAILS(server.call({"MODULE", "LOAD", UNREAD_MODULE}), Server, "Error loading");
        QCOMPARE(server.integer(message("u", "a")), 1);
        server.call({"MODULE", "UNLOAD", "unread"});
        server.call({"MODULE", "LOAD", UNREAD_MODULE});
        QCOMPARE(server.integer(message("u", "a")), -1);
    }

    void threadsThatStartTogetherAllFindIt() {
        TestServer server = serverWithModule();
        const DelayProxy distant(server.port(), 30ms);
        FleetSpec spec = testSpec({distant.url()});
        spec.config.settings.scheme = Scheme::Timed;
        ops::Fleet fleet(spec);
        inParallel(4, [&](std::size_t user) { fleet.store().record(std::to_string(user), "trade", "a"); });
        QCOMPARE(callsOf(server.node(), "ur.record"), 4);
    }

    void anUnloadClosesOnlyTheConnectionsThatPointAtItsCommands() {
        TestServer server = serverWithModule();
        redis::Client writer(testSpec({server.url()}).config.servers);
        redis::Client other(testSpec({server.url()}).config.servers);
        const auto idOf = [](redis::Client& client) { return client.node({}).call({"CLIENT", "ID"}).integer(); };
        const std::int64_t writersId = idOf(writer);
        const std::int64_t othersId = idOf(other);
        writer.node({}).call(message("u", "a"));
        server.call({"MODULE", "UNLOAD", "unread"});
        VERIFY_FAILS(writer.node({}).call(message("u", "b")), Denied, "unknown command");
        QVERIFY(idOf(writer) != writersId);
        QCOMPARE(idOf(other), othersId);
    }

    void itStaysWhileAnUnloadCouldCrashTheServer_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("pending");
        QTest::newRow("CLIENT is renamed") << QStringList{"--rename-command", "CLIENT", "HIDDEN"} << QByteArray("PING");
        QTest::newRow("I/O threads") << QStringList{"--io-threads", "2"} << QByteArray("PING");
        QTest::newRow("granted") << QStringList() << QByteArray("ACL SETUSER service +ur.record");
        QTest::newRow("in a transaction") << QStringList() << QByteArray("MULTI\r\nUR.COUNT 1 k\r\nGET k");
        QTest::newRow("behind a blocked command") << QStringList() << QByteArray("PING\r\nBLPOP k 0\r\nUR.COUNT 1 k");
    }

    void itStaysWhileAnUnloadCouldCrashTheServer() {
        QFETCH(const QStringList, arguments);
        QFETCH(const QByteArray, pending);
        TestServer server = serverWithModule(arguments);
        QTcpSocket other;
        other.connectToHost(QHostAddress::LocalHost, server.port());
        other.write(pending + "\r\n");
        QVERIFY(other.waitForReadyRead());
        VERIFY_FAILS(server.call({"MODULE", "UNLOAD", "unread"}), Server, "unloading");
        QCOMPARE(server.integer(message("u", "a")), 1);
    }

    void theAclCoversEveryKey() {
        TestServer server = serverWithModule();
        server.call({"ACL", "SETUSER", "narrow", "on", ">word", "+@all", "~ur:{u}*", "~ur:{v}:*"});
        redis::ServerOptions options = testSpec({server.url()}).config.servers;
        options.credentials = {"narrow", "word"};
        redis::Client narrow(options);
        QCOMPARE(narrow.call({}, message("u", "a")).integer(), 1);
        const auto both = [](const std::vector<std::string>& more) {
            return CallLists().add("u", "trade", more).add("v", "trade", more);
        };
        VERIFY_FAILS(narrow.call({}, moduleCall(scripts().record, both({"b", ""}))), Denied, "NOPERM");
        VERIFY_FAILS(narrow.call({}, moduleCall(scripts().retract, both({"a", ""}))), Denied, "NOPERM");
        VERIFY_FAILS(narrow.call({}, moduleCall(scripts().read, both({""}))), Denied, "NOPERM");
        VERIFY_FAILS(narrow.call({}, moduleCall(scripts().count, both({}))), Denied, "NOPERM");
        VERIFY_FAILS(narrow.call({}, moduleCall(scripts().counts, both({}))), Denied, "NOPERM");
        QCOMPARE(answerOf(server, scripts().counts, both({})), "[[trade][1]][]");
    }

    void itGivesNoRightThatTheScriptsWouldNot_data() {
        QTest::addColumn<QByteArray>("removed");
        QTest::addColumn<bool>("writes");
        QTest::addColumn<bool>("reads");
        QTest::newRow("read-only") << QByteArray("-@write") << false << true;
        QTest::newRow("write-only") << QByteArray("-@read") << true << false;
        QTest::newRow("no hashes") << QByteArray("-@hash") << false << false;
        QTest::newRow("no HSET") << QByteArray("-hset") << false << true;
        QTest::newRow("nothing dangerous") << QByteArray("-@dangerous") << true << true;
    }

    void itGivesNoRightThatTheScriptsWouldNot() {
        QFETCH(const QByteArray, removed);
        QFETCH(const bool, writes);
        QFETCH(const bool, reads);
        TestServer server = serverWithModule();
        server.call({"ACL", "SETUSER", "narrow", "on", ">word", "~*", "+@all", removed.constData()});
        redis::ServerOptions options = testSpec({server.url()}).config.servers;
        options.credentials = {"narrow", "word"};
        redis::Client narrow(options);
        const auto isTaken = [&](const redis::Script& script, const std::vector<std::string>& more) {
            server.call(message("u", "a")); // The right of another user must not pass to this one.
            return !narrow.call({}, moduleCall(script, CallLists().add("u", "trade", more))).isNil();
        };
        QCOMPARE(isTaken(scripts().count, {}), reads);
        QCOMPARE(isTaken(scripts().counts, {}), reads);
        QCOMPARE(isTaken(scripts().record, {"b", ""}), writes);
        QCOMPARE(isTaken(scripts().retract, {"a", ""}), writes);
        QCOMPARE(isTaken(scripts().read, {""}), writes);
        QCOMPARE(answerOf(server, scripts().count, CallLists().add("u", "trade")), writes ? "0" : "1");
    }

    void aClusterNodeChecksEveryKeysSlot() {
        TestServer node = serverWithModule({"--cluster-enabled", "yes"});
        redis::Command claim{"CLUSTER", "ADDSLOTS"};
        for (std::int64_t slot = 0; slot < redis::clusterSlotCount; ++slot) {
            claim.add(slot);
        }
        node.call(claim);
        waitUntil("the cluster is up", [&] { return node.integer(message("u", "a")) == 1; });
        QCOMPARE(answerOf(node, scripts().counts, CallLists().add("u", "")), "[trade][1]");
        CallLists lists = CallLists().add("u", "trade", {"b", ""});
        lists.keys.back() = "ur:{v}:pin";
        VERIFY_FAILS(node.call(moduleCall(scripts().record, lists)), Unsupported, "one slot");
    }

    void aFullServerRefusesOnlyMessages() {
        TestServer server = serverWithModule();
        server.call(message("u", "a"));
        server.call(message("u", "b"));
        server.makeFull();
        VERIFY_FAILS(server.call(message("u", "c")), OutOfMemory, "maxmemory");
        QCOMPARE(answerOf(server, scripts().retract, CallLists().add("u", "trade", {"a", ""})), "[[1][1]]");
        QCOMPARE(answerOf(server, scripts().counts, CallLists().add("u", "")), "[trade][1]");
        QCOMPARE(answerOf(server, scripts().read, CallLists().add("u", "", {""})), "[1]");
        QCOMPARE(answerOf(server, scripts().count, CallLists().add("u", "trade")), "0");
    }

    void aReplicaOnlyCounts() {
        TestServer server = serverWithModule();
        server.call(message("u", "a"));
        server.call({"REPLICAOF", "127.0.0.1", std::to_string(demo::freePort())});
        VERIFY_FAILS(server.call(message("u", "b")), Unreachable, "read-only replica");
        VERIFY_FAILS(server.call(moduleCall(scripts().read, CallLists().add("u", "", {""}))), Unreachable, "replica");
        QCOMPARE(answerOf(server, scripts().counts, CallLists().add("u", "")), "[trade][1]");
    }

    void onlyAChangeBreaksAWatch() {
        TestServer server = serverWithModule();
        const std::string now = std::to_string(unixMillis(systemTime()));
        const auto watchHolds = [&](const std::string& id) {
            const redis::Command dated = moduleCall(scripts().record, CallLists().add("u", "trade", {id, now}));
            const std::vector<redis::Command> steps{{"WATCH", "ur:{u}"}, dated, {"MULTI"}, {"PING"}, {"EXEC"}};
            return !server.node().pipeline(steps).back().value().isNil();
        };
        QVERIFY(!watchHolds("a"));
        QVERIFY(watchHolds("a"));
        QVERIFY(!watchHolds("b"));
    }

    void aKeyThatHasLostItsEndGetsOneAgain() {
        TestServer server = serverWithModule();
        server.call(message("u", "a"));
        server.call({"PERSIST", "ur:{u}"});
        // Like the scripts, it looks at the key's end only when a field needs a later one.
        QCOMPARE(server.integer(message("u", "b", "item")), 1);
        QCOMPARE_GT(server.integer({"TTL", "ur:{u}"}), 604'000);
    }

    void endedTypesGoAndTheLimitIsTheScripts() {
        ServerClock clock;
        clock.stopAt(systemTime());
        TestServer server = forModule([&] { return clock.start<TestServer>(loadingModule()); });
        const auto addTypes = [&](int first, int last) {
            std::vector<redis::Command> messages;
            for (int type = first; type < last; ++type) {
                messages.push_back(message("u", "a", "chat-" + std::to_string(type)));
            }
            return std::ranges::count_if(server.node().pipeline(messages),
                                         [](const auto& reply) { return reply.value().number == 1; });
        };
        QCOMPARE(addTypes(0, 10'001), 10'000);
        QCOMPARE(server.call(moduleCall(scripts().counts, CallLists().add("u", ""))).array().size(), 20'000U);
        // After so much work, another user must be asked for again.
        QCOMPARE(server.call(moduleCall(scripts().counts, CallLists().add("u", "").add("v", ""))).at(1).integer(), 0);

        server.call({"FLUSHALL"});
        QCOMPARE(addTypes(0, 500), 500);
        clock.advance(4 * 24h);
        QCOMPARE(addTypes(500, 501), 1);
        clock.advance(4 * 24h);
        QCOMPARE(addTypes(1000, 2000), 1000);
        QCOMPARE_LT(server.integer({"HLEN", "ur:{u}"}), 1200);
        QCOMPARE(server.call(moduleCall(scripts().counts, CallLists().add("u", ""))).array().size(), 2002U);
    }

    /// Unlike the comparison with the scripts, this also spoils the settings and the number of keys, and mixes up keys.
    void noWordsBringTheServerDown() {
        TestServer server = serverWithModule();
        std::mt19937 random(1);
        const std::array all{&scripts().record, &scripts().retract, &scripts().read, &scripts().count,
                             &scripts().counts};
        const std::vector<std::string> odd{"",       "0", "-1",     "5",     "10", "18446744073709551615",
                                           "ur:{u}", "a", "ur:{v}", "trade", "\1", "\1" + std::string(40, '\xff')};
        std::vector<redis::Command> calls;
        while (calls.size() < 30'000) {
            const std::size_t kind = random() % all.size();
            CallLists lists;
            for (std::vector<std::string> more{std::to_string(random() % 200), ""};
                 lists.keys.empty() || random() % 2;) {
                more.erase(more.begin(), more.end() - (kind < 2 ? 2 : kind == 2 ? 1 : 0));
                lists.add(random() % 2 == 0 ? "u" : "v", random() % 3 == 0 ? "" : "trade", more);
            }
            std::vector<std::string> words{std::to_string(lists.keys.size())};
            for (const auto& part : {lists.keys, CallSettings{.scheme = "timed"}.joined(), lists.arguments}) {
                words.insert(words.end(), part.begin(), part.end());
            }
            for (auto changes = random() % 3; changes > 0; --changes) {
                std::string& word = words[random() % 2 == 0 ? lists.keys.size() + 1 : random() % words.size()];
                if (random() % 2 == 0 && !word.empty()) {
                    word[random() % word.size()] = static_cast<char>(random());
                } else {
                    word = odd[random() % odd.size()];
                }
            }
            words.resize(random() % 10 == 0 ? random() % words.size() : words.size());
            calls.push_back(redis::Command{moduleCommandFor(*all.at(kind))}.addAll(words));
        }
        const auto replies = server.node().pipeline(calls);
        QVERIFY(std::ranges::all_of(replies, [](const auto& reply) { return reply.ok(); }));
        QCOMPARE_GT(std::ranges::count_if(replies, [](const auto& reply) { return !reply.value().isNil(); }), 5000);
        QCOMPARE(server.integer(message("fresh", "a")), 1);
    }
};

UNREAD_SUITE(ModuleTest)
#include "module_test.moc"
