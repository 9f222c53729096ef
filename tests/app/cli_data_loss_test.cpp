#include "core/move/move_fixture.h"
#include "redis/info.h"
#include "support/client_driver.h"
#include "support/fault_proxy.h"

#include <thread>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Servers that restart empty, evict, or hide their memory.
class CliDataLossTest : public QObject {
    Q_OBJECT

    static QJsonObject finding(const CliResult& doctor, const char* check) {
        const QJsonArray findings = doctor.json()["findings"].toArray();
        const auto found =
            std::ranges::find_if(findings, [&](const auto& one) { return one.toObject()["check"] == check; });
        return found != findings.end() ? found->toObject() : QJsonObject();
    }

    static void awaitWords(Unreadctl& watch, std::string& said, const char* words) {
        waitUntil(words, [&] {
            watch.waitForReadyRead(100);
            return holdsText(said += watch.readAllStandardOutput().toStdString(), words);
        });
    }

    static void fillUsers(const TestFleet& servers, int users) {
        const auto fleet = servers.open();
        for (int user = 0; user < users; ++user) {
            fill(fleet->store(), std::to_string(user), "trade", 2);
        }
    }

    static std::int64_t evictions(TestServer& server) {
        return redis::Info(server.call({"INFO", "stats"}).text()).number("evicted_keys").value_or(0);
    }

    /// Evicts every key that the policy can.
    static void evictAll(TestServer& server, const char* policy) {
        server.call({"CONFIG", "SET", "maxmemory-policy", policy});
        server.call({"CONFIG", "SET", "maxmemory", "1"});
        waitUntil("the lists are evicted", [&] { return keysMatching(server, "ur:{*") == 0; });
        server.call({"CONFIG", "SET", "maxmemory", "0"});
    }

private Q_SLOTS:
    void aLossStandsUntilItIsAcknowledged() {
        TestFleet servers(2);
        const QStringList fleet{"--json", "--fleet", servers.file()};
        const QTemporaryDir otherMachine;
        const auto colleague = [&] {
            return Unreadctl(fleet + QStringList{"doctor"}, {"XDG_DATA_HOME=" + otherMachine.path()}).finish();
        };
        fillUsers(servers, 400);
        VERIFY_EXIT(runCli(fleet + QStringList{"publish", "--apply"}), 0);
        QVERIFY(finding(runCli(fleet + QStringList{"doctor"}), "data-lost").isEmpty());
        const std::int64_t lists = keysMatching(servers.server(1), "ur:{*");
        std::this_thread::sleep_for(4s);
        servers.server(1).restart();

        VERIFY_EXIT(runCli(fleet + QStringList{"publish", "--apply"}), 0);
        const CliResult found = runCli(fleet + QStringList{"doctor"});
        VERIFY_EXIT(found, 1);
        QCOMPARE(finding(found, "data-lost")["message"].toString().toStdString(),
                 servers.server(1).address() + " has lost about " + std::to_string(lists) + " lists");
        VERIFY_CONTAINS(found.out, "It restarted empty at 20");
        // One who has never looked before goes by the other shard.
        VERIFY_CONTAINS(finding(colleague(), "data-lost")["message"].toString().toStdString(), "has lost about");

        QCOMPARE(runCli(fleet + QStringList{"acknowledge"}).json()["acknowledged"][0]["lists"].toInteger(), lists);
        QVERIFY(finding(runCli(fleet + QStringList{"doctor"}), "data-lost").isEmpty());
        QVERIFY(finding(colleague(), "data-lost").isEmpty());
    }

    void aLossIsFoundThoughTheLastLookSawLittle() {
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Set;
        const QStringList fleet{"--json", "--fleet", servers.file()};
        VERIFY_EXIT(runCli(fleet + QStringList{"publish", "--apply"}), 0);
        VERIFY_EXIT(runCli(fleet + QStringList{"status"}), 0);
        std::this_thread::sleep_for(4s);
        fillUsers(servers, 20);
        servers.server().restart();
        const bool tellsKeysLoaded = holdsText(servers.server().call({"INFO"}).text(), "rdb_last_load_keys_loaded");
        QCOMPARE(finding(runCli(fleet + QStringList{"doctor"}), "data-lost").isEmpty(), !tellsKeysLoaded);

        // The fleet's own keys in an older file must not make up for the list that it lacks.
        VERIFY_EXIT(runCli(fleet + QStringList{"publish", "--apply"}), 0);
        VERIFY_EXIT(runCli(fleet + QStringList{"acknowledge"}), 0);
        fillUsers(servers, 20);
        servers.server().call({"SAVE"});
        fillUsers(servers, 21);
        VERIFY_EXIT(runCli(fleet + QStringList{"status"}), 0);
        std::this_thread::sleep_for(1500ms);
        servers.server().restart(TestServer::From::SavedFile);
        VERIFY_CONTAINS(runCli(fleet + QStringList{"doctor"}).out, "has lost about 1 list");
    }

