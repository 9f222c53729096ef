#include "ops/health/watch/health_watcher.h"
#include "ops/jobs/journal.h"
#include "ops/lists/census/census.h"
#include "ops/support/paths.h"
#include "support/http.h"
#include "support/unreadctl.h"
#include "ui/charts/line_chart.h"
#include "ui/session/census_runner.h"
#include "ui/support/console.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QTableView>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

class HealthPageTest : public QObject {
    Q_OBJECT

    static void alertAtOnce(const TestFleet& servers) {
        ops::saveRules(ops::rulesPath(servers.spec), {.thresholds = {.raiseAfter = 0s, .clearAfter = 0s}});
    }

    static QString addressOf(TestFleet& servers) { return QString::fromStdString(servers.server().address()); }

private Q_SLOTS:
    void aHealthyFleetSaysSo() {
        TestFleet servers(2, {"--maxmemory", "64mb"});
        fill(servers.open()->store(), "ann", "trade", 5);
        ops::History(servers.spec).recordAudit({systemTime(), {.compared = 1}});
        Console console(servers);
        servers.server().call({"CLIENT", "PAUSE", "1500"});
        console.showPage("health");
        EVENTUALLY_CONTAINS(console.text("problems"), "Checking");
        console.screenshot("health-loading");
        EVENTUALLY_CONTAINS(console.text("problems"), "All is well");
        QCOMPARE(console.find<QLabel>("check stuck-badge").text(), "none");
        console.screenshot("health-well");
        console.click("segment1");
        EVENTUALLY_CONTAINS(console.text("activity"), "Nothing has happened");
    }

