#include "core/move/move_fixture.h"
#include "demo/demo.h"
#include "ui/fleet/trends.h"
#include "ui/support/console.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>

namespace unread::test {

class MovePageTest : public QObject {
    Q_OBJECT

    static void takeStep(Console& console, const QString& button, const QString& phase) {
        console.click(button);
        console.click("stepConfirm");
        EVENTUALLY(console.visible("stepDialog") == nullptr);
        EVENTUALLY_CONTAINS(console.text("movePhase"), phase);
    }

    /// A job that starts turns the window to the Jobs page.
    static void runJobOfMove(Console& console, const QString& button, const QString& picture) {
        console.click(button);
        EVENTUALLY(console.find("jobApply").isEnabled());
        console.screenshot(picture);
        console.click("jobApply");
        EVENTUALLY(console.visible("jobApply") == nullptr);
        console.showPage("move");
    }

private Q_SLOTS:
    void movesTheDemosOldServiceToTimed() {
        const auto demo = std::make_shared<demo::Demo>(demo::Story::OldService);
        Console console([demo] { return ui::FleetSource{demo->spec(), demo->fleetFile(), demo}; });
        console.window.openDemo();
        console.showPage("move");
        EVENTUALLY_CONTAINS(console.text("moveWritersCard"), "1 of 1 following");
        EVENTUALLY_CONTAINS(console.text("movePhase"), "Idle");
        console.screenshot("move-idle");
        runJobOfMove(console, "moveCopy", "move-copy-preview");
        EVENTUALLY_CONTAINS(console.text("stepCopy"), "done");
        EVENTUALLY_CONTAINS(console.text("stepCompare"), "done");
        QVERIFY(console.visible("mismatch") == nullptr);

        // The copy has published the old fleet. The move is still there after it is opened again.
        const ui::Session* before = &console.session();
        Q_EMIT console.session().requestReopen();
        EVENTUALLY(console.window.session() != nullptr && console.window.session() != before);
        console.showPage("move");
        console.click("moveRepair");
        EVENTUALLY_CONTAINS(console.text("stepCompare"), "done");
        takeStep(console, "moveSwitch", "Switched");
        console.screenshot("move");
        takeStep(console, "moveBack", "Copying");
        EVENTUALLY_CONTAINS(console.text("stepCompare"), "outdated");
        EVENTUALLY_CONTAINS(console.text("stepSwitch"), "Compares first");
        takeStep(console, "moveSwitch", "Switched");
        takeStep(console, "moveFinish", "Finished");
        runJobOfMove(console, "moveDrop", "move-drop-preview");
        EVENTUALLY(
            std::ranges::all_of(console.session().fleet()->keyspace().client().primaries(), [](redis::Node* node) {
                return node->call({"KEYS", "unread:*"}).array().empty();
            }));
        console.screenshot("move-finished");
    }

    void showsLostDataAndAsksWhichCopyToKeep() {
        TestFleet old;
        TestFleet fresh(2);
        const auto before = old.open();
        for (int user = 0; user < 40; ++user) {
            fill(before->store(), std::to_string(user), "trade", 3);
        }
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply");
        move.take("switch --apply");
        Console console(old);
        EVENTUALLY_CONTAINS(console.text("tiles"), "New fleet, on 127.0.0.1");
        console.screenshot("fleet-during-move");
        console.showPage("move");
        console.click("moveChoose");
        console.pickFile(move.to);
        EVENTUALLY_CONTAINS(console.text("stepFinish"), "next");

        fresh.server(1).restart();
        EVENTUALLY_CONTAINS(console.text("moveEvidence"), "Badges may be wrong now");
        EVENTUALLY(columnText(console.find<QAbstractItemView>("moveNew"), 1) == QStringList({"kept", "restarted"}));
        QVERIFY(!console.text("stepFinish").contains("next"));
        console.screenshot("move-data-lost");
        console.click("moveFinish");
        console.click("stepConfirm");
        EVENTUALLY_CONTAINS(console.text("stepProblem"), "may be wrong in the new fleet");
        console.screenshot("move-finish-refused");
        console.find<QDialog>("stepDialog").reject();

        console.showPage("health");
        const QString alert = "data-lost " + QString::fromStdString(fresh.server(1).address());
        EVENTUALLY_CONTAINS(console.text(alert), "has lost about");
        console.screenshot("health-data-lost");
        console.click("silence " + alert);
        console.click("silenceConfirm");
        EVENTUALLY(console.visible(alert) == nullptr);

        console.showPage("move");
        old.server().call({"SAVE"});
        old.server().restart(TestServer::From::SavedFile);
        console.click("moveRepair");
        EVENTUALLY_CONTAINS(console.text("moveProblem"), "needs your choice");
        console.screenshot("move-undecided");
        QTest::mouseClick(console.find("moveProblem").findChild<QPushButton*>(), Qt::LeftButton);
        EVENTUALLY(console.visible("keepConfirm") != nullptr);
        QTest::mouseClick(console.find("keepChoice").findChildren<QAbstractButton*>().at(1), Qt::LeftButton);
        console.screenshot("move-keep");
        console.click("keepConfirm");
        EVENTUALLY_CONTAINS(console.text("stepFinish"), "next");
        QCOMPARE(fresh.open()->store().count(std::to_string(7), "trade"), 3);
        QCOMPARE(keysMatching(fresh.server(0), "ur:{*") + keysMatching(fresh.server(1), "ur:{*"), 40);

        const auto jobs = console.session().operations().jobs().jobs;
        QCOMPARE(std::ranges::count(ui::jobMarkers(jobs), "Switch to the new fleet", &ui::Rule::label), 1);
    }

    void addsAShardAndShowsWhatDiffers() {
        TestFleet servers(2);
        TestServer third;
        const auto fleet = servers.open(Scheme::Set);
        for (int user = 0; user < 40; ++user) {
            fill(fleet->store(), "<b>" + std::to_string(user), "trade", 3);
        }
        Console console(servers);
        console.showPage("move");
        console.screenshot("move-empty");
        console.showPage("fleet");
        console.click("fleetAddShard");
        console.find<QPlainTextEdit>("goalUrls").insertPlainText(QString::fromStdString(third.address()));
        console.click("stateAction");
        EVENTUALLY_CONTAINS(console.text("goalChanges"), "from 2 to 3 shards");
        console.screenshot("move-add-shard");
        console.click("goalProceed");
        EVENTUALLY_CONTAINS(console.text("stepDeploy"), "No writer follows");

        runJobOfMove(console, "moveCopy", "move-shard-preview");
        EVENTUALLY_CONTAINS(console.text("stepCompare"), "done");
        const auto copied = keysMatching(third, "ur:{*");
        QVERIFY(copied > 0 && copied < 40);
        for (int user = 0; user < 40; ++user) {
            fleet->store().record("<b>" + std::to_string(user), "trade", "later");
        }
        console.click("moveCompare");
        EVENTUALLY_EQUAL(columnText(console.find<QAbstractItemView>("moveDifferences"), 2).size(), copied);
        EVENTUALLY_EQUAL(console.find("moveRepair").property("role"), "primary");
        console.screenshot("move-differences");

        // Another window finds the move again, and shows the same.
        const Console other(servers);
        other.showPage("move");
        EVENTUALLY_CONTAINS(other.text("stepCopy"), QString("%1 of %1 lists").arg(copied));
    }
};

UNREAD_SUITE(MovePageTest)

} // namespace unread::test

#include "move_page_test.moc"
