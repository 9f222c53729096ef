#include "fleetfile/fleet_file.h"
#include "redis/ring.h"
#include "ui/connect/connect_steps.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QTableView>

namespace unread::test {

class ConnectDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { hideKeyring(); }
    void cleanup() { removeSavedFleets(); }

    void sendsNothingUntilAsked() {
        TestServer server;
        const auto connections = [&] {
            return redis::Info(server.call({"INFO"}).text()).number("total_connections_received");
        };
        const auto before = connections();
        Console console;
        console.click("welcomeConnect");
        console.screenshot("connect-empty");
        console.click("connectTest");
        QCOMPARE(console.text("connectAdvice"), "Addresses: give at least one.");
        console.click("connectSave");
        QVERIFY(console.text("connectionCheck").contains("Not tested"));
        paste(console, "serversUrls", server.address());
        for (const auto tab : {ConnectTab::Keys, ConnectTab::Network, ConnectTab::Counters, ConnectTab::Settings}) {
            showTab(console, tab);
            console.screenshot(QString("connect-tab%1").arg(static_cast<int>(tab)));
        }
        console.click("connectDialogCancel");
        ops::waitForBackground();
        QCOMPARE(connections(), before);
        QVERIFY(ops::savedFleets().empty());
    }

    void testsPastedAddressesAndSavesAFleet() {
        TestFleet servers(3);
        Console console;
        startConnecting(console, "[\"" + servers.server(0).url() + "\", \"" + servers.server(1).address() + "\"]\n" +
                                     servers.server(2).address());
        console.type("fleetNameField", "Push prod");
        console.click("color#e5484d");
        console.click("connectTest");
        EVENTUALLY_CONTAINS(console.text("connectionCheck"), "All 3 instances answer · sharded");
        console.screenshot("connect-tested");
        console.click("connectSave");
        EVENTUALLY(allUp(console));
        QCOMPARE(console.session().file(), ops::configFolder() + "/fleets/push-prod.toml");
        const FleetSpec saved = loadFleetFile(console.session().file().toStdString());
        QVERIFY(saved == console.session().spec());
        QVERIFY(saved.config.servers.endpoints == servers.spec.config.servers.endpoints);
        QCOMPARE(saved.color, "#e5484d");
    }

    void namesTheAddressThatFails() {
        TestFleet servers(2);
        servers.server(1).kill();
        Console console;
        startConnecting(console, servers.server(0).address() + " 127.0.0.1:99999");
        console.click("connectSave");
        QVERIFY2(console.text("connectAdvice").contains("address 2 of 2"), qPrintable(console.text("connectAdvice")));
        paste(console, "serversUrls", servers.server(0).address() + "\n" + servers.server(1).address());
        console.click("connectSave");
        EVENTUALLY_CONTAINS(console.text("connectionCheck"), "1 of 2 instances answer");
        QVERIFY(console.text("connectionCheck").contains("refused"));
        QVERIFY(ops::savedFleets().empty());
        console.screenshot("connect-failing");
        QCOMPARE(console.text("connectSave"), "Save and connect anyway");
        console.click("connectSave");
        EVENTUALLY(console.window.session() != nullptr);
    }

    void showsTheTabOfABadValue() {
        TestServer server;
        const Console console;
        startConnecting(console, server.address());
        showTab(console, ConnectTab::Settings);
        console.type("settingsRetention", "7");
        showTab(console, ConnectTab::Network);
        console.type("serversCaFile", "ca.pem");
        showTab(console, ConnectTab::Servers);
        console.click("connectSave");
        QVERIFY(console.text("connectAdvice").contains("nothing would be encrypted"));
        console.type("serversCaFile", "");
        console.click("connectSave");
        QVERIFY(console.text("connectAdvice").startsWith("Retention: "));
        QCOMPARE(console.find<QLineEdit>("settingsRetention").text(), "7");
    }