    void aFindingsButtonOpensTheJobThatFixesIt() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "<b>囤积者</b>", "trade", 3000);
        fill(servers.open(Scheme::Bloom)->store(), "ann", "trade", 7);
        servers.server().call({"DEL", "ur:{ann}:c:trade"});
        Console console(servers);
        console.showPage("health");
        EVENTUALLY_CONTAINS(console.text("problems"), "User '<b>囤积者</b>', trade");
        QVERIFY(console.find("stuck-badge").y() < console.find("big-set").y());
        EVENTUALLY_CONTAINS(console.text("healthPage"), "1 critical · 1 warning");
        console.screenshot("health-findings");

        console.click("fix stuck-badge");
        console.click("jobApply");
        EVENTUALLY_EQUAL(servers.server().integer({"EXISTS", "ur:{ann}:b:trade"}), 0);
        EVENTUALLY(console.visible("stuck-badge") == nullptr);
        QVERIFY(console.visible("big-set") != nullptr);
    }

    void aFindingLeadsToItsLists() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 1200);
        Console console(servers);
        console.showPage("health");
        console.click("lists big-set");
        EVENTUALLY(console.visible("usersPage") != nullptr);
    }

    void anAlertIsRaisedFixedAndMarkedOnTheChart() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 70'000);
        servers.server().makeFull(1.1);
        alertAtOnce(servers);
        ops::History(servers.spec).recordAudit({systemTime(), {.compared = 1}});
        Console console(servers);
        console.showPage("health");
        const QString alert = "memory " + addressOf(servers);
        EVENTUALLY_CONTAINS(console.text(alert), "of its memory limit");
        EVENTUALLY_EQUAL(console.find<QLabel>("check memory-pressure").text(), "found");
        QVERIFY(console.visible("memory-pressure " + addressOf(servers)) == nullptr);
        console.screenshot("health-alert");

        console.click("fix " + alert);
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("problems"), "All is well");
        QCOMPARE(servers.open()->store().count("hoarder", "trade"), 70'000);
        if (auto* dialog = QApplication::activeModalWidget()) {
            dialog->close();
        }
        console.click("segment1");
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("events"), 1).value(0), "Cleared");
        console.screenshot("health-activity");

        console.showPage("fleet");
        const auto& chart = console.find<ui::LineChart>("memoryChart");
        EVENTUALLY(chart.markers().size() == 1 && chart.markers()[0].label.startsWith("Job"));
        EVENTUALLY(!chart.lines().empty());
        EVENTUALLY(chart.lines().at(0).points.back().y() < 0.6 * chart.lines().at(0).points.front().y());
        console.screenshot("fleet-recovered");
    }

    void aDeadFleetShowsWhatCouldNotBeChecked() {
        TestFleet servers;
        alertAtOnce(servers);
        servers.server().kill();
        Console console(servers);
        console.showPage("health");
        EVENTUALLY_CONTAINS(console.text("down " + addressOf(servers)), "is down");
        EVENTUALLY_CONTAINS(console.text("not-checked"), "and 23 more");
        QCOMPARE(console.find<QLabel>("check big-set").text(), "not sure");
        console.screenshot("health-down");
    }

    void rulesAreCheckedSavedAndFollowed() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 25'000);
        servers.server().makeFull(1.5);
        WebhookSink sink;
        Console console(servers);
        console.showPage("health");
        console.click("editRules");
        console.type("raiseAfter", "5");
        console.click("rulesSave");
        EVENTUALLY_CONTAINS(console.text("rulesBanner"), "Raise when it has lasted: ");
        console.screenshot("health-rules-refused");
        QVERIFY(!QFile::exists(ops::rulesPath(servers.spec)));

        console.type("raiseAfter", "0s");
        console.type("webhook", QString::fromStdString(sink.url()));
        console.click("webhookTest");
        EVENTUALLY_CONTAINS(console.text("rulesBanner"), "took the test event");
        console.click("cleanupEnabled");
        console.type("cleanupAt", "55 %");
        console.type("cleanupBelow", "50");
        console.screenshot("health-rules");
        console.click("rulesSave");

        EVENTUALLY(!sink.posts.isEmpty() && sink.posts.last()["event"] == "cleanup-ended");
        QCOMPARE(ops::loadRules(ops::rulesPath(servers.spec)).cleanup.watermark, 0.55);
        QCOMPARE(ops::Journal().jobs(servers.spec).at(0).totals.changed, 1);
        QVERIFY(console.text("healthPage").contains("up by itself at 55%"));
        EVENTUALLY(console.visible("jobStatusUndo") != nullptr);
    }

    void brokenRulesAreReported() {
        const TestFleet servers;
        ops::writeFileAtomically(ops::rulesPath(servers.spec), R"({"version": 9})");
        Console console(servers);
        console.showPage("health");
        EVENTUALLY_CONTAINS(console.text("watchTrouble"), "from a later release");
        console.click("editRules");
        console.click("rulesSave");
        EVENTUALLY_CONTAINS(console.text("rulesBanner"), "from a later release");
    }

    void growthComesFromStoredCensuses() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "ann", "trade", 400);
        fill(servers.open(Scheme::Bloom)->store(), "ann", "item", 9);
        Console console(servers);
        console.showPage("health");
        console.click("segment2");
        EVENTUALLY_CONTAINS(console.text("growth"), "from the second census");
        ops::History history(servers.spec);
        EVENTUALLY_EQUAL(history.censuses({}).size(), 1U);
        EVENTUALLY(!console.session().part<ui::CensusRunner>().busy());
        console.screenshot("health-growth-empty");

        for (int day = 1; day <= 20; ++day) {
            ops::Census old{.takenAt = systemTime() - 24h * day};
            old.byType["trade"][Scheme::Set] = {1, 3600 - 130 * day};
            old.byType["refund"][Scheme::Packed] = {1, 40 * day};
            history.recordCensus(old);
        }
        console.click("stateAction");
        EVENTUALLY_EQUAL(history.censuses({}).size(), 22U);
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("growthByType"), 0),
                         (QStringList{"trade", "item", "refund"}));
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("growthByScheme"), 3).last(), "-800 B");
        console.screenshot("health-growth");

        console.find("growthPeriod").findChild<QAbstractButton*>("segment1")->click();
        const QString file = servers.server().folder() + "/growth.csv";
        console.click("exportGrowth");
        console.pickFile(file);
        EVENTUALLY_CONTAINS(console.text("growthOutcome"), "Wrote");
        // Two censuses of today and one of each of the six days before, with two types each.
        const QString rows = QString::fromStdString(contentsOf(file));
        QCOMPARE(rows.count('\n'), 1 + 8 * 2);
        QVERIFY(rows.contains(",refund,packed,1,240,no") && !rows.contains(",refund,packed,1,280,"));
    }
};

UNREAD_SUITE(HealthPageTest)
#include "health_page_test.moc"
