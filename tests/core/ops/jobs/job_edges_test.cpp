#include "ops/lists/census/census.h"
#include "support/fault_proxy.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "support/test_cluster.h"
#include "unread/list_editor.h"
#include "unread/schemes/scripts.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class JobEdgesTest : public QObject {
    Q_OBJECT

    static void addCounterStore(JobFixture& rig, const std::string& url) {
        rig.servers.spec.config.counters = testSpec({url}).config.servers;
        rig.fleet = rig.servers.open(Scheme::SetCounter);
    }

    /// Saves and clears the list, with `meanwhile` in between, and gives what would undo that.
    static Restoration clearedAround(JobFixture& rig, const std::function<void()>& meanwhile) {
        ListEditor editor(rig.fleet->keyspace());
        Edit edit{{{"u", "trade"}, Scheme::SetCounter}};
        SavedState saved = editor.save({&edit, 1}).front().value();
        auto members = rig.servers.server().call({"SMEMBERS", "ur:{u}:s:trade"}).texts();
        meanwhile();
        edit.saved = &saved;
        const Edited edited = editor.apply({&edit, 1}).front().value();
        saved.image = edited.newerImage.value_or(saved.image);
        return {edit.target, edit.change, saved, edited.left,
                [members]() mutable { return std::exchange(members, {}); }};
    }

