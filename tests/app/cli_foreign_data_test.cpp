#include "redis/hashing.h"
#include "redis/ring.h"
#include "support/cli_fleet.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::test;

/// Data as other services store it, under settings that are wrong at first.
class CliForeignDataTest : public QObject {
    Q_OBJECT

    static inline const std::string sets = "[keys]\nset = 'unread:<user>:<type>'\n";

    static std::string userOf(int number) { return std::to_string(7000 + number); }

    /// 60 users with two types. User 7000 has 300 ids of one.
    static void addSets(TestFleet& servers,
                        const std::function<std::size_t(const std::string& user, const std::string& key)>& shardOf) {
        for (int number = 0; number < 60; ++number) {
            for (const std::string type : {"trade", "sys"}) {
                const std::string key = "unread:" + userOf(number) + ":" + type;
                redis::Command add{"SADD", key};
                for (int id = 0; id < (number == 0 && type == "trade" ? 300 : 3); ++id) {
                    add.add(idOf(id));
                }
                servers.server(shardOf(userOf(number), key)).call(add);
            }
        }
    }

    static std::int64_t keysOn(TestFleet& servers) {
        std::int64_t keys = 0;
        for (std::size_t i = 0; i < servers.size(); ++i) {
            keys += servers.server(i).keysBesideJobLog();
        }
        return keys;
    }

    static std::string javaString(const std::string& text) {
        return std::string("\xAC\xED\0\5t\0", 6) + static_cast<char>(text.size()) + text;
    }

private Q_SLOTS:
    void findsTheRuleThatFits_data() {
        QTest::addColumn<QString>("ring");
        QTest::addColumn<QString>("by");
        for (const char* ring : {"crc32", "jedis-md5", "ketama"}) {
            QTest::addRow("%s by user", ring) << ring << "user";
            QTest::addRow("%s by key", ring) << ring << "key";
        }
        QTest::newRow("modulo") << "modulo"
                                << "user";
    }

    void findsTheRuleThatFits() {
        QFETCH(QString, ring);
        QFETCH(QString, by);
        TestFleet servers(3);
        redis::ServerOptions rule = servers.spec.config.servers;
        rule.ringNaming = redis::ringNamingNames.parse(ring.toStdString());
        const redis::Ring placing(rule);
        addSets(servers, [&](const auto& user, const auto& key) { return placing.shardOf(by == "user" ? user : key); });
        const std::string fitting = "ring = \"" + ring.toStdString() + "\", shard_by = \"" + by.toStdString() + "\"";
        VERIFY_CONTAINS(findingsOf(fileOf(servers, sets), "wrong-ring"), "They fit " + fitting + ".");

        const QStringList right =
            fileOf(servers, QString::fromStdString(fitting).replace(", ", "\n").toStdString() + "\n" + sets);
        QCOMPARE(findingsOf(right, "wrong-ring") + findingsOf(right, "misplaced-list"), "");
        QCOMPARE(runOn(right, "record 7001 trade new").json()["count"], 4);
        QCOMPARE(keysOn(servers), 120);
    }

    void aUserOnAnotherShardIsFoundAndNeverDoubled() {
        TestFleet servers(3);
        addSets(servers, [](const auto& user, const auto&) { return redis::crc32(user) % 3; });
        const QStringList wrong = fileOf(servers, sets);
        const redis::Ring jedis(servers.spec.config.servers);
        int number = 0;
        while (jedis.shardOf(userOf(number)) == redis::crc32(userOf(number)) % 3) {
            ++number;
        }
        const QString user = QString::fromStdString(userOf(number));
        TestServer& holder = servers.server(redis::crc32(userOf(number)) % 3);
        holder.call(
            {"EVAL", "for i = 1, 400 do redis.call('SADD', KEYS[1], i) end", "1", "unread:" + userOf(number) + ":sys"});

        const CliResult shown = runOn(wrong, "inspect " + user);
        QCOMPARE(shown.json()["lists"].toArray().size(), 2);
        QCOMPARE(shown.json()["lists"][0]["instance"].toString().toStdString(), holder.address());
        VERIFY_CONTAINS(shown.err, "ring = \"crc32\"");
        for (const QString& command :
             {"record " + user + " trade new", "read " + user, QString("record 1 trade new")}) {
            const CliResult refused = runOn(wrong, command);
            VERIFY_EXIT(refused, 1);
            VERIFY_CONTAINS(refused.err, "ring = \"crc32\"");
        }
        QCOMPARE(keysOn(servers), 120);
        VERIFY_EXIT(runOn(wrong, "cleanup --apply --user " + user), 0);
        QCOMPARE(holder.integer({"SCARD", "unread:" + userOf(number) + ":sys"}), 100);
    }

