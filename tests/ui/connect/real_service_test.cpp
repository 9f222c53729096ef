#include "fleetfile/fleet_file.h"
#include "redis/hashing.h"
#include "support/suite.h"
#include "ui/connect/connect_steps.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>
#include <QTableView>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// The window on a service that it has been told nothing about.
class RealServiceTest : public QObject {
    Q_OBJECT

    static std::string addressesOf(TestFleet& servers) {
        std::string addresses;
        for (std::size_t i = 0; i < servers.size(); ++i) {
            addresses += servers.server(i).address() + "\n";
        }
        return addresses;
    }

    /// Sets of JSON strings that last 30 days, sharded by CRC-32. User 9000 never reads.
    static void runService(TestFleet& servers) {
        for (int number = 9000; number < 9060; ++number) {
            const std::string user = std::to_string(number);
            for (const std::string type : {"trade", "sys"}) {
                servers.server(redis::crc32(user) % 3)
                    .call({"EVAL",
                           ("for i = 1, ARGV[1] do redis.call('SADD', KEYS[1], '\"' .. i .. '\"') end "
                            "redis.call('EXPIRE', KEYS[1], 2592000)"),
                           "1", "unread:" + user + ":" + type, number == 9000 && type == "trade" ? "60000" : "4"});
            }
        }
    }

    static void showSettings(const Console& console) {
        QTest::mouseClick(console.find("fleetViews").findChildren<QAbstractButton*>().last(), Qt::LeftButton);
    }

private Q_SLOTS:
    void initTestCase() { hideKeyring(); }
    void cleanup() { removeSavedFleets(); }

    void connectsInspectsAndRescuesWithoutTypingASetting() {
        TestFleet servers(3);
        runService(servers);
        Console console;
        startConnecting(console, addressesOf(servers));
        console.click("connectSave");
        console.click("connectAdviceAction");
        EVENTUALLY_CONTAINS(console.text("connectAdvice"), "ring = \"crc32\"");
        console.screenshot("connect-crc32");
        showTab(console, ConnectTab::Servers);
        console.find<QCheckBox>("fleetReadOnly").click();
        console.find<QCheckBox>("connectPublish").click();
        console.screenshot("connect-publish");
        console.click("connectSave");

        EVENTUALLY_CONTAINS(console.text("publishDialog"), "Every shard gets a small record");
        console.screenshot("publish");
        console.click("publishConfirm");
        EVENTUALLY(!console.session().spec().id.empty());
        const Config saved = loadFleetFile(console.session().file().toStdString()).config;
        QVERIFY(saved.settings.scheme == Scheme::Set && saved.settings.retention == 24h * 30 &&
                saved.idEncoding() == Encoding::Json);

        console.showPage("users");
        auto& lists = console.find<QTableView>("listTable");
        EVENTUALLY_EQUAL(columnText(lists, 0).value(0), "9000");
        doubleClickRow(lists, 0);
        EVENTUALLY_CONTAINS(console.text("userUnreadStat"), "60,004");
        auto& members = console.find<QTableView>("members");
        EVENTUALLY(columnText(members, 0).value(0).toInt() > 0);
        QVERIFY(console.visible("mismatch") == nullptr);

        TestServer& full = servers.server(redis::crc32("9000") % 3);
        full.makeFull(0.9);
        console.showPage("health");
        console.click("fix big-set");
        console.click("jobApply");
        EVENTUALLY_EQUAL(full.integer({"SCARD", "unread:9000:trade"}), 100);
        EVENTUALLY(attempt([&] { return full.call({"SET", "room", "1"}); }).ok());
    }

    void aWrongRingIsShownAboveEveryPageWithTheWayOut() {
        TestFleet servers(3);
        runService(servers);
        servers.spec.config.settings = {.types = {"trade", "sys"}, .scheme = Scheme::Set, .retention = 24h * 30};
        servers.spec.config.keys =
            KeyTemplates{.patterns = {{KeyKind::Set, "unread:<user>:<type>"}}, .ids = Encoding::Json};
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text(), "They fit ring = \"crc32\"");
        for (const char* user : {"9001", "9002", "9003"}) {
            Q_EMIT console.session().requestUser(user);
            EVENTUALLY_CONTAINS(console.text("userUnreadStat"), "8");
        }
        console.screenshot("mismatch-ring");
        console.click("mismatchAction");
        EVENTUALLY_CONTAINS(console.text("connectAdvice"), "ring = \"crc32\"");
        console.click("connectSave");
        EVENTUALLY_EQUAL(console.session().spec().config.servers.ringNaming, redis::RingNaming::Crc32);
    }

    void showsWritersAndRefusesAJobUntilTrusted() {
        TestFleet servers(2);
        Config generous = servers.spec.config;
        generous.settings.cap = 1000;
        Store service(generous);
        fill(service, "ann", "trade", 5);
        servers.spec.stated.settings = {Setting::Cap};
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text(), "Here: cap = 100.");
        console.click("mismatchAction");
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("fleetWriters"), 2), QStringList{"1,000"});
        console.screenshot("writers");

        Q_EMIT console.session().requestJob({.kind = ops::JobKind::Clear, .selection = {.users = {"ann"}}});
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobProblem"), "Nothing was changed. A live writer has other settings");
        console.screenshot("job-refused");
        QVERIFY(service.contains("ann", "trade", idOf(0)));
        console.click("jobProblemAction");
        console.click("jobApply");
        EVENTUALLY(!service.contains("ann", "trade", idOf(0)));
    }

    void followsAColleaguesPublicationAndRestoresALostRecord() {
        TestFleet servers(2);
        Console console(servers);
        showSettings(console);
        EVENTUALLY_CONTAINS(console.text("settingsCard"), "not published");
        FleetSpec theirs = servers.spec;
        theirs.config.settings.cap = 500;
        ops::Fleet colleague(theirs);
        writeFleetRecord(colleague.keyspace(), readFleetFacts(colleague.keyspace()),
                         {randomId(), "push", systemTime(), sharedSettingsOf(theirs.config)});
        EVENTUALLY_CONTAINS(console.text(), "Reload settings");
        console.click("mismatchAction");
        EVENTUALLY_EQUAL(console.session().spec().config.settings.cap, 500);

        servers.server(1).restart();
        console.showPage("health");
        console.click("fix lost-record");
        console.click("publishConfirm");
        EVENTUALLY(holdsText(servers.server(1).call({"GET", "ur:fleet"}).bytes, " cap=500 "));
    }

    void aLonePasswordInAUrlIsNotSaved() {
        const TestServer server({"--requirepass", "hunter2"}, {}, {"", "hunter2"});
        const Console console;
        startConnecting(console, "redis://hunter2@" + server.address());
        console.click("connectSave");
        EVENTUALLY(allUp(console));
        QFile file(console.session().file());
        QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains("hunter2"));
    }
};

UNREAD_SUITE(RealServiceTest)
#include "real_service_test.moc"
