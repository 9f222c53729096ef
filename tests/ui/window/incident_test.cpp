#include "ops/health/watch/health_watcher.h"
#include "support/cli_fleet.h"
#include "ui/connect/connect_steps.h"

#include <QAbstractItemView>
#include <QTabWidget>

using namespace unread;
using namespace unread::test;

/// Two operators with home folders of their own, each at the real window.
class IncidentTest : public QObject {
    Q_OBJECT

    QTemporaryDir homes_;

    void become(const QByteArray& who) {
        ops::waitForBackground();
        qputenv("UNREAD_OPERATOR", who);
        qputenv("XDG_DATA_HOME", homes_.filePath(who).toUtf8() + "/data");
        qputenv("XDG_CONFIG_HOME", homes_.filePath(who).toUtf8() + "/config");
    }

    void rescueAndExport(TestFleet& servers) {
        become("night");
        ops::saveRules(ops::rulesPath(servers.spec),
                       {.thresholds = {.raiseAfter = Millis(0), .clearAfter = Millis(0)}});
        Console console(servers);
        EVENTUALLY(!console.find("healthEntry").accessibleDescription().isEmpty());
        console.showPage("health");
        const QString alert = "memory " + QString::fromStdString(servers.server(0).address());
        EVENTUALLY_CONTAINS(console.text(alert), "Migrating its lists to timed would free about");
        console.screenshot("incident-alert");
        console.click("fix " + alert);
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatus"), "Done");
        EVENTUALLY(console.visible(alert) == nullptr);

        console.showPage("fleet");
        Q_EMIT console.session().requestInstance(servers.server(0).address());
        console.click("instanceLimit");
        console.type("limitSize", "64");
        EVENTUALLY_CONTAINS(console.text("limitWarning"), "add a unit");
        console.type("limitSize", "64mb");
        console.type("limitReason", "room for the morning");
        EVENTUALLY_CONTAINS(console.text("limitDialog"), "to 64.0 MiB");
        QVERIFY(console.text("limitDialog").contains("until the server restarts"));
        console.screenshot("incident-limit");
        console.click("limitApply");
        EVENTUALLY(console.visible("limitDialog") == nullptr);

        console.showPage("jobs");
        auto& jobs = console.find<QAbstractItemView>("pastJobs");
        EVENTUALLY_EQUAL(jobs.model()->rowCount(), 2);
        clickRow(jobs, 1);
        console.click("pastJobExport");
        QVERIFY(console.text("exportJobDialog").contains("holds users' names and their message ids"));
        console.click("exportJobConfirm");
        console.pickFile(homes_.filePath("rescue"));
        EVENTUALLY_CONTAINS(console.text("jobExported"), "Wrote");
        console.screenshot("incident-export");
    }