    void oneStrayListIsNotDoubledEither() {
        TestFleet servers(2);
        const std::string user = servers.userOn(0);
        servers.server(1).call({"SADD", "ur:{" + user + "}:s:trade", "1"});
        const CliResult refused = runOn(urlsOf(servers), "record " + QString::fromStdString(user) + " trade 2");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "lies on " + servers.server(1).address());
    }

    void findsTheOrderOfTheShards() {
        TestFleet servers(3);
        addSets(servers, [](const auto& user, const auto&) {
            return (redis::crc32(user) + 0ULL) % 3 == 0 ? 0 : 3 - redis::crc32(user) % 3;
        });
        VERIFY_CONTAINS(findingsOf(fileOf(servers, sets), "wrong-ring"), "in the order " + servers.server(0).address() +
                                                                             ", " + servers.server(2).address() + ", " +
                                                                             servers.server(1).address());
    }

    void searchServesARuleThatNobodyKnows() {
        TestFleet servers(3);
        addSets(servers, [](const auto& user, const auto&) { return redis::murmur2(user, 99) % 3; });
        VERIFY_CONTAINS(findingsOf(fileOf(servers, sets), "wrong-ring"), "ring = \"search\"");
        const QStringList search = fileOf(servers, "ring = 'search'\n" + sets);
        QCOMPARE(findingsOf(search, "wrong-ring") + findingsOf(search, "misplaced-list"), "");
        for (int number = 1; number < 5; ++number) {
            QCOMPARE(runOn(search, "record " + QString::fromStdString(userOf(number)) + " trade new").json()["count"],
                     4);
        }
        const CliResult refused = runOn(search, "record 1 trade new");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "only lists that exist can be changed");
        QCOMPARE(runOn(search, "read 7002").json()["changed"], 2);
        const QJsonValue job = runOn(search, "cleanup --user 7000 --type trade --apply").json()["job"];
        QCOMPARE(firstList(search, "7000")["misplaced"], false);
        TestServer& holder = servers.server(redis::murmur2("7000", 99) % 3);
        QCOMPARE(holder.integer({"SCARD", "unread:7000:trade"}), 100);
        VERIFY_EXIT(runOn(search, "undo --apply " + QString::number(job.toInt())), 0);
        QCOMPARE(holder.integer({"SCARD", "unread:7000:trade"}), 300);
        QCOMPARE(keysOn(servers), 118);
        holder.kill();
        VERIFY_EXIT(runOn(search, "inspect 7000"), 1);
    }

    void searchFindsCountersThatLieApart() {
        TestFleet servers(3);
        addSets(servers, [](const auto&, const auto& key) { return redis::murmur2(key, 99) % 3; });
        servers.server((redis::murmur2("unread:7001:sys", 99) % 3 + 1) % 3).call({"SET", "cnt:7001:sys", "17"});
        const std::string keys = sets + "counter = 'cnt:<user>:<type>'\n[unread]\nscheme = 'set'";
        VERIFY_CONTAINS(findingsOf(fileOf(servers, "ring = 'search'\n" + keys), "wrong-ring"), "shard_by = \"key\"");
        const QStringList search = fileOf(servers, "ring = 'search'\nshard_by = 'key'\n" + keys);
        QCOMPARE(runOn(search, "record 7001 sys new").json()["count"], 18);
        QCOMPARE(firstList(search, "7001")["count"], 18);
        QCOMPARE(keysOn(servers), 121);
    }

    void listsInAnotherDatabaseAreNamed() {
        TestFleet servers;
        fill(ops::Fleet(testSpec({servers.server().url() + "/3"})).store(), "ann", "trade", 2);
        for (const char* command : {"census", "inspect ann", "clear --all", "cleanup --user ann --apply"}) {
            const CliResult result = runOn(urlsOf(servers), command);
            VERIFY_EXIT(result, 0);
            VERIFY_CONTAINS(result.err, "End each URL with /3");
        }
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "no-lists"), "database 3");
    }

    void keysThatNothingMatchesAreShown() {
        TestFleet servers;
        QCOMPARE(findingsOf(urlsOf(servers), "no-lists"), "");
        servers.server().call({"SET", "session", "x"});
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "no-lists"), "'session'");
        addSets(servers, [](const auto&, const auto&) { return 0; });
        VERIFY_CONTAINS(runOn(urlsOf(servers), "census").err, "set = \"unread:<user>:<type>\"");
    }

    void aKeyThatEveryShardHasIsShownOnce() {
        TestFleet servers(2);
        servers.server(0).call({"SET", "session", "x"});
        servers.server(1).call({"SET", "session", "x"});
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "no-lists"), "A sample has 'session'.");
    }

    void typesThatTheSettingsLackAreNamed() {
        TestFleet servers;
        addSets(servers, [](const auto&, const auto&) { return 0; });
        for (const std::string types : {"'trade, sys'", "'trade'"}) {
            const QStringList fleet = fileOf(servers, sets + "[unread]\ntypes = [" + types + "]");
            VERIFY_CONTAINS(findingsOf(fleet, "unknown-type"), R"(Set types = ["sys", "trade"].)");
            VERIFY_CONTAINS(runOn(fleet, "census").err, "'sys' (60)");
        }
        fill(servers.open()->store(), "ann", "refund", 2);
        VERIFY_CONTAINS(findingsOf(fileOf(servers, "[unread]\ntypes = ['trade']"), "unknown-type"), "'refund'");
    }

    void namesWithTheirPartsInAnotherOrderGetTheRightTemplate() {
        TestFleet servers;
        addSets(servers, [](const auto&, const auto&) { return 0; });
        for (int number = 0; number < 60; ++number) {
            for (const std::string type : {"trade", "sys"}) {
                servers.server().call({"SET", "lastread:" + userOf(number) + ":" + type, "1798761630"});
            }
        }
        const QStringList fleet =
            fileOf(servers, "[keys]\nset = 'unread:<type>:<user>'\n[unread]\ntypes = ['trade', 'sys']");
        QCOMPARE(findingsOf(fleet, "unknown-type"), "");
        const std::string advice = runOn(fleet, "doctor").out;
        VERIFY_CONTAINS(advice, "unread:<user>:<type>");
        QVERIFY2(!holdsText(advice, "lastread:<user>"), advice.c_str());
    }

    void springsKeyNamesAreExplainedAndSupported() {
        TestFleet servers;
        for (int number = 0; number < 30; ++number) {
            for (const std::string type : {"trade", "sys"}) {
                servers.server().call(
                    {"SADD", javaString("unread:" + userOf(number) + ":" + type), javaString("1001")});
            }
        }
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "no-lists"), "names = \"jdk\"");
        VERIFY_CONTAINS(findingsOf(fileOf(servers, sets), "no-lists"), "names = \"jdk\"");
        VERIFY_EXIT(runOn(fileOf(servers, sets), "record 7001 sys 1001"), 1);

        const QStringList spring = fileOf(servers, sets + "names = 'jdk'\nids = 'jdk'");
        QCOMPARE(runOn(spring, "census").json()["list_count"], 60);
        QCOMPARE(runOn(spring, "record 7001 sys 1001").json()["new"], false);
        QCOMPARE(runOn(spring, "record 7001 sys 1002").json()["count"], 2);
        QCOMPARE(servers.server().integer({"SISMEMBER", javaString("unread:7001:sys"), javaString("1002")}), 1);
        QCOMPARE(runOn(spring, "read 7001").json()["changed"], 2);
        QCOMPARE(keysOn(servers), 58);
    }

    void encodedIdsAreNotCountedTwice() {
        for (const auto& [encoding, member] :
             {std::pair<std::string, std::string>("json", "\"1001\""), {"jdk", javaString("1001")}}) {
            TestFleet servers;
            servers.server().call({"SADD", "unread:7:trade", member});
            VERIFY_CONTAINS(findingsOf(fileOf(servers, sets), "encoded-ids"),
                            "ids = \"" + encoding + "\" under [keys]");
            VERIFY_EXIT(runOn(fileOf(servers, sets), "record 7 trade 1001"), 1);
            const std::string right = sets + "ids = '" + encoding + "'\n";
            QCOMPARE(runOn(fileOf(servers, right), "record 7 trade 1001").json()["count"], 1);

            const QStringList cutOver = fileOf(servers, right + "writers = 'scripts'");
            VERIFY_EXIT(runOn(cutOver, "migrate --to packed --user 7 --apply"), 0);
            QCOMPARE(runOn(cutOver, "record 7 trade 1001").json()["new"], false);
        }
    }

    void aCounterBelowZeroIsShownAndStopsNothing_data() {
        QTest::addColumn<bool>("ours");
        QTest::newRow("our keys") << true;
        QTest::newRow("another service's") << false;
    }

    void aCounterBelowZeroIsShownAndStopsNothing() {
        QFETCH(bool, ours);
        TestFleet servers;
        TestServer& server = servers.server();
        const QStringList fleet = fileOf(servers, ours ? "" : sets + "counter = 'cnt:<user>:<type>'");
        const std::string set = ours ? "ur:{7}:s:trade" : "unread:7:trade";
        const std::string counter = ours ? "ur:{7}:c:trade" : "cnt:7:trade";
        const auto after = [&](const QString& command) {
            server.call({"DEL", set, "ur:{7}"});
            server.call({"SADD", set, "1"});
            server.call({"EXPIRE", set, "600"});
            server.call({"SET", counter, "-1", "EX", "600"});
            const CliResult result = runOn(fleet, command);
            return std::to_string(result.status) + " " + std::to_string(server.integer({"SCARD", set})) + " " +
                   server.call({"GET", counter}).optionalText().value_or("none");
        };
        QCOMPARE(after("inspect 7"), "0 1 -1");
        VERIFY_CONTAINS(firstList(fleet, "7")["problem"].toString().toStdString(), "holds -1");
        QCOMPARE(firstList(fleet, "7")["badge"], "0");
        VERIFY_CONTAINS(findingsOf(fleet, "bad-counter"), "holds -1");
        QCOMPARE(after("read 7"), "0 0 none");
        QCOMPARE(after("clear --user 7 --apply"), "0 0 -1");
        QCOMPARE(after("record 7 trade 2"), "0 2 1");
        QCOMPARE(after("cleanup --repair --apply"), "0 1 0");
        QCOMPARE_GT(server.integer({"TTL", counter}), 0);
    }

    void aCounterThatHoldsNoCountIsReadOrRepaired_data() { aCounterBelowZeroIsShownAndStopsNothing_data(); }
    void aCounterThatHoldsNoCountIsReadOrRepaired() {
        QFETCH(bool, ours);
        TestFleet servers;
        TestServer& server = servers.server();
        const QStringList fleet = fileOf(servers, ours ? "" : sets + "counter = 'cnt:<user>:<type>'");
        const auto countAfter = [&](const char* value, const QString& command) {
            server.call({"SADD", ours ? "ur:{7}:s:trade" : "unread:7:trade", "1", "2", "3"});
            server.call({"EXPIRE", ours ? "ur:{7}:s:trade" : "unread:7:trade", "600"});
            server.call({"SET", ours ? "ur:{7}:c:trade" : "cnt:7:trade", value, "EX", "600"});
            const bool found = holdsText(findingsOf(fleet, "bad-counter"), "holds no count");
            return found && runOn(fleet, command).status == 0 ? firstList(fleet, "7")["count"].toInt(0) : -1;
        };
        QCOMPARE(countAfter("2.0", "cleanup --repair --apply"), 2);
        QCOMPARE(countAfter("", "cleanup --repair --apply"), ours ? 3 : 0);
        for (const char* value : {"2.0", ""}) {
            QCOMPARE(countAfter(value, "read 7"), 0);
            QCOMPARE(server.integer({"DEL", "ur:{7}"}), ours ? 1 : 0); // It has the time of that read.
            QCOMPARE(server.keysBesideJobLog(), 0);
        }
    }

    void aPlainSetBesideACounterAloneCountsInEveryView() {
        for (const Scheme scheme : {Scheme::Set, Scheme::SetCounter, Scheme::Bloom}) {
            TestFleet servers;
            servers.spec.config.settings.scheme = scheme;
            const QStringList fleet{"--json", "--fleet", servers.file()};
            fill(servers.open()->store(), "7", "trade", 3);
            VERIFY_EXIT(runOn(fleet, "clear --user 7 --apply"), 0);
            QTest::qSleep(50);
            servers.server().call({"SADD", "ur:{7}:s:trade", "a", "b"});
            servers.server().call({"EXPIRE", "ur:{7}:s:trade", "604800"});
            QCOMPARE(firstList(fleet, "7")["count"], 5);
            QCOMPARE(runOn(fleet, "census").json()["top"][0]["count"], 5);
            for (const char* change : {"clear --user 7 --apply", "migrate --to packed --user 7 --apply"}) {
                const QString job = QString::number(runOn(fleet, change).json()["job"].toInt());
                QCOMPARE(servers.open()->store().count("7", "trade"), 5);
                QCOMPARE(runOn(fleet, "undo " + job + " --apply").json()["changed"], 1);
                QCOMPARE(servers.open()->store().count("7", "trade"), 5);
            }
        }
    }

    void aWrongGeometryNeverGrowsAServicesFilter() {
        TestFleet servers;
        const BloomGeometry java = BloomGeometry::sizedFor(100, 1e-4, BloomHash::JedisMurmur);
        for (int number = 0; number < 8; ++number) {
            for (int id = 0; id < 20; ++id) {
                for (const std::uint32_t bit : java.offsets(idOf(100 * number + id))) {
                    servers.server().call({"SETBIT", "bf:" + userOf(number) + ":trade", std::to_string(bit), "1"});
                }
            }
            servers.server().call({"SET", "cnt:" + userOf(number) + ":trade", "20"});
        }
        const auto before = servers.server().dump();
        const std::string keys =
            "[keys]\nbloom = 'bf:<user>:<type>'\ncounter = 'cnt:<user>:<type>'\n[bloom]\nhash = 'jedis-murmur'\n";
        for (const std::string wrong : {"error_rate = 0.00001", "error_rate = 0.001", "bits = 1917\nhashes = 7"}) {
            const QStringList fleet = fileOf(servers, keys + wrong);
            VERIFY_CONTAINS(findingsOf(fleet, "filter-geometry"), "probably bits = 1917, hashes = 14");
            VERIFY_EXIT(runOn(fleet, "record 7001 trade new"), 1);
        }
        const CliResult forced =
            runOn(fileOf(servers, keys + "error_rate = 0.00001"), "record 7001 trade new --trust-settings");
        VERIFY_CONTAINS(forced.err, "is shorter than the Bloom settings make one");
        QVERIFY(servers.server().dump() == before);
        QCOMPARE(findingsOf(fileOf(servers, keys), "filter-geometry"), "");
        QCOMPARE(runOn(fileOf(servers, keys), "record 7001 trade new").json()["count"], 21);
    }

    void aSchemeThatTheServiceDoesNotUseStartsNoList() {
        TestFleet servers;
        addSets(servers, [](const auto&, const auto&) { return 0; });
        const CliResult refused = runOn(
            fileOf(servers, sets + "bloom = 'bf:<user>:<type>'\ncounter = 'cnt:<user>:<type>'"), "record 1 trade 1");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "Set scheme = \"set\"");
    }
};

UNREAD_SUITE(CliForeignDataTest)
#include "cli_foreign_data_test.moc"