    void aWatcherRaisesAFlushAndNotARestartThatKeptItsData() {
        TestFleet servers;
        fillUsers(servers, 50);
        const QStringList fleet{"--json", "--fleet", servers.file()};
        VERIFY_EXIT(runCli(fleet + QStringList{"status"}), 0);
        servers.server().call({"SAVE"});
        servers.server().restart(TestServer::From::SavedFile);
        QVERIFY(finding(runCli(fleet + QStringList{"doctor"}), "data-lost").isEmpty());

        Unreadctl watch(fleet + QStringList{"watch", "--interval", "200ms"});
        std::string said;
        servers.flush();
        awaitWords(watch, said, "has lost about 50 lists");
        VERIFY_CONTAINS(said, "data-lost");
        VERIFY_EXIT(runCli(fleet + QStringList{"acknowledge"}), 0);
        awaitWords(watch, said, "is acknowledged");
    }

    void aFlushIsFoundThoughWritersHaveFilledTheServerAgain() {
        TestFleet servers;
        const TestFleet fresh;
        fillUsers(servers, 50);
        VERIFY_EXIT(runCli({"--fleet", servers.file(), "status"}), 0);
        servers.server().call({"FLUSHALL"});
        fillUsers(servers, 60);
        const MoveFiles move(servers.spec, fresh.spec);
        VERIFY_CONTAINS(move.run("copy").out, "has lost data, which a copy cannot bring back. It was found flushed");
        for (const char* step : {"copy --apply", "switch --apply", "finish --apply"}) {
            move.take(step);
        }
        VERIFY_CONTAINS(runCli({"--fleet", move.to, "doctor"}).out, "has lost about 50 lists");
        Unreadctl watch({"--fleet", move.to, "watch", "--interval", "200ms"});
        std::string said;
        awaitWords(watch, said, "has lost about 50 lists");
    }

    void aFailoverIsALossOnlyIfTheReplicaWasBehind() {
        for (const bool behind : {false, true}) {
            TestFleet servers;
            TestServer& primary = servers.server();
            primary.call({"CONFIG", "SET", "repl-diskless-sync-delay", "0"});
            TestServer replica({"--replicaof", "127.0.0.1", QString::number(primary.port())});
            FaultProxy address(primary.port());
            const QStringList fleet{"--json", "--url", QString::fromStdString(address.url())};
            fillUsers(servers, 50);
            waitForReplication(primary.node(), replica.node());
            if (behind) {
                replica.call({"CONFIG", "SET", "masterauth", "wrong"});
                primary.call({"CLIENT", "KILL", "TYPE", "replica"});
            }
            // More messages for the same lists, so the number of keys stays the same.
            for (int user = 0; user < 50; ++user) {
                servers.open()->store().record(std::to_string(user), "trade", "later");
            }
            VERIFY_EXIT(runCli(fleet + QStringList{"status"}), 0);
            if (!behind) {
                waitForReplication(primary.node(), replica.node());
            }
            primary.kill();
            replica.call({"REPLICAOF", "NO", "ONE"});
            address.pointAt(replica.port());
            const QString found = finding(runCli(fleet + QStringList{"doctor"}), "data-lost")["message"].toString();
            QCOMPARE(found.section(' ', 1), behind ? "has lost its latest writes" : "");
        }
    }

