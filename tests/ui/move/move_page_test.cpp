#include "demo/demo.h"
#include "fleetfile/fleet_file.h"
#include "ui/support/console.h"

#include <QAbstractItemView>
#include <QDialog>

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
    void movesTheDemosOldServiceToPacked() {
        const auto demo = std::make_shared<demo::Demo>(demo::Story::OldService);
        Console console([demo] { return ui::FleetSource{demo->spec(), demo->fleetFile(), demo}; });
        console.window.openDemo();
        console.showPage("move");
        EVENTUALLY_CONTAINS(console.text("moveWritersCard"), "1 of 1 following");
        EVENTUALLY_CONTAINS(console.text("movePhase"), "Idle");
        console.screenshot("move-idle");
        runJobOfMove(console, "moveCopy", "move-copy-preview");
        EVENTUALLY_CONTAINS(console.text("stepCopy"), "done");

        // The copy has published the old fleet. The move is still there after it is opened again.
        const ui::Session* before = &console.session();
        Q_EMIT console.session().requestReopen();
        EVENTUALLY(console.window.session() != nullptr && console.window.session() != before);
        console.showPage("move");
        console.click("moveSwitch");
        EVENTUALLY_CONTAINS(console.text("stepProblem"), "No compare has ended");
        QVERIFY(!console.find("stepConfirm").isEnabled());
        console.screenshot("move-switch-refused");
        console.find<QDialog>("stepDialog").reject();

        console.click("moveRepair");
        EVENTUALLY_CONTAINS(console.text("stepCompare"), "done");
        takeStep(console, "moveSwitch", "Switched");
        console.screenshot("move");
        takeStep(console, "moveBack", "Copying");
        takeStep(console, "moveSwitch", "Switched");
        takeStep(console, "moveFinish", "Finished");
        runJobOfMove(console, "moveDrop", "move-drop-preview");
        EVENTUALLY(
            std::ranges::all_of(console.session().fleet()->keyspace().client().primaries(), [](redis::Node* node) {
                return node->call({"KEYS", "unread:*"}).array().empty();
            }));
        console.screenshot("move-finished");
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
        console.type("shardAddress", QString::fromStdString(servers.server(0).address()));
        console.click("shardConfirm");
        EVENTUALLY_CONTAINS(console.text("shardProblem"), "is a shard of this fleet already");
        console.screenshot("move-add-shard");
        const QString file = third.folder() + "/three.toml";
        console.type("shardAddress", QString::fromStdString(third.address()));
        console.type("shardFile", file);
        console.click("shardConfirm");
        EVENTUALLY_CONTAINS(console.text("moveWritersCard"), "No writer has announced itself");
        QCOMPARE(loadFleetFile(file.toStdString()).config.servers.endpoints.back().label(), third.address());

        runJobOfMove(console, "moveCopy", "move-shard-preview");
        EVENTUALLY_CONTAINS(console.text("stepCopy"), "done");
        const auto copied = keysMatching(third, "*:c:*");
        QVERIFY(copied > 0 && copied < 40);
        for (int user = 0; user < 40; ++user) {
            fleet->store().record("<b>" + std::to_string(user), "trade", "later");
        }
        console.click("moveCompare");
        EVENTUALLY_EQUAL(columnText(console.find<QAbstractItemView>("moveDifferences"), 2).size(), copied);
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
