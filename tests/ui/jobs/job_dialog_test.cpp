#include "ops/jobs/engine/lease.h"
#include "ops/support/paths.h"
#include "ui/jobs/job_steps.h"

#include <QDir>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTableView>

#include <csignal>

namespace unread::test {
namespace {

using ops::JobKind;

/// The button that stands in for a preview. Pages behind the dialog have one of the same name.
void clickPreviewOffer(const Console& console) {
    QTest::mouseClick(console.find("jobStage").findChild<QPushButton*>("stateAction"), Qt::LeftButton);
}

} // namespace

class JobDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() {
        ops::waitForBackground();
        QDir(ops::dataFolder()).removeRecursively();
        QFile::remove(ops::dataFolder());
    }

    void migratesAUserAndUndoesIt() {
        TestFleet servers;
        servers.spec.name = "push <b>prod</b>";
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "42", "trade", 900);
        fill(fleet->store(), "42", "item", 60);
        const auto before = servers.server().dump();
        Console console(servers);
        Q_EMIT console.session().requestJob({.kind = JobKind::Migrate, .selection = {.users = {"42"}}});
        EVENTUALLY_EQUAL(console.text("jobQuestion"), "This changes 2 lists on push <b>prod</b>.");
        QVERIFY(console.text("jobConfirmation").contains("Every badge and lifetime stays"));
        QVERIFY(console.text("previewMemory").contains("freed"));
        QVERIFY(console.find<QPushButton>("jobDialogCancel").isDefault());
        console.screenshot("job-migrate");
        QVERIFY(servers.server().dump() == before);

        console.choose("jobTarget", "packed");
        QVERIFY(!console.find("jobApply").isEnabled());
        console.choose("jobTarget", "bloom");
        console.find("jobReason").setFocus();
        console.type("jobReason", "paged for memory", true);
        const QSignalSpy changed(&console.session(), &ui::Session::dataChanged);
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done: Migrate user '42' to bloom · 2 lists changed");
        QCOMPARE(changed.count(), 1);
        QCOMPARE(keysMatching(servers.server(), "ur:{42}:b:*"), 2);
        QCOMPARE(keysMatching(servers.server(), "ur:{42}:s:*"), 0);
        QCOMPARE(fleet->store().count("42", "trade"), 900);
        QCOMPARE(lastJob(servers).spec.reason, "paged for memory");

