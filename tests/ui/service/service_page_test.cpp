#include "ops/health/watch/rules.h"
#include "support/cli_fleet.h"
#include "support/live_service.h"
#include "ui/support/console.h"
#include "ui/widgets/card.h"
#include "ui/widgets/text.h"

#include <QAbstractItemView>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

class ServicePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutWritersOrADatabaseItSaysSo() {
        TestFleet servers;
        Console console(servers);
        console.showPage("service");
        EVENTUALLY_CONTAINS(console.text("serviceState"), "No writer was seen");
        EVENTUALLY_CONTAINS(console.text("badgesRight"), "Not checked");
        QCOMPARE(console.find<ui::Stat>("serviceNew").value(), ui::noFigure());
        console.screenshot("service-empty");
        console.showPage("health");
        EVENTUALLY_CONTAINS(console.text("problems"), "Badges have not been checked");
        QVERIFY(!console.text("problems").contains("All is well"));
        console.screenshot("health-unchecked");
        console.click("fix wrong-badges");
        EVENTUALLY_CONTAINS(console.text("jobStage"), "Choose an export");
    }

    void callsShowByHostAndTypeAndAreExported() {
        TestFleet servers;
        servers.spec.config.settings.types = {"<b>交易</b>", "item"};
        Console console(servers);
        console.showPage("service");
        Store service(servers.spec.config);
        fill(service, "ann", "<b>交易</b>", 30);
        fill(service, "ann", "<b>交易</b>", 4);
        EVENTUALLY_EQUAL(console.find<ui::Stat>("serviceRepeats").value(), "4");
        QCOMPARE(columnText(console.find<QAbstractItemView>("serviceWriters"), 2), QStringList{"30"});
        console.find("serviceTable").findChild<QPushButton*>("segment1")->click();
        QCOMPARE(columnText(console.find<QAbstractItemView>("serviceTypes"), 0), QStringList{"<b>交易</b>"});
        const QTemporaryDir folder;
        console.click("serviceExport");
        console.pickFile(folder.filePath("calls.csv"));
        EVENTUALLY(holdsText(contentsOf(folder.filePath("calls.csv")), "<b>交易</b>,34,30,4"));
    }

    void aDatabaseIsTestedSavedAndShownBesideTheBadge() {
        TestFleet servers;
        const TestDatabase database(DatabaseKind::Sqlite);
        TestDatabase::Connection rows(database);
        for (const std::string& id : {idOf(0), idOf(1), std::string("with, a \"comma\"")}) {
            rows.add("ann", "trade", id, systemTime() - 1h);
        }
        const auto writer = servers.open();
        fill(writer->store(), "ann", "trade", 2);
        Console console(servers);
        console.showPage("service");
        console.click("serviceDatabase");
        console.type("databaseUrl", QString::fromStdString(database.url()));
        console.find<QPlainTextEdit>("databaseQuery").setPlainText("SELECT * FROM nowhere");
        console.click("databaseTest");
        EVENTUALLY_CONTAINS(console.text("databaseBanner"), "no such table: nowhere");
        console.find<QPlainTextEdit>("databaseQuery").setPlainText(TestDatabase::query);
        console.click("databaseTest");
        EVENTUALLY_CONTAINS(console.text("databaseBanner"), "Lists compared: 1. Wrong: 1.");
        console.screenshot("service-database");
        console.click("databaseSave");
        EVENTUALLY_CONTAINS(console.text("serviceBadges"), "of the badges are wrong");

        Q_EMIT console.session().requestUser("ann", "trade");
        EVENTUALLY(columnText(console.find<QAbstractItemView>("userLists"), 2).contains("≠ 3"));
        console.screenshot("user-database");
        console.click("explainBadge");
        EVENTUALLY_CONTAINS(console.text("explainVerdict"), "should read 3");
        console.click("explainRecord");
        console.click("correctConfirm");
        EVENTUALLY_CONTAINS(console.text("explainVerdict"), "which is right");
        QVERIFY(writer->store().contains("ann", "trade", "with, a \"comma\""));
    }

    void anEmptyExportNeedsTheOperatorsWord() {
        TestFleet servers;
        const auto writer = servers.open();
        fill(writer->store(), "ann", "trade", 2);
        Console console(servers);
        console.showPage("service");
        console.click("serviceAudit");
        console.type("auditFile", scratchFile("user,type,id\n"));
        EVENTUALLY_CONTAINS(console.text("auditObjections"), "The truth is empty");
        QVERIFY(!console.find("jobApply").isEnabled());
        console.screenshot("audit-objection");
        const QTemporaryDir folder;
        console.click("auditExport");
        console.pickFile(folder.filePath("wrong.csv"));
        EVENTUALLY(holdsText(contentsOf(folder.filePath("wrong.csv")), "too-high,2,0"));
        console.click("auditForce");
        console.click("jobApply");
        EVENTUALLY_EQUAL(writer->store().count("ann", "trade"), 0);
    }

    void aSilenceIsSeenByAColleague() {
        TestFleet servers;
        ops::saveRules(ops::rulesPath(servers.spec), {.thresholds = {.raiseAfter = 0s}});
        servers.server().makeFull(1.1);
        const QString card = "memory " + QString::fromStdString(servers.server().address());
        Console console(servers);
        console.showPage("health");
        console.click("silence " + card);
        console.choose("silenceLength", "For 8 hours");
        console.type("silenceNote", "<i>resizing</i> tonight");
        console.screenshot("health-silence");
        console.click("silenceConfirm");
        EVENTUALLY_CONTAINS(console.text(card), ": <i>resizing</i> tonight");
        QVERIFY(!console.text("healthEntry").contains('1'));
        console.screenshot("health-silenced");
        VERIFY_CONTAINS(servers.server().call({"SSCAN", jobLogKey, "0", "MATCH", "1 silence *"}).at(1).texts().at(0),
                        "tonight");
        console.click("silence " + card);
        EVENTUALLY(!console.text(card).contains("tonight"));
    }
};

UNREAD_SUITE(ServicePageTest)
#include "service_page_test.moc"
