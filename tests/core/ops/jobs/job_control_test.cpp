#include "ops/jobs/engine/lease.h"
#include "support/job_fixture.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

namespace {

/// A job on another thread, paused soon after its first lists have changed.
class HalfDoneJob {
public:
    HalfDoneJob(JobFixture& rig, const JobSpec& spec)
        : report(std::async(std::launch::async,
                            [this, &rig, spec] { return runJob(*rig.fleet, spec, &rig.journal, control); })) {
        while (control.progress().totals.changed == 0 &&
               report.wait_for(std::chrono::microseconds(200)) != std::future_status::ready) {
        }
        control.pause();
    }
    HalfDoneJob(const HalfDoneJob&) = delete;
    HalfDoneJob& operator=(const HalfDoneJob&) = delete;
    ~HalfDoneJob() { control.cancel(); }

    JobControl control;
    std::future<JobReport> report;
};

} // namespace

class JobControlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPausedJobHoldsTheLeaseAndGoesOn() {
        JobFixture rig(1);
        rig.populate(1200, 3);
        HalfDoneJob job(rig, clearing());
        const JobProgress progress = job.control.progress();
        QVERIFY(progress.paused && progress.done < progress.total && progress.perSecond > 0 && progress.timeLeft);
        QCOMPARE(rig.journal.jobs(rig.fleet->spec()).at(0).state, JobState::Running);

        Journal another(rig.folder.filePath("another.sqlite"));
        JobControl control;
        VERIFY_FAILS(runJob(*rig.fleet, migrating(Scheme::Bloom), &another, control), Busy, operatorName());
        QVERIFY(another.jobs(rig.fleet->spec()).empty());
        QVERIFY(rig.servers.server().integer({"PTTL", leaseKey}) > 0);
        VERIFY_DONE(runJob(*rig.fleet, clearing({.users = {"one"}}), &another, control));
        VERIFY_FAILS(resumeJob(*rig.fleet, 1, rig.journal, control), Busy, "running");

        job.control.resume();
        const JobReport done = job.report.get();
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, progress.total);
        QCOMPARE(rig.servers.server().integer({"EXISTS", leaseKey}), 0);
    }

    void aCancelledJobCanBeUndone() {
        JobFixture rig(1);
        rig.populate(1200, 3);
        const ListFigures contents = contentsOf(*rig.fleet);
        HalfDoneJob job(rig, clearing());
        job.control.cancel();
        const JobReport cancelled = job.report.get();
        QCOMPARE(cancelled.state, JobState::Cancelled);
        QVERIFY(cancelled.totals.skipped > 0);
        QCOMPARE(cancelled.totals.changed + cancelled.totals.skipped, std::ssize(contents));
        VERIFY_FAILS(rig.resume(cancelled), InvalidInput, "cannot be resumed");
        QCOMPARE(rig.run(undoing(cancelled)).totals.changed, cancelled.totals.changed);
        QCOMPARE(contentsOf(*rig.fleet), contents);
    }

    void anInterruptedJobIsResumed() {
        JobFixture rig(1);
        rig.populate(1200, 3);
        const ListFigures badges = badgesOf(*rig.fleet);
        HalfDoneJob job(rig, migrating(Scheme::Packed));
        job.control.interrupt();
        const JobReport stopped = job.report.get();
        QCOMPARE(stopped.state, JobState::Interrupted);
        rig.servers.server().call({"SCRIPT", "FLUSH"});
        const JobReport done = rig.resume(stopped);
        VERIFY_DONE(done);
        QCOMPARE(done.id, stopped.id);
        QCOMPARE(done.totals.changed, std::ssize(badges));
        QCOMPARE(badgesOf(*rig.fleet), badges);
    }

    void aListThatFailsIsNamedAndCanBeTriedAgain() {
        JobFixture rig(1);
        fill(rig.store(), "good", "trade", 3);
        fill(rig.store(), "bad", "trade", 3);
        rig.servers.server().call({"LPUSH", "ur:{bad}:c:trade", "x"});
        const JobReport report = rig.run(clearing());
        QCOMPARE(report.state, JobState::Incomplete);
        QVERIFY(report.totals.changed == 1 && report.totals.failed == 1 && report.totals.matched == 2);
        VERIFY_CONTAINS(report.remarks.at(0).text, "ur:{bad}:c:trade");
        rig.servers.server().call({"DEL", "ur:{bad}:c:trade"});
        const JobReport done = rig.resume(report);
        VERIFY_DONE(done);
        QVERIFY(done.totals.changed == 2 && done.totals.matched == 2 && done.remarks.empty());
    }

    void aDeadInstanceFailsOnlyItsOwnLists() {
        JobFixture rig(2);
        const Selection both{.users = {rig.servers.userOn(0), rig.servers.userOn(1)}};
        fill(rig.store(), both.users[0], "trade", 3);
        fill(rig.store(), both.users[1], "trade", 3);
        rig.servers.server(0).kill();
        const JobReport named = rig.run(clearing(both));
        QVERIFY(named.totals.changed == 1 && named.totals.failed == 1);
        QCOMPARE(named.remarks.at(0).instance, rig.servers.server(0).address());
        const JobReport all = rig.run(migrating(Scheme::Packed));
        QCOMPARE(all.state, JobState::Incomplete);
        QCOMPARE(all.totals.changed, 1);
        VERIFY_CONTAINS(all.errors.at(0), rig.servers.server(0).address());

        rig.servers.server(0).restart();
        fill(rig.store(), both.users[0], "trade", 3);
        const JobReport done = rig.resume(all);
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, 2);
    }

    void aServerKilledMidJobEndsIt() {
        JobFixture rig(1);
        rig.populate(1200, 3);
        HalfDoneJob job(rig, clearing());
        rig.servers.server().kill();
        job.control.resume();
        const JobReport report = job.report.get();
        QCOMPARE(report.state, JobState::Incomplete);
        QVERIFY(report.totals.failed > 0);
        QCOMPARE(report.totals.changed + report.totals.failed, report.totals.matched);
    }

    void theLeaseWorksOnAFullServerAndNoticesItsLoss() {
        JobFixture rig(2);
        rig.servers.server(0).makeFull();
        std::atomic<bool> lost = false;
        const Lease lease(rig.fleet->keyspace(), "mine", "me", [&](const Error&) { lost = true; });
        QCOMPARE(rig.servers.server(0).integer({"EXISTS", leaseKey}), 1);
        rig.servers.server(1).call({"SET", leaseKey, "1 theirs someone else", "EX", "60"});
        QTRY_VERIFY_WITH_TIMEOUT(lost, 20'000);
    }

    void aReadOnlyFleetPreviewsAndRefuses() {
        JobFixture rig(1);
        fill(rig.store(), "a", "trade", 3);
        rig.servers.spec.config.readOnly = true;
        rig.fleet = rig.servers.open();
        QCOMPARE(rig.preview(migrating(Scheme::Packed)).totals.changed, 1);
        VERIFY_FAILS(rig.run(migrating(Scheme::Packed)), ReadOnly, "read-only");
        QCOMPARE(rig.servers.server().keysBesideJobLog(), 1);
    }
};

UNREAD_SUITE(JobControlTest)
#include "job_control_test.moc"
