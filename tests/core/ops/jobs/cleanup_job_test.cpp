#include "support/job_fixture.h"
#include "support/suite.h"
#include "unread/scheme_choices.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class CleanupJobTest : public QObject {
    Q_OBJECT

    static JobSpec cleaning(std::optional<double> below, bool repair = false) {
        return {.kind = JobKind::Cleanup, .below = below, .repair = repair};
    }

    /// A server allocates for each script and command at its first use, which must not count as excess.
    static void warmUp(JobFixture& rig) {
        fill(rig.store(), "first", "trade", 600);
        QCOMPARE(rig.run(clearing()).totals.changed, 1);
    }

private Q_SLOTS:
    void rescuesAServerThatRefusesWrites() {
        JobFixture rig(1);
        warmUp(rig);
        rig.populate(1200, 3000);
        const ListFigures badges = badgesOf(*rig.fleet);
        rig.servers.server().makeFull(0.9);
        VERIFY_FAILS(rig.store().record("new", "trade", "1"), OutOfMemory, "maxmemory");

        const JobReport preview = rig.preview(cleaning({}));
        const JobReport done = rig.run(cleaning({}));
        VERIFY_DONE(done);
        QVERIFY(done.warnings.empty());
        const MemoryChange& memory = done.memory.at(0);
        const double share =
            static_cast<double>(memory.after.value_or(0)) / static_cast<double>(memory.limit.value_or(1));
        QVERIFY2(share < 0.8 && share > 0.7, qPrintable(QString::number(share)));
        QCOMPARE_LE(std::abs(preview.totals.bytesFreed - done.totals.bytesFreed), done.totals.bytesFreed * 15 / 100);
        QCOMPARE(done.totals.matched, done.totals.changed + done.totals.skipped);
        QCOMPARE(badgesOf(*rig.fleet), badges);
        QVERIFY(rig.store().record("new", "trade", "1").isNew);

        const JobReport again = rig.run(cleaning(0.9));
        QCOMPARE(again.totals.matched, 0);
        VERIFY_CONTAINS(again.notes.at(0), "No instance is over 90%");
    }

    void takesTheBiggestAndIdlestFirst() {
        JobFixture rig(1);
        warmUp(rig);
        fill(rig.store(), "bigger", "trade", 60'000);
        fill(rig.store(), "idle", "trade", 30'000);
        fill(rig.store(), "small", "trade", 600);
        rig.servers.server().call({"EXPIRE", "ur:{idle}:s:trade", "86400"});
        rig.servers.server().makeFull(1);
        QCOMPARE(rig.run(cleaning(0.97)).totals.changed, 1);
        QVERIFY(!rig.list("idle", "trade").holdsIds);
        QVERIFY(rig.list("idle", "trade").ttl <= std::chrono::days(1));
        QCOMPARE(rig.run(cleaning(0.6)).totals.changed, 1);
        QVERIFY(!rig.list("bigger", "trade").holdsIds && rig.list("small", "trade").holdsIds);
    }

    void aPreviewSaysWhenFiltersWouldGoOnAsSets() {
        JobFixture rig(1);
        fill(rig.store(), "set", "trade", 50);
        QVERIFY(rig.preview(clearing()).notes.empty());
        fill(rig.servers.open(Scheme::Bloom)->store(), "filter", "trade", 50);
        VERIFY_CONTAINS(rig.preview(clearing()).notes.at(0), "goes on as set-counter");
        const JobSpec ofOneUser{.kind = JobKind::Cleanup, .selection = {.users = {"filter"}}};
        VERIFY_CONTAINS(rig.preview(ofOneUser).notes.at(0), "goes on as set-counter");
        SchemeChoices(rig.fleet->keyspace()).setDefaultScheme(Scheme::Bloom);
        QVERIFY(rig.preview(clearing()).notes.empty());
    }

    void saysSoWhenItCannotReachTheMark() {
        JobFixture rig;
        fill(rig.store(), rig.servers.userOn(0), "trade", 600);
        fill(rig.store(), rig.servers.userOn(1), "trade", 600);
        rig.servers.server(0).call({"SET", "other", std::string(2'000'000, 'x')});
        rig.servers.server(0).makeFull(1);
        for (const JobReport& report : {rig.preview(cleaning(0.5)), rig.run(cleaning(0.5))}) {
            QCOMPARE(report.totals.changed, 1);
            VERIFY_CONTAINS(report.warnings.at(0), rig.servers.server(1).address() + " has no maxmemory");
            VERIFY_CONTAINS(report.warnings.at(1), rig.servers.server(0).address() + " cannot be brought under 50%");
        }
        QCOMPARE(rig.servers.server(0).integer({"STRLEN", "other"}), 2'000'000);
        VERIFY_FAILS(rig.preview(cleaning(80)), InvalidInput, "share of maxmemory");
    }

    void repairsLifetimesAndStuckFilters() {
        JobFixture rig(1);
        TestServer& server = rig.servers.server();
        fill(rig.store(), "forever", "trade", 3);
        fill(rig.store(), "sound", "trade", 3);
        fill(rig.servers.open(Scheme::Bloom)->store(), "stuck", "trade", 3);
        server.call({"PERSIST", "ur:{forever}:s:trade"});
        server.call({"DEL", "ur:{stuck}:c:trade"});
        const JobReport done = rig.run(cleaning({}, true));
        QCOMPARE(done.totals.changed, 2);
        QVERIFY(rig.list("forever", "trade").ttl && rig.list("forever", "trade").setSize == 3);
        QVERIFY(!rig.list("stuck", "trade").exists);
        QCOMPARE(rig.run(undoing(done)).totals.changed, 2);
        QVERIFY(rig.list("forever", "trade").lacksLifetime && rig.list("stuck", "trade").orphanedFilter());
    }

    void oneListCanBeBothShrunkAndRepaired() {
        JobFixture rig(1);
        warmUp(rig);
        TestServer& server = rig.servers.server();
        fill(rig.store(), "big", "trade", 20'000);
        fill(rig.store(), "small", "trade", 600);
        server.call({"PERSIST", "ur:{big}:s:trade"});
        server.call({"PERSIST", "ur:{small}:s:trade"});
        server.makeFull(1);
        const JobReport done = rig.run(cleaning(0.9, true));
        QCOMPARE(done.totals.changed, 2);
        QVERIFY(rig.list("big", "trade").ttl && !rig.list("big", "trade").holdsIds);
        QVERIFY(rig.list("small", "trade").ttl && rig.list("small", "trade").holdsIds);
        server.call({"CONFIG", "SET", "maxmemory", "0"});
        QCOMPARE(rig.run(undoing(done)).totals.changed, 2);
        QCOMPARE(rig.list("big", "trade").setSize, 20'000);
    }

    void withOnlyASelectionItCleansAllOfIt() {
        JobFixture rig(1);
        fill(rig.store(), "a", "trade", 300);
        fill(rig.store(), "b", "trade", 30);
        QCOMPARE(rig.run({.kind = JobKind::Cleanup, .selection = {.minSize = 100}}).totals.changed, 1);
        QVERIFY(!rig.list("a", "trade").holdsIds && rig.list("b", "trade").holdsIds);
    }
};

UNREAD_SUITE(CleanupJobTest)
#include "cleanup_job_test.moc"