    static void answerTicket(Console& console, TestFleet& servers) {
        console.type("findUser", "ann", true);
        console.click("explainBadge");
        paste(console, "explainIds", "biz_id\n" + idOf(1) + '\n' + idOf(2) + '\n' + idOf(9));
        EVENTUALLY_CONTAINS(console.text("explainVerdict"), "reads 5 and should read 3");
        QCOMPARE(columnText(console.find<QAbstractItemView>("explainTable"), 1),
                 QStringList({"Missing", "Extra", "Extra", "Extra", "Counted", "Counted"}));
        console.screenshot("incident-ticket");
        console.click("explainRecord");
        console.type("correctReason", "ticket 4711");
        console.screenshot("incident-correct");
        console.click("correctConfirm");
        EVENTUALLY_CONTAINS(console.text("explainVerdict"), "reads 6");
        console.click("explainRetract");
        console.click("correctConfirm");
        EVENTUALLY_CONTAINS(console.text("explainVerdict"), "reads 3, which is right");
        QCOMPARE(servers.open()->store().count("ann", "trade"), 3);
        console.click("explainDialogCancel");
    }

private Q_SLOTS:
    void oneRescuesAndTheOtherTakesOver() {
        TestFleet servers(2);
        servers.spec.name = "prod";
        const std::string hoarder = servers.userOn(0);
        const std::string hoard = "ur:{" + hoarder + "}:s:trade";
        fill(servers.open(Scheme::Set)->store(), hoarder, "trade", 70'000);
        fill(servers.open(Scheme::Set)->store(), "ann", "trade", 5);
        servers.server(0).makeFull(1.06);
        rescueAndExport(servers);
        QCOMPARE(servers.server(0).integer({"EXISTS", hoard}), 0);

        become("day");
        Console console(servers);
        console.showPage("jobs");
        auto& jobs = console.find<QAbstractItemView>("pastJobs");
        EVENTUALLY_EQUAL(columnText(jobs, 4), QStringList({"night", "night"}));
        EVENTUALLY_CONTAINS(console.text("pastJob"), "room for the morning");
        answerTicket(console, servers);

        console.showPage("jobs");
        EVENTUALLY_EQUAL(jobs.model()->rowCount(), 4);
        clickRow(jobs, 3);
        EVENTUALLY_CONTAINS(console.text("pastJob"), "of its memory limit");
        QVERIFY(console.visible("pastJobUndo") == nullptr);
        console.screenshot("incident-theirs");
        console.click("pastJobImport");
        console.pickFile(homes_.filePath("rescue.unread-job"));
        console.click("pastJobUndo");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(columnText(jobs, 2).join(' '), "Undone");
        QCOMPARE(servers.server(0).integer({"SCARD", hoard}), 70'000);

        console.type("findUser", QString::fromStdString(hoarder), true);
        console.find<QTabWidget>("userTabs").setCurrentIndex(1);
        EVENTUALLY_EQUAL(columnText(console.find<QAbstractItemView>("userJobs"), 4), QStringList({"day", "night"}));
        console.screenshot("incident-user-jobs");

        console.trigger("reportAction");
        console.type("reportSince", "5m");
        console.click("reportWrite");
        const QString file = QDir(qEnvironmentVariable("UNREAD_SCREENSHOTS", homes_.path())).filePath("report.html");
        QFile::remove(file);
        console.pickFile(file);
        EVENTUALLY_CONTAINS(console.text("reportOutcome"), "Wrote");
        console.screenshot("incident-report");
        for (const std::string& part :
             std::vector<std::string>{"<svg", "night", "ticket 4711", "Undo job 3", "undone", hoarder}) {
            VERIFY_CONTAINS(contentsOf(file), part);
        }
    }

    void anotherProcessesJobIsSteeredFromTheWindow() {
        become("day");
        TestFleet servers;
        Console console(servers);
        Unreadctl replay({"--fleet", servers.file(), "replay", "-", "--apply"},
                         {"UNREAD_OPERATOR=night", "XDG_DATA_HOME=" + homes_.filePath("night")});
        replay.write("user,type,id\nann,trade,1\n");
        EVENTUALLY_CONTAINS(console.text("jobStatus"), "night · Replay");
        console.showPage("jobs");
        console.click("steerPause");
        EVENTUALLY_CONTAINS(console.text("pastJob"), "Paused by day");
        console.screenshot("jobs-steered");
        console.click("steerCancel");
        console.click("cancelConfirm");
        EVENTUALLY_CONTAINS(console.text("pastJob"), "day cancelled it");
        VERIFY_EXIT(replay.finish(), 1);
    }

    void biggestUsersFollowAnotherProcessesJob() {
        become("day");
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 3000);
        fill(servers.open(Scheme::Set)->store(), "ann", "trade", 50);
        Console console(servers);
        Q_EMIT console.session().requestInstance(servers.server().address());
        auto& users = console.find<QAbstractItemView>("instanceUsers");
        EVENTUALLY_EQUAL(columnText(users, 0), QStringList({"hoarder", "ann"}));
        VERIFY_EXIT(Unreadctl({"--fleet", servers.file(), "clear", "--user", "hoarder", "--apply"},
                              {"XDG_DATA_HOME=" + homes_.filePath("night")})
                        .finish(),
                    0);
        EVENTUALLY_EQUAL(columnText(users, 0), QStringList({"ann", "hoarder"}));
    }
};

UNREAD_SUITE(IncidentTest)
#include "incident_test.moc"
