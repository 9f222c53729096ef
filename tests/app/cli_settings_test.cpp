#include "ops/health/history/history.h"
#include "ops/health/watch/rules.h"
#include "ops/operations/open_fleet.h"
#include "support/cli_fleet.h"
#include "support/suite.h"
#include "unread/service/announcer.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

class CliSettingsTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000;
    static constexpr const char* generous = "[unread]\ncap = 1000\nretention = '30d'\n";

    static Config serviceOf(const TestFleet& servers, Scheme scheme) {
        Config config = servers.spec.config;
        config.settings = {.scheme = scheme,
                           .retention = 24h * 30,
                           .cap = 1000,
                           .bloom = BloomGeometry::sizedFor(1000, 1e-4, BloomHash::Sha1)};
        return config;
    }

    /// As a service of the first release would, which announces nothing.
    static void fillQuietly(const TestFleet& servers, Scheme scheme) {
        Store store(serviceOf(servers, scheme), systemTime, Announce::No);
        fill(store, "ann", "trade", 500);
        fill(store, "ann", "item", 300);
    }

    static QJsonArray writersOn(TestFleet& servers) {
        return runOn(urlsOf(servers), "writers").json()["writers"].toArray();
    }

    static void verifyWholeAfterMigration(TestFleet& servers) {
        const QStringList service = fileOf(servers, generous);
        const QJsonValue list = firstList(service, "ann");
        QCOMPARE(list["scheme"], "packed");
        QCOMPARE(list["count"].toInt() + runOn(service, "inspect ann").json()["lists"][1]["count"].toInt(), 800);
        QCOMPARE_GT(list["ttl_s"].toInteger(), 29 * 86400);
    }