    void aPrimaryNeedsPersistenceOrAReplica() {
        TestFleet servers(4);
        for (const std::size_t unsaved : {0U, 2U, 3U}) {
            servers.server(unsaved).call({"CONFIG", "SET", "save", ""});
        }
        servers.server(2).call({"CONFIG", "SET", "appendonly", "yes"});
        servers.server(3).call({"CONFIG", "SET", "repl-diskless-sync-delay", "0"});
        TestServer replica({"--replicaof", "127.0.0.1", QString::number(servers.server(3).port())});
        waitForReplication(servers.server(3).node(), replica.node());
        const QJsonObject found = finding(runCli({"--json", "--fleet", servers.file(), "doctor"}), "no-persistence");
        QCOMPARE(found["message"], "1 primary would lose all its lists at a restart");
        VERIFY_CONTAINS(found["evidence"][0].toString().toStdString(), servers.server(0).address());
    }

    void writersPutBackAnEvictedRecordAndNoneStartsOnAGuess() {
        TestFleet servers;
        servers.spec.config.settings.cap = 20;
        const std::string onlyUrls = "[servers]\nurls = [\"" + servers.server().url() + "\"]\ntimeout = \"10s\"\n";
        for (const std::string_view name : clientKindNames.words) {
            VERIFY_EXIT(runCli({"--fleet", servers.file(), "publish", "--apply"}), 0);
            const std::string record = servers.server().call({"GET", "ur:fleet"}).text();
            const auto writer = ClientDriver::start(clientKindNames.parse(name));
            QCOMPARE(writer->openText(onlyUrls), "ok");
            QCOMPARE(writer->ask("record u trade a"), "new 1");
            waitUntil("it is known", [&] { return servers.server().announcements() == 1; });
            std::this_thread::sleep_for(200ms);

            evictAll(servers.server(), "volatile-lru");
            QCOMPARE(servers.server().integer({"EXISTS", "ur:writers"}), 1);
            writer->ask("record u trade a");
            evictAll(servers.server(), "allkeys-lru");
            waitUntil("both are back", [&] {
                return servers.server().integer({"EXISTS", "ur:fleet", "ur:writers"}) == 2;
            });
            QCOMPARE(servers.server().call({"GET", "ur:fleet"}).text(), record);

            writer->ask("close");
            servers.server().call({"DEL", "ur:fleet"});
            VERIFY_CONTAINS(writer->openText(onlyUrls), "may have evicted the fleet's record");
            QCOMPARE(writer->openText(onlyUrls + "[unread]\ncap = 20\nretention = \"7d\"\n"), "ok");
        }
    }

    void aJobThatAddsMemoryIsRefusedWhereItCannotSeeTheLimit() {
        TestFleet servers;
        servers.spec = inScheme(servers.spec, Scheme::Set);
        fillUsers(servers, 3000);
        TestServer& server = servers.server();
        server.call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        server.call({"CONFIG", "SET", "maxmemory", std::to_string(server.usedMemory() + 500'000)});
        server.call({"ACL", "SETUSER", "blind", "on", ">p", "~*", "+@all", "-info"});
        const QStringList fleet{"--url", "redis://blind:p@" + QString::fromStdString(server.address())};
        for (const QStringList& job : {QStringList{"migrate", "--all", "--to", "bloom", "--apply"},
                                       {"replay", scratchFile("user,type,id\nu,trade,b\n"), "--apply"}}) {
            const CliResult refused = runCli(job + fleet);
            VERIFY_EXIT(refused, 1);
            VERIFY_CONTAINS(refused.err, "denies INFO");
        }
        QCOMPARE(keysMatching(server, "ur:{*:s:trade"), 3000);
        QCOMPARE(server.integer({"EXISTS", "ur:default"}), 0);
        QCOMPARE(evictions(server), 0);
    }

    void aMemberThatWouldDoubleABigKeysTableIsRefused() {
        TestFleet servers;
        TestServer& server = servers.server();
        server.call({"EVAL", "for i = 1, 131072 do redis.call('SADD', 'big', 'm' .. i) end", "0"});
        fillUsers(servers, 100);
        server.call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        server.call({"CONFIG", "SET", "maxmemory", std::to_string(server.usedMemory() + 1'200'000)});
        const CliResult refused = runCli({"--fleet", servers.file(), "keys", "add", "big", "one", "two"});
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "stops short of its maxmemory");
        QCOMPARE(evictions(server), 0);
    }
};

UNREAD_SUITE(CliDataLossTest)
#include "cli_data_loss_test.moc"