    void offersAnotherServicesKeysAndOpensThemReadOnly() {
        TestFleet servers(2);
        const redis::Ring ring(servers.spec.config.servers);
        const auto write = [&](const char* verb, const std::string& key, const std::string& value) {
            servers.server(ring.shardOf(key)).call({verb, key, value});
        };
        for (int user = 880'000; user < 880'040; ++user) {
            const std::string name = std::to_string(user);
            write("SADD", "unread:" + name + ":trade", "1");
            write("SET", "cnt:" + name + ":trade", "1");
            write("SET", "bf:" + name + ":item", std::string("\0\x80", 2));
            write("SET", "cnt:" + name + ":item", "7");
            write("SADD", "follows:" + name, "2");
        }
        const auto before = std::pair(servers.server(0).dump(), servers.server(1).dump());
        Console console;
        startConnecting(console, servers.server(0).address() + "," + servers.server(1).address());
        console.click("connectSave");
        EVENTUALLY_CONTAINS(console.text("connectAdvice"), "such as unread:<user>:<type>");
        console.screenshot("connect-offer");
        console.click("connectAdviceAction");
        QCOMPARE(console.text("keysSummary"), "Matched: 40 set, 40 bloom, 80 counter. Left alone: 40.");
        QVERIFY(columnText(console.find<QTableView>("keysSample"), 2).contains("880000"));
        console.screenshot("connect-keys");
        console.type("keysTypes", "trade");
        QCOMPARE(console.text("keysSummary"), "Matched: 40 set, 40 counter. Left alone: 120.");
        console.type("keys-set", "unread:");
        QVERIFY(console.text("keysSummary").contains("must hold <user>"));
        console.click("keysPropose");
        EVENTUALLY_EQUAL(console.find<QLineEdit>("keysTypes").text(), "item, trade");
        console.click("connectSave");
        EVENTUALLY(allUp(console));

        const Config saved = loadFleetFile(console.session().file().toStdString()).config;
        QVERIFY(saved.readOnly && saved.externalWriters());
        QCOMPARE(saved.servers.shardBy, redis::ShardBy::Key);
        QCOMPARE(saved.settings.bloom.hash, BloomHash::JedisMurmur);
        QCOMPARE(console.session().fleet()->store().count("880007", "item"), 7);
        QVERIFY(before == std::pair(servers.server(0).dump(), servers.server(1).dump()));
    }

    void addsACounterStore() {
        TestServer ids;
        TestServer counts;
        Console console;
        startConnecting(console, ids.address());
        showTab(console, ConnectTab::Counters);
        console.click("hasCounters");
        paste(console, "countersUrls", counts.address());
        console.type("countersTimeout", "10s");
        console.screenshot("connect-counters");
        console.click("connectSave");
        EVENTUALLY(allUp(console));
        console.session().fleet()->store().record("1", "trade", "a");
        QCOMPARE(counts.call({"GET", "ur:{1}:c:trade"}).text(), "1");
    }

    void editingKeepsEverySetting_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("ring") << "every_ring_setting.toml";
        QTest::newRow("sentinel") << "every_sentinel_setting.toml";
    }

    void editingKeepsEverySetting() {
        QFETCH(QString, file);
        const QString path = saveAs(peekFleetFile(UNREAD_SOURCE_DIR "/tests/ui/connect/" + file.toStdString()), "a");
        FleetSpec wanted = peekFleetFile(path.toStdString());
        wanted.name = "b";
        Console console;
        console.click("edit-a");
        console.type("fleetNameField", "b");
        showTab(console, ConnectTab::Network);
        console.screenshot(QString("connect-edit-") + QTest::currentDataTag());
        console.click("connectSave");
        EVENTUALLY_CONTAINS(console.text("savedFleets") + console.text("connectAdvice"), "\nb\n");
        QCOMPARE(formatFleetFile(peekFleetFile(path.toStdString())), formatFleetFile(wanted));
        QVERIFY(console.window.session() == nullptr);
    }
};

UNREAD_SUITE(ConnectDialogTest)

} // namespace unread::test

#include "connect_dialog_test.moc"
