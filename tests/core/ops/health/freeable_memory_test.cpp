#include "ops/operations/operations.h"
#include "support/job_fixture.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class FreeableMemoryTest : public QObject {
    Q_OBJECT

    static Concern pressureOn(JobFixture& rig) {
        rig.servers.server().makeFull(1.02);
        const auto findings = diagnose(*rig.fleet, takeCensus(*rig.fleet, {.fullSpeed = true})).findings;
        const auto found = std::ranges::find(findings, "memory-pressure", &DoctorFinding::check);
        return found != findings.end() ? found->concern : Concern();
    }

private Q_SLOTS:
    void timedListsAreCleanedUpAndNotMigrated() {
        JobFixture rig(1, Scheme::Timed);
        for (int user = 0; user < 200; ++user) {
            fill(rig.store(), "u" + std::to_string(user), "trade", 100);
        }
        const JobSpec fix = pressureOn(rig).fix.value_or(JobSpec());
        QCOMPARE(fix.kind, JobKind::Cleanup);
        QCOMPARE_GT(rig.run(fix).totals.bytesFreed, 100'000);
    }

    void bigSetsAreMigratedToTimed() {
        JobFixture rig(1);
        fill(rig.store(), "hoarder", "trade", 5000);
        const JobSpec fix = pressureOn(rig).fix.value_or(JobSpec());
        QVERIFY(fix.kind == JobKind::Migrate && fix.target == Scheme::Timed);
        QCOMPARE_GT(rig.run(fix).totals.bytesFreed, 100'000);
    }

    void bareCountersAreMigratedSinceACleanupFreesNothing() {
        JobFixture rig(1, Scheme::Bloom);
        for (int user = 0; user < 200; ++user) {
            for (const char* type : {"trade", "item", "refund"}) {
                fill(rig.store(), "u" + std::to_string(user), type, 2);
            }
        }
        VERIFY_DONE(rig.run(clearing()));
        const Concern concern = pressureOn(rig);
        QCOMPARE(rig.preview({.kind = JobKind::Cleanup, .below = 0.5}).totals.bytesFreed, 0);
        const JobSpec fix = concern.fix.value_or(JobSpec());
        QCOMPARE(fix.kind, JobKind::Migrate);
        QCOMPARE(fix.target, Scheme::Timed);
        QCOMPARE_GT(rig.preview(fix).totals.bytesFreed, 10'000);
    }

    void noCleanupIsOfferedOnAServerThatHasRoomAgain() {
        JobFixture rig(1, Scheme::Timed);
        TestServer& server = rig.servers.server();
        fill(rig.store(), "evicted", "trade", 1);
        server.call({"CONFIG", "SET", "maxmemory-policy", "volatile-random"});
        server.call({"CONFIG", "SET", "maxmemory", "1"});
        QTRY_COMPARE(keysMatching(server, "ur:{*"), 0);
        server.call({"CONFIG", "SET", "maxmemory", std::to_string(server.usedMemory() * 16)});
        for (int user = 0; user < 100; ++user) {
            fill(rig.store(), "u" + std::to_string(user), "trade", 50);
        }
        const auto findings = diagnose(*rig.fleet, takeCensus(*rig.fleet, {.fullSpeed = true})).findings;
        const auto found = std::ranges::find(findings, "evicting", &DoctorFinding::check);
        QVERIFY(found != findings.end());
        QVERIFY(!found->concern.fix || found->concern.fix->kind != JobKind::Cleanup);
    }

    void noJobIsOfferedWhereOtherKeysFillIt() {
        JobFixture rig(1);
        rig.servers.server().call({"SET", "cache", std::string(2'000'000, 'x')});
        fill(rig.store(), "ann", "trade", 2);
        const Concern concern = pressureOn(rig);
        QVERIFY(!concern.fix);
        VERIFY_CONTAINS(concern.remedy, "No cleanup or migration would free memory here");
        VERIFY_CONTAINS(concern.evidence.back(), "1 key that is no unread list takes");
    }
};

UNREAD_SUITE(FreeableMemoryTest)
#include "freeable_memory_test.moc"