private Q_SLOTS:
    void countersAreNotMovedOntoThemselves() {
        JobFixture rig(1, Scheme::Bloom);
        fill(rig.store(), "u", "trade", 3);
        const FaultProxy alias(rig.servers.server().port());
        addCounterStore(rig, alias.url());
        VERIFY_FAILS(rig.run({.kind = JobKind::MoveCounters}), InvalidInput, "also a main server");
        QCOMPARE(rig.store().count("u", "trade"), 3);
    }

    void aCountWhoseWriteIsCutOffIsMovedAndPutBack() {
        JobFixture rig(1, Scheme::Bloom);
        fill(rig.store(), "u", "trade", 3);
        std::atomic<bool> cuts = true;
        const auto cutOneSet = [&](std::string_view name, std::string_view command) {
            const bool ours = name == "SET" && command.find("ur:{u}:c:trade") != std::string_view::npos;
            return ours && cuts.exchange(false) ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::Pass;
        };
        const TestServer counters;
        const FaultProxy toMain(rig.servers.server().port(), cutOneSet);
        const FaultProxy toCounters(counters.port(), cutOneSet);
        rig.servers.spec.config.servers.endpoints = {redis::parseUrl(toMain.url())};
        addCounterStore(rig, toCounters.url());
        const JobReport moved = rig.run({.kind = JobKind::MoveCounters});
        QCOMPARE(moved.totals.changed, 1);
        QVERIFY(!cuts.exchange(true));
        QCOMPARE(rig.store().count("u", "trade"), 3);
        QCOMPARE(rig.run(undoing(moved)).totals.changed, 1);
        QVERIFY(!cuts);
        QCOMPARE(rig.servers.server().call({"GET", "ur:{u}:c:trade"}).text(), "3");
    }

    void aLowerLimitDoesNotCostTheLatestUndo() {
        JobFixture rig(1);
        fill(rig.store(), "u", "trade", 10'000);
        const JobReport done = rig.run(clearing());
        Journal tight(rig.journalPath(), 100'000);
        JobControl control;
        runJob(*rig.fleet, {.kind = JobKind::MarkRead, .selection = {.users = {"other"}}}, &tight, control);
        QCOMPARE(runJob(*rig.fleet, undoing(done), &tight, control).totals.changed, 1);
    }

    void undoKeepsWhatABigSetGainedWhileItWasSaved() {
        JobFixture rig(1, Scheme::SetCounter);
        fill(rig.store(), "u", "trade", 600);
        rig.servers.server().call({"EXPIRE", "ur:{u}:c:trade", "3600"});
        const Restoration undo = clearedAround(rig, [&] { fill(rig.store(), "u", "trade", 5, 600); });
        QCOMPARE(ListEditor(rig.fleet->keyspace()).restore({&undo, 1}).front().value().outcome,
                 RestoreOutcome::Restored);
        QCOMPARE(rig.list("u", "trade").count, 605);
        QVERIFY(rig.list("u", "trade").ttl > std::chrono::days(6));
    }

    void undoDoesNotBringBackIdsThatAreReadWhileItStages() {
        JobFixture rig(1);
        const TestServer counters;
        addCounterStore(rig, counters.url());
        fill(rig.store(), "u", "trade", 600);
        std::vector undos{clearedAround(rig, [] {})};
        undos.push_back({{{"later", "trade"}}, {}, {.pagedSize = 501}, {}, [&] {
                             rig.store().markRead("u", "trade");
                             return std::vector<std::string>();
                         }});
        QCOMPARE(ListEditor(rig.fleet->keyspace()).restore(undos).front().value().outcome, RestoreOutcome::MovedOn);
        QCOMPARE(rig.servers.server().keysBesideJobLog(), 0);
    }

    void undoOfARepairLeavesNoIdsThatOutliveTheirCounter() {
        JobFixture rig(1);
        TestServer counters;
        addCounterStore(rig, counters.url());
        fill(rig.store(), "u", "trade", 3);
        rig.servers.server().call({"PERSIST", "ur:{u}:s:trade"});
        counters.call({"PERSIST", "ur:{u}:c:trade"});
        QCOMPARE(rig.run(undoing(rig.run({.kind = JobKind::Cleanup, .repair = true}))).totals.changed, 1);
        QCOMPARE(rig.servers.server().integer({"TTL", "ur:{u}:s:trade"}), -1);
        QCOMPARE(counters.integer({"TTL", "ur:{u}:c:trade"}), -1);
    }

    void aSlowClockShortensNoLifetime() {
        JobFixture rig(1);
        fill(rig.store(), "u", "trade", 3);
        const auto direct = rig.fleet;
        rig.fleet = rig.servers.open([] { return systemTime() - std::chrono::days(9); });
        QCOMPARE(rig.run(migrating(Scheme::Packed)).totals.changed, 1);
        QCOMPARE(direct->store().count("u", "trade"), 3);
        QVERIFY(rig.list("u", "trade").ttl > std::chrono::days(6) &&
                rig.list("u", "trade").ttl <= std::chrono::days(8));
    }

    void aListWrittenBetweenTwoTriesIsNotHalfRestored() {
        JobFixture rig(1);
        const auto direct = rig.fleet;
        fill(rig.store(), "warm", "trade", 1);
        rig.run(clearing());
        fill(rig.store(), "u", "trade", 600);
        FaultProxy proxy(rig.servers.server().port());
        rig.servers.spec.config.servers.endpoints = {redis::parseUrl(proxy.url())};
        rig.fleet = rig.servers.open();
        proxy.spoil(scripts().change.sha(), 1,
                    [&](std::string_view) { return direct->store().record("u", "trade", "x"), ""; });
        QCOMPARE(rig.run(undoing(rig.run(clearing()))).totals.skipped, 1);
        QCOMPARE(rig.store().count("u", "trade"), 601);
    }

    void aScanEndsThoughSlotsAreLeftOpenBothWays() {
        TestCluster cluster(false);
        Fleet fleet(cluster.spec());
        for (int user = 0; user < 900; ++user) {
            fleet.store().record(std::to_string(user), "trade", "1");
        }
        cluster.beginMove(1, 0, 1);
        cluster.beginMove(8000, 1, 0);
        const auto census = takeCensus(fleet);
        QVERIFY(census->complete());
        QCOMPARE(census->lists.value, 900);
        // The rescan must not start the sample's count of keys again.
        QVERIFY(std::abs(takeCensus(fleet, {.sample = 600})->lists.value - 900) < 300);
    }
};

UNREAD_SUITE(JobEdgesTest)
#include "job_edges_test.moc"