private Q_SLOTS:
    void lifetimesPastTheRetentionRefuseEveryWrite() {
        TestFleet servers(2);
        fillQuietly(servers, Scheme::Set);
        const auto before = std::pair(servers.server(0).dump(), servers.server(1).dump());
        for (const char* command :
             {"migrate --to packed --all --apply", "clear --user ann --apply", "record bob trade 1", "read ann",
              "default-scheme packed", "unpin ann", "publish --apply"}) {
            const CliResult refused = runOn(urlsOf(servers), command);
            VERIFY_EXIT(refused, 1);
            VERIFY_CONTAINS(refused.err, "retention = \"7d\"");
            VERIFY_CONTAINS(refused.err, "probably retention = \"30d\"");
        }
        VERIFY_EXIT(runCli(urlsOf(servers) + QStringList{"replay", "-", "--apply"}, "user,type,id\nbob,trade,1\n"), 1);
        QVERIFY(before == std::pair(servers.server(0).dump(), servers.server(1).dump()));

        const CliResult preview = runOn(urlsOf(servers), "migrate --to packed --all");
        VERIFY_EXIT(preview, 0);
        VERIFY_CONTAINS(preview.err, "Lists were written with other settings");
        VERIFY_CONTAINS(preview.out, "this assumes cap = 100 and retention");
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "settings-mismatch"), "expires in 30 d");

        // Even when it is forced, a migration shortens no lifetime.
        VERIFY_EXIT(runOn(urlsOf(servers), "migrate --to packed --user ann --apply --trust-settings"), 0);
        QCOMPARE_GT(firstList(urlsOf(servers), "ann")["ttl_s"].toInteger(), 29 * 86400);
    }

    void aPackedValueShowsItsCapAndRetention() {
        TestFleet servers;
        fillQuietly(servers, Scheme::Packed);
        const auto before = servers.server().dump();
        const CliResult refused = runOn(urlsOf(servers), "record ann refund 1");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "was written for 30 d");
        VERIFY_CONTAINS(refused.err, "holds 500 ids");
        VERIFY_CONTAINS(runOn(urlsOf(servers), "inspect ann").err, "cap = 100");
        QVERIFY(servers.server().dump() == before);
    }

    void aListThatTheSampleMissesStillStopsTheJob() {
        TestFleet servers;
        servers.server().call(
            {"EVAL", "for i = 1, 20000 do redis.call('SET', 'ur:{' .. i .. '}:c:trade', 1, 'EX', 600) end", "0"});
        fillQuietly(servers, Scheme::Set);
        VERIFY_EXIT(runOn(urlsOf(servers), "clear --all --apply --full-speed"), 1);
        QCOMPARE(servers.server().integer({"SCARD", "ur:{ann}:s:trade"}), 500);
    }

    void aLiveWriterGivesItsSettingsAndRefusesOthers() {
        TestFleet servers(2);
        {
            Store service(serviceOf(servers, Scheme::Set));
            QCOMPARE(service.count("ann", "trade"), 0);
            QVERIFY(writersOn(servers).isEmpty());
            fill(service, "ann", "trade", 500);
            fill(service, "ann", "item", 300);
            QTRY_COMPARE_WITH_TIMEOUT(writersOn(servers).size(), 1, patience);
            const QJsonValue writer = writersOn(servers).first();
            QCOMPARE(writer["host"], QSysInfo::machineHostName());
            QCOMPARE(writer["client"], "C++ " UNREAD_VERSION);
            QCOMPARE(writer["cap"], 1000);
            QCOMPARE(writer["retention_s"], 30 * 86400);
            QVERIFY(writer["phase"].isNull());

            const CliResult refused =
                runOn(fileOf(servers, "[unread]\ncap = 100"), "migrate --to packed --all --apply");
            VERIFY_EXIT(refused, 1);
            VERIFY_CONTAINS(refused.err, "Here: cap = 100. The writer on ");
            VERIFY_CONTAINS(refused.err, " has cap = 1000.");
            VERIFY_CONTAINS(runOn(urlsOf(servers, {1, 0}), "record ann trade x").err,
                            "for shard 2 of 2, and here it is shard 1 of 2");
            VERIFY_EXIT(runOn(urlsOf(servers), "migrate --to packed --all --apply"), 0);
            verifyWholeAfterMigration(servers);
        }
        QVERIFY(writersOn(servers).isEmpty());
    }

    void writersThatDisagreeRefuseAndAreReported() {
        TestFleet servers;
        Store old(servers.spec.config);
        Store rolled(serviceOf(servers, Scheme::Set));
        QVERIFY(old.record("a", "trade", "1").isNew && rolled.record("b", "trade", "1").isNew);
        QTRY_COMPARE_WITH_TIMEOUT(writersOn(servers).size(), 2, patience);
        VERIFY_EXIT(runOn(urlsOf(servers), "clear --all --apply"), 1);
        VERIFY_CONTAINS(findingsOf(urlsOf(servers), "settings-mismatch"), "cap = 1000");
    }

    void anAnnouncementExpiresAndNeverFailsAWrite() {
        TestFleet servers;
        servers.server().call({"SADD", "ur:writers", "1 1000 token=dead host=gone cap=5", "2 junk"});
        Store service(servers.spec.config);
        service.record("a", "trade", "1");
        QTRY_COMPARE_WITH_TIMEOUT(writersOn(servers).size(), 1, patience);
        QTRY_COMPARE_WITH_TIMEOUT(servers.server().integer({"SCARD", "ur:writers"}), 1, patience);
        const auto own = decodeAnnouncement(servers.server().call({"SRANDMEMBER", "ur:writers"}).text());
        QVERIFY(own->ends > systemTime() && own->ends <= systemTime() + Announcement::lifetime);

        servers.server().call({"ACL", "SETUSER", "narrow", "on", ">p", "~ur:{*", "+@all"});
        Config narrow = servers.spec.config;
        narrow.servers.credentials = {"narrow", "p"};
        QCOMPARE(Store(narrow).record("a", "trade", "2").count, 2);

        servers.server().makeFull();
        Store onFullServer(servers.spec.config);
        QCOMPARE(onFullServer.markRead("a", "trade"), 2);
        QTRY_COMPARE_WITH_TIMEOUT(writersOn(servers).size(), 2, patience);
    }

    void urlsAreEnoughOnAPublishedFleet() {
        TestFleet servers(2);
        fillQuietly(servers, Scheme::Set);
        const QStringList service = fileOf(servers, generous);
        const CliResult preview = runOn(service, "publish");
        QCOMPARE(preview.json()["applied"], false);
        QCOMPARE(servers.server().integer({"EXISTS", "ur:fleet"}), 0);
        VERIFY_EXIT(runOn(service, "publish --apply --read-only"), 1);
        servers.server().makeFull();
        const CliResult published = runOn(service, "publish --apply");
        VERIFY_EXIT(published, 0);
        QCOMPARE(published.json()["fleet"].toString().size(), 16);
        QVERIFY(!holdsText(servers.server().call({"GET", "ur:fleet"}).text(), "127.0.0.1"));
        servers.server().call({"CONFIG", "SET", "maxmemory", "0"});

        QCOMPARE(
            withServerSettings(fleetFromUrls({servers.server(0).url(), servers.server(1).url()})).config.settings.cap,
            1000);
        VERIFY_EXIT(runOn(urlsOf(servers), "migrate --to packed --all --apply"), 0);
        verifyWholeAfterMigration(servers);
        QCOMPARE(runOn(urlsOf(servers), "doctor").json()["findings"], QJsonArray());

        const QStringList lower = fileOf(servers, "[unread]\ncap = 100");
        const CliResult refused = runOn(lower, "record ann trade x");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "Here: cap = 100. Published: cap = 1000.");
        VERIFY_EXIT(runOn(lower, "inspect ann"), 0);
        const CliResult again = runOn(lower, "publish --apply");
        QCOMPARE(again.json()["fleet"], published.json()["fleet"]);
        VERIFY_CONTAINS(again.json()["changes"][0].toString().toStdString(),
                        "cap = 1000 becomes cap = 100. Higher badges read 99+");
        VERIFY_EXIT(runOn(lower, "record bob trade x"), 0);
    }

    void aShardThatIsNewMissingOrOutOfOrderIsNamed() {
        TestFleet servers(4);
        VERIFY_EXIT(runOn(urlsOf(servers, {0, 1, 2}), "publish --apply"), 0);
        const std::vector<std::pair<std::vector<std::size_t>, std::string>> cases{
            {{0, 1, 2, 3}, servers.server(3).address() + " is new"},
            {{0, 2}, "shard 2 of 3, which is missing"},
            {{1}, "shard 1 of 3, which is missing"},
            {{0, 2, 1}, servers.server(2).address() + " is shard 3 of 3, but is out of order"}};
        for (const auto& [order, words] : cases) {
            for (const char* command : {"record ann trade 1", "keys add k m", "publish --apply"}) {
                const CliResult refused = runOn(urlsOf(servers, order), command);
                VERIFY_EXIT(refused, 1);
                VERIFY_CONTAINS(refused.err, words);
            }
            VERIFY_CONTAINS(findingsOf(urlsOf(servers, order), "wrong-ring"), words);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            QCOMPARE(servers.server(i).integer({"DBSIZE"}), i < 3 ? 1 : 0);
        }
        VERIFY_EXIT(runOn(urlsOf(servers, {3}), "publish --apply"), 0);
        VERIFY_CONTAINS(runOn(urlsOf(servers, {0, 1, 3}), "record ann trade 1").err, "belongs to another fleet");
    }

    void aLostRecordIsAFindingAndNoRefusal() {
        TestFleet servers(2);
        const QJsonValue id = runOn(fileOf(servers, generous), "publish --apply").json()["fleet"];
        for (const bool everywhere : {false, true}) {
            servers.server(1).restart();
            if (everywhere) {
                servers.server(0).restart();
            }
            VERIFY_CONTAINS(findingsOf(urlsOf(servers), "lost-record"), servers.server(1).address() + " has no record");
            VERIFY_EXIT(runOn(urlsOf(servers), "read ann"), 0);
            QCOMPARE(runOn(urlsOf(servers), "publish --apply").json()["fleet"], id);
            VERIFY_CONTAINS(servers.server(1).call({"GET", "ur:fleet"}).text(), " cap=1000 ");
            QCOMPARE(findingsOf(urlsOf(servers), "lost-record"), "");
        }
    }

    void settingsOutlastTheRecordOnTheOperatorsMachine() {
        TestFleet servers(1);
        fillQuietly(servers, Scheme::Set);
        VERIFY_EXIT(runOn(fileOf(servers, generous), "publish --apply"), 0);
        servers.server().call({"DEL", "ur:fleet"});
        VERIFY_EXIT(runOn(urlsOf(servers), "migrate --to packed --all --apply"), 0);
        verifyWholeAfterMigration(servers);
    }

    void aHigherCapGetsLargerFilters() {
        TestFleet servers(1);
        VERIFY_EXIT(runOn(urlsOf(servers), "publish --apply"), 0);
        VERIFY_EXIT(runOn(fileOf(servers, "[unread]\ncap = 1000"), "publish --apply"), 0);
        QCOMPARE(withServerSettings(fleetFromUrls({servers.server().url()})).config.settings.bloom.bits, 19171U);
    }

    void aFileForOurKeysDoesNotTakeAnotherServices() {
        TestFleet servers(1);
        servers.server().call({"SADD", "chat:ann:trade", "1"});
        VERIFY_EXIT(
            runOn(fileOf(servers, "[unread]\nscheme = 'set'\n[keys]\nset = 'chat:<user>:<type>'"), "publish --apply"),
            0);
        VERIFY_EXIT(runOn(fileOf(servers, "[unread]\nscheme = 'set'"), "read ann trade"), 1);
        QCOMPARE(servers.server().integer({"EXISTS", "chat:ann:trade"}), 1);
    }

    void anEmptyExtraShardIsNamedWithoutARecord() {
        TestFleet servers(4);
        Config three = servers.spec.config;
        three.servers.endpoints.pop_back();
        Store store(three, systemTime, Announce::No);
        for (int user = 0; user < 100; ++user) {
            fill(store, std::to_string(user), "trade", 1);
        }
        const CliResult refused = runOn(urlsOf(servers), "publish --apply");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, servers.server(3).address() + ", which has no list");
    }

    void aFilterWhoseFewBitsBunchIsNoMismatch() {
        TestFleet servers(1);
        const QStringList fleet = fileOf(servers, "[keys]\nbloom = 'bf:<user>:<type>'\ncounter = 'n:<user>:<type>'\n"
                                                  "[bloom]\nhash = 'jedis-murmur'\nbits = 1917\nhashes = 14");
        VERIFY_EXIT(runOn(fleet, "record u t 100000000004082"), 0);
        QCOMPARE_LT(servers.server().integer({"STRLEN", "bf:u:t"}), 50);
        QCOMPARE(runOn(fleet, "record u t 2").json()["count"], 2);
    }

    void aRecordThatCannotBeReadRefuses() {
        TestFleet servers;
        servers.server().call({"SET", "ur:fleet", "2 anything"});
        VERIFY_CONTAINS(runOn(urlsOf(servers), "record ann trade 1").err, "format version 2; upgrade");
        VERIFY_EXIT(runOn(urlsOf(servers), "publish --apply"), 1);
        VERIFY_EXIT(runOn(urlsOf(servers), "publish --apply --trust-settings"), 0);
        VERIFY_EXIT(runOn(urlsOf(servers), "record ann trade 1"), 0);
    }

    void jobsHistoryAndRulesFollowThePublishedFleet() {
        TestFleet servers(2);
        fill(servers.open(Scheme::Set)->store(), "ann", "trade", 5);
        const FleetSpec byNumber = fleetFromUrls({servers.server(0).url(), servers.server(1).url()});
        ops::saveRules(ops::rulesPath(byNumber), {.thresholds = {.memoryWarning = 0.61}});
        ops::History(byNumber).record(ops::readFleetStatus(*servers.open()).instances);
        const QString job =
            QString::number(runOn(urlsOf(servers), "migrate --to packed --all --apply").json()["job"].toInt());
        const QStringList byName = urlsOf(servers, {}, "localhost");
        VERIFY_EXIT(runOn(byName, "undo " + job + " --apply"), 2);

        VERIFY_EXIT(runOn(urlsOf(servers), "publish --apply"), 0);
        QCOMPARE(runOn(byName, "jobs").json()["jobs"].toArray().size(), 1);
        VERIFY_EXIT(runOn(byName, "undo " + job + " --apply"), 0);
        QCOMPARE(firstList(byName, "ann")["scheme"], "set");
        QCOMPARE(servers.server(1).integer({"EXISTS", "ur:default"}), 0);

        const FleetSpec renamed =
            ops::openFleet(fleetFromUrls({byName[2].toStdString(), byName[4].toStdString()}))->spec();
        QCOMPARE(ops::loadRules(ops::rulesPath(renamed)).thresholds.memoryWarning, 0.61);
        const auto points = ops::History(renamed).read(systemTime() - 10min, systemTime() + 1min, systemTime()).points;
        QVERIFY(points.size() == 2 && points.contains(byName[2].toStdString()));

        servers.server(0).kill();
        servers.server(1).kill();
        QCOMPARE(runOn(byName, "jobs").json()["jobs"].toArray().size(), 2);
    }

    void aLoneWordBeforeTheHostIsAPasswordOrAUser() {
        TestServer server({"--requirepass", "hunter2"}, {}, {"", "hunter2"});
        const QString address = QString::fromStdString(server.address());
        VERIFY_EXIT(runCli({"--url", "redis://hunter2@" + address, "record", "ann", "trade", "1"}), 0);
        server.call({"ACL", "SETUSER", "open", "on", "nopass", "~*", "+@all"});
        VERIFY_EXIT(runCli({"--url", "redis://open@" + address, "inspect", "ann"}), 0);
        const CliResult wrong = runCli({"--url", "redis://hunter3@" + address, "inspect", "ann"});
        VERIFY_EXIT(wrong, 1);
        QVERIFY(!holdsText(wrong.err, "hunter3"));
    }

    void missingValuesInALogAreRefused_data() {
        QTest::addColumn<QByteArray>("row");
        QTest::addColumn<QString>("cause");
        QTest::newRow("NULL") << QByteArray("ann,trade,NULL") << "missing value";
        QTest::newRow("MySQL") << QByteArray("ann,trade,\\N") << "missing value";
        QTest::newRow("Excel") << QByteArray("ann,trade,#N/A") << "missing value";
        QTest::newRow("user") << QByteArray("NULL,trade,1") << "missing value";
        QTest::newRow("GBK type") << QByteArray("ann,\xBD\xBB\xD2\xD7,1") << "not UTF-8";
    }

    void missingValuesInALogAreRefused() {
        QFETCH(QByteArray, row);
        QFETCH(QString, cause);
        TestFleet servers;
        const CliResult result =
            runCli(urlsOf(servers) +
                   QStringList{"replay", scratchFile("user,type,id\nann,trade,7\n" + row.toStdString()), "--apply"});
        VERIFY_EXIT(result, 2);
        VERIFY_CONTAINS(result.err, "line 3");
        VERIFY_CONTAINS(result.err, cause.toStdString());
        QCOMPARE(servers.server().integer({"DBSIZE"}), 0);
    }

    void anUnknownNameInAFileIsNamedAndNotPinned() {
        TestFleet servers;
        const CliResult result = runCli(urlsOf(servers) + QStringList{"migrate", "--to", "packed", "--users-from",
                                                                      scratchFile("uid_x\n"), "--apply"});
        VERIFY_CONTAINS(result.err, "No list was found for 1 user of those named: 'uid_x'");
        QCOMPARE(servers.server().keysBesideJobLog(), 0);
    }
};

UNREAD_SUITE(CliSettingsTest)
#include "cli_settings_test.moc"