        console.click("jobStatusUndo");
        EVENTUALLY_EQUAL(console.text("jobApply"), "Restore 2 lists");
        console.screenshot("job-undo");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done: Undo job");
        QCOMPARE(servers.server().integer({"SCARD", "ur:{42}:s:trade"}), 900);
        QCOMPARE(servers.server().keysBesideJobLog(), 2);
    }

    void cancelChangesNothing() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 3, 5);
        const auto before = servers.server().dump();
        const Console console(servers);
        newJob(console, "clear");
        EVENTUALLY_EQUAL(console.text("jobApply"), "Clear 3 lists");
        QTest::keyClick(&console.find("jobDialog"), Qt::Key_Return);
        EVENTUALLY(console.visible("jobDialog") == nullptr);
        QVERIFY(servers.server().dump() == before);
        QVERIFY(ops::Journal().jobs(servers.spec).empty());
    }

    void clearsOnlyTheSelection() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 5, 3);
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "big", "trade", 700);
        fill(fleet->store(), "big", "item", 700);
        Console console(servers);
        newJob(console, "clear");
        console.type("jobMinSize", "lots");
        EVENTUALLY_CONTAINS(console.text("jobStage"), "whole number");
        console.type("jobMinSize", "500");
        console.type("jobTypes", "trade, refund");
        EVENTUALLY_EQUAL(console.text("jobApply"), "Clear 1 list");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done");
        QCOMPARE(servers.server().integer({"EXISTS", "ur:{big}:s:trade"}), 0);
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 6);
        QCOMPARE(fleet->store().count("big", "trade"), 700);
    }

    void marksTheUsersOfAFileRead() {
        TestFleet servers;
        fillUsers(servers, Scheme::Bloom, 4, 3);
        const QTemporaryDir folder;
        ops::writeFileAtomically(folder.filePath("users.txt"), "u1\r\nu3\r\n");
        ops::writeFileAtomically(folder.filePath("empty.txt"), "\n");
        Console console(servers);
        newJob(console, "read");
        EVENTUALLY_CONTAINS(console.text("jobStage"), "Name at least one user");
        console.screenshot("job-empty");
        console.choose("jobScope", "Users in a file");
        console.type("jobUsersFile", folder.filePath("empty.txt"));
        EVENTUALLY_CONTAINS(console.text("jobStage"), "Nothing to preview");
        QVERIFY(!console.find("jobApply").isEnabled());
        console.type("jobUsersFile", folder.filePath("users.txt"));
        EVENTUALLY_EQUAL(console.text("jobApply"), "Mark 2 lists read");
        QVERIFY(console.text("jobConfirmation").contains("cannot be undone"));
        console.screenshot("job-read");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done");
        QVERIFY(console.visible("jobStatusUndo") == nullptr);
        const auto fleet = servers.open();
        QCOMPARE(fleet->store().count("u1", "trade") + fleet->store().count("u3", "trade"), 0);
        QCOMPARE(fleet->store().count("u0", "trade") + fleet->store().count("u2", "trade"), 6);
    }

    void saysWhatWaitsUntilIdsAreForgotten() {
        TestFleet servers;
        fillUsers(servers, Scheme::Bloom, 3, 4);
        Console console(servers);
        newJob(console, "migrate");
        EVENTUALLY_CONTAINS(console.text("previewLists"), "of 3; 3 wait");
        console.screenshot("job-waiting");
        console.click("jobForgetIds");
        EVENTUALLY_EQUAL(console.text("jobApply"), "Migrate 3 lists");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done");
        QCOMPARE(keysMatching(servers.server(), "*:b:*"), 0);
        QCOMPARE(servers.server().call({"GET", "ur:default"}).text(), "timed");
        QCOMPARE(servers.open()->store().count("u2", "trade"), 4);
    }

    void rescuesAServerThatRefusesWrites() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Set);
        constexpr int users = 60;
        for (int user = 0; user < users; ++user) {
            const std::string name = "u" + std::to_string(user);
            fill(fleet->store(), name, "item", user + 1);
            servers.server().call({"EVAL", "for i = 1, ARGV[1] do redis.call('SADD', KEYS[1], 'id' .. i) end", "1",
                                   "ur:{" + name + "}:s:trade", std::to_string(2000 + user)});
            servers.server().call({"EXPIRE", "ur:{" + name + "}:s:trade", "500000"});
        }
        servers.server().makeFull(0.7);
        VERIFY_FAILS(fleet->store().record("new", "trade", "1"), OutOfMemory, "maxmemory");

        Console console(servers);
        newJob(console, "cleanup");
        console.find<QSpinBox>("jobBelow").setValue(75);
        EVENTUALLY_CONTAINS(console.text("jobDialogTitle"), "75%");
        EVENTUALLY(console.find("jobApply").isEnabled());
        console.screenshot("job-cleanup");
        console.click("jobApply");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        QVERIFY(console.text("outcomeMemory").contains("freed"));
        QCOMPARE(columnText(console.find<QTableView>("outcomeInstances"), 0),
                 QStringList(servers.server().address().c_str()));
        QCOMPARE(fleet->store().record("new", "trade", "1").count, 1);
        for (int user = 0; user < users; ++user) {
            QCOMPARE(fleet->store().count("u" + std::to_string(user), "trade"), 2000 + user);
            QCOMPARE(fleet->store().count("u" + std::to_string(user), "item"), user + 1);
        }
    }

    void doesNotOfferAJobThatHasNoRoom() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 2000, 1);
        servers.server().makeFull(1.2);
        Console console(servers);
        Q_EMIT console.session().requestJob({.kind = JobKind::Migrate, .target = Scheme::Bloom});
        EVENTUALLY_CONTAINS(console.text("jobQuestion"), "has no room for this");
        QVERIFY(!console.find("jobApply").isEnabled());
        console.screenshot("job-no-room");
    }

    void repairsLifetimes() {
        TestFleet servers;
        servers.server().call({"SADD", "ur:{7}:s:trade", "a"});
        const Console console(servers);
        Q_EMIT console.session().requestJob({.kind = JobKind::Cleanup, .repair = true});
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done: Repair");
        QVERIFY(servers.server().integer({"TTL", "ur:{7}:s:trade"}) > 0);
    }

    void movesCountersToTheirStore() {
        TestFleet servers;
        TestServer counters;
        fillUsers(servers, Scheme::Bloom, 3, 4);
        servers.spec.config.counters = testSpec({counters.url()}).config.servers;
        const Console console(servers);
        newJob(console, "move-counters");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done");
        QCOMPARE(counters.call({"GET", "ur:{u1}:c:trade"}).text(), "4");
    }

    void aReadOnlyFleetOnlyPreviews() {
        TestFleet servers(3);
        fillUsers(servers, Scheme::Set, 40, 50);
        servers.spec.config.readOnly = true;
        servers.spec.name = "推送服务生产环境华东第一机房未读计数集群（只读副本，值班人员专用）";
        Console console(servers);
        newJob(console, "migrate");
        EVENTUALLY_CONTAINS(console.text("previewLists"), "40 matched");
        QVERIFY(console.text("jobQuestion").contains("read-only"));
        QVERIFY(!console.find("jobApply").isEnabled());
        console.screenshot("job-read-only");
    }

    void asksBeforeAScanWarmsKeys() {
        TestFleet servers(
            1, {"--maxmemory", "50mb", "--maxmemory-policy", "allkeys-lru", "--rename-command", "CLIENT", "HIDDEN"});
        const Console console(servers);
        newJob(console, "clear");
        QVERIFY(console.text("jobStage").contains("LRU"));
        QVERIFY(!holdsText(servers.server().call({"INFO", "commandstats"}).text(), "cmdstat_memory"));
        clickPreviewOffer(console);
        EVENTUALLY_CONTAINS(console.text("jobQuestion"), "nothing to change");
    }

    void aPreviewCanBeStoppedAndCanFail() {
        TestFleet servers;
        Console console(servers);
        servers.server().signal(SIGSTOP);
        Q_EMIT console.session().requestJob({.kind = JobKind::Clear});
        console.screenshot("job-loading");
        clickPreviewOffer(console);
        QVERIFY(console.text("jobStage").contains("was stopped"));
        servers.server().kill();
        clickPreviewOffer(console);
        EVENTUALLY_CONTAINS(console.text("jobStage"), servers.server().address().c_str());
        QVERIFY(console.text("jobStage").contains("The preview failed"));
        QVERIFY(!console.find("jobApply").isEnabled());
        console.screenshot("job-failed");
    }

    void offersToGoWithoutAJournalThatCannotBeWritten() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 2, 5);
        ops::writeFileAtomically(ops::dataFolder(), "a file where the folder should be");
        Console console(servers);
        console.showPage("jobs");
        EVENTUALLY_CONTAINS(console.text("jobsStage"), "The journal cannot be read");
        console.screenshot("jobs-failed");
        newJob(console, "clear");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobProblem"), "Nothing was changed");
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 2);
        console.screenshot("job-no-journal");
        console.click("jobProblemAction");
        QVERIFY(console.text("jobConfirmation").contains("cannot be undone"));
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("pastJobOrigin"), "Not in the journal");
        QVERIFY(!console.find("pastJobUndo").isEnabled());
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 0);
    }

    void namesWhoHoldsTheLease() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 2, 5);
        const auto other = servers.open();
        const ops::Lease lease(other->keyspace(), "token", "the night shift", [](const Error&) {});
        const Console console(servers);
        newJob(console, "clear");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobProblem"), "the night shift");
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 2);
    }

    void replaysALog() {
        TestFleet servers;
        const QTemporaryDir folder;
        ops::writeFileAtomically(folder.filePath("bad.csv"), "user,type,id\n1,trade,1\n1,trade,5.288E+14\n");
        ops::writeFileAtomically(folder.filePath("log.csv"),
                                 "User;Type;ID;Event\r\n1;trade;a;message\r\n1;trade;a;message\r\n"
                                 "1;trade;b;message\r\n2;item;c;message\r\n2;item;;read\r\n");
        Console console(servers);
        console.trigger("replayAction");
        console.type("replayFile", folder.path());
        EVENTUALLY_CONTAINS(console.text("jobStage"), "no file");
        console.type("replayFile", folder.filePath("bad.csv"));
        EVENTUALLY_CONTAINS(console.text("jobStage"), "5.288E+14");
        QVERIFY(!console.find("jobApply").isEnabled());
        console.type("replayFile", folder.filePath("log.csv"));
        EVENTUALLY_EQUAL(console.text("jobApply"), "Replay 5 rows");
        QVERIFY(console.text("jobConfirmation").contains("cannot be undone"));
        QCOMPARE(servers.server().keysBesideJobLog(), 0);
        console.screenshot("job-replay");
        console.click("jobApply");
        console.click("jobStatusDetails");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        console.screenshot("jobs-replayed");
        QCOMPARE(servers.open()->store().count("1", "trade"), 2);
        QCOMPARE(servers.open()->store().count("2", "item"), 0);
    }
};

UNREAD_SUITE(JobDialogTest)

} // namespace unread::test

#include "job_dialog_test.moc"
