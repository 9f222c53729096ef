#include "ops/jobs/engine/engine.h"
#include "ui/jobs/job_runner.h"
#include "ui/jobs/job_steps.h"

#include <QScopeGuard>
#include <QTableView>

namespace unread::test {
namespace {

using ops::JobKind;
using ops::JobState;

/// Enough for a job to be caught half-way.
constexpr int manyLists = 5000;

/// Starts clearing every list, and pauses once some are done.
void pauseAClear(const Console& console) {
    newJob(console, "clear");
    console.click("jobApply");
    const auto control = console.session().part<ui::JobRunner>().active().at(0).control;
    QVERIFY(QTest::qWaitFor([&] { return control->progress().totals.changed > 0; }, patience));
    console.click("runningPause");
    EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Paused");
    EVENTUALLY(console.visible("jobDialog") == nullptr);
}

void verifyCounts(const TestFleet& servers) {
    const auto fleet = servers.open();
    for (int user = 0; user < manyLists; user += 37) {
        QCOMPARE(fleet->store().count("u" + std::to_string(user), "trade"), 1);
    }
}

} // namespace

class JobsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsOtherProcessesJobsAndWhatAnUndoSkipped() {
        TestFleet servers(3);
        fillUsers(servers, Scheme::Set, 30, 60);
        Console console(servers);
        console.showPage("jobs");
        EVENTUALLY_CONTAINS(console.text("jobsStage"), "No job has run");
        console.screenshot("jobs-empty");

        const auto fleet = servers.open();
        ops::Journal journal;
        ops::JobControl control;
        ops::runJob(*fleet, {.kind = JobKind::Migrate, .reason = "from the command line"}, &journal, control);
        EVENTUALLY_CONTAINS(console.text("pastJobOrigin"), "from the command line");
        QCOMPARE(columnText(console.find<QTableView>("outcomeInstances"), 0).size(), 3);
        console.screenshot("jobs-done");

        fleet->store().record("u7", "trade", "a newer message");
        console.click("pastJobUndo");
        EVENTUALLY_EQUAL(console.text("jobApply"), "Restore 29 lists");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("pastJobTitle"), "Undo job");
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("outcomeRemarks"), 0), QStringList("u7"));
        QCOMPARE(columnText(console.find<QTableView>("pastJobs"), 2), QStringList({"Done", "Undone"}));
        console.screenshot("jobs-skipped");
        QCOMPARE(fleet->store().count("u7", "trade"), 61);
        QCOMPARE(servers.serverOf("u8").integer({"SCARD", "ur:{u8}:s:trade"}), 60);
    }

    void namesAListThatFailedAndRetriesIt() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 3, 5);
        servers.server().call({"LPUSH", "ur:{u1}:c:trade", "not a counter"});
        Console console(servers);
        newJob(console, "clear");
        console.click("jobApply");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Incomplete");
        EVENTUALLY_EQUAL(columnText(console.find<QTableView>("outcomeRemarks"), 0), QStringList("u1"));
        QVERIFY(console.text("outcomeCause").contains("ur:{u1}:c:trade"));
        console.screenshot("jobs-incomplete");
        servers.server().call({"DEL", "ur:{u1}:c:trade"});
        console.click("pastJobResume");
        console.screenshot("job-resume");
        console.click("resumeConfirm");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 0);
    }

    void offersToGoWithoutAJournalThatIsTooSmall() {
        TestFleet servers;
        servers.server().call(
            {"EVAL", "for i = 1, 70000 do redis.call('SADD', KEYS[1], redis.sha1hex(i)) end", "1", "ur:{big}:s:trade"});
        qputenv("UNREAD_JOURNAL_LIMIT_MB", "1");
        const auto restore = qScopeGuard([] { qunsetenv("UNREAD_JOURNAL_LIMIT_MB"); });
        const Console console(servers);
        newJob(console, "clear");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobsProblem"), "Not started");
        QVERIFY(!console.text("jobsProblem").contains("--no-journal"));
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 1);
        // A refusal that comes this late may or may not find the dialog still open.
        if (console.visible("jobDialog") != nullptr) {
            console.click("jobDialogCancel");
        }
        console.click("jobsProblemAction");
        console.click("jobApply");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        QCOMPARE(servers.server().call({"GET", "ur:{big}:c:trade"}).text(), "70000");
    }

    void pausesAndResumes() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, manyLists, 1);
        Console console(servers);
        pauseAClear(console);
        console.screenshot("jobs-paused");
        QVERIFY(keysMatching(servers.server(), "*:s:*") > 0);
        console.click("runningResume");
        QVERIFY(console.text("runningProgress").contains("a second"));
        QVERIFY(console.text("runningProgress").endsWith("left"));
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        QVERIFY(console.visible("runningJob") == nullptr);
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 0);
        verifyCounts(servers);
    }

    void cancelsAndUndoesWhatWasDone() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, manyLists, 1);
        const Console console(servers);
        pauseAClear(console);
        console.click("runningCancel");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Cancelled");
        const auto left = keysMatching(servers.server(), "*:s:*");
        QVERIFY(left > 0);
        QCOMPARE(lastJob(servers).totals.changed, manyLists - left);
        console.click("pastJobUndo");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done: Undo");
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), manyLists);
    }

    void asksBeforeClosingAndResumesLater() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, manyLists, 1);
        {
            Console console(servers);
            pauseAClear(console);
            console.window.openFleet(servers.spec);
            QVERIFY(console.find("leaveDialog").isVisible());
            console.screenshot("job-leave");
            console.click("leaveDialogCancel");
            QCOMPARE(console.session().part<ui::JobRunner>().active().size(), 1);
            console.window.close();
            QVERIFY(console.window.isVisible());
            console.click("leaveConfirm");
            EVENTUALLY(!console.window.isVisible());
            QCOMPARE(lastJob(servers).state, JobState::Interrupted);
        }
        QVERIFY(keysMatching(servers.server(), "*:s:*") > 0);
        const Console console(servers);
        console.showPage("jobs");
        console.click("pastJobResume");
        console.click("resumeConfirm");
        EVENTUALLY_EQUAL(console.text("pastJobState"), "Done");
        QCOMPARE(lastJob(servers).totals.changed, manyLists);
        QCOMPARE(keysMatching(servers.server(), "*:s:*"), 0);
        verifyCounts(servers);
    }
};

UNREAD_SUITE(JobsPageTest)

} // namespace unread::test

#include "jobs_page_test.moc"
