#include "ops/lists/census/census.h"
#include "support/exercise.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// What jobs do to a timed list's marker, retractions and times.
class TimedJobsTest : public QObject {
    Q_OBJECT

    const Timestamp start_ = systemTime() - 1h;

    /// User "u" has read up to 10 s and retracted one id, and has two unread. User "v" has only a marker for all types.
    void prepare(Store& store) const {
        store.markRead("u", "trade", start_ + 10s);
        store.retract("u", "trade", "deleted", start_ + 40s);
        store.record("u", "trade", "a", start_ + 20s);
        store.record("u", "trade", "b", start_ + 30s);
        store.markRead("v", start_ + 10s);
    }

    void verifyLateMessagesAreStale(Store& store) const {
        QVERIFY(store.record("u", "trade", "read", start_ + 10s).stale);
        QVERIFY(store.record("u", "trade", "deleted", start_ + 35s).stale);
        QVERIFY(store.record("v", "item", "read", start_ + 10s).stale);
        QCOMPARE(store.count("u", "trade"), 2);
    }

private Q_SLOTS:
    void clearAndCleanupKeepMarkersAndCanBeUndone() {
        JobFixture rig(1, Scheme::Timed);
        prepare(rig.store());
        const auto before = rig.servers.server().call({"HGET", "ur:{u}", "trade"}).text();
        for (const ops::JobSpec& spec :
             {clearing(), {.kind = ops::JobKind::Cleanup, .selection = {.types = {"trade"}}}}) {
            VERIFY_CONTAINS(rig.preview(spec).warnings.at(0), "depend on the order of events");
            const ops::JobReport done = rig.run(spec);
            VERIFY_DONE(done);
            QCOMPARE(done.totals.changed, 1);
            QVERIFY(!rig.store().contains("u", "trade", "a"));
            verifyLateMessagesAreStale(rig.store());
            QCOMPARE(rig.run(undoing(done)).totals.changed, 1);
            QCOMPARE(rig.servers.server().call({"HGET", "ur:{u}", "trade"}).text(), before);
        }
    }

    void anUndoBringsBackNothingThatWasReadSince() {
        JobFixture rig(1, Scheme::Timed);
        prepare(rig.store());
        const ops::JobReport done = rig.run(clearing());
        QCOMPARE(rig.store().markRead("u", start_ + 30s), 2);
        VERIFY_DONE(rig.run(undoing(done)));
        QCOMPARE(rig.store().count("u", "trade"), 0);
        QVERIFY(rig.store().record("u", "trade", "b", start_ + 30s).stale);
    }

    void whatAMigrationBringsIsClearedByAnyRead() {
        for (const Scheme scheme : {Scheme::Set, Scheme::SetCounter, Scheme::Bloom, Scheme::Packed}) {
            JobFixture rig(1, scheme);
            fill(rig.store(), "u", "trade", 30);
            VERIFY_DONE(rig.run(migrating(Scheme::Timed, {}, true)));
            QCOMPARE(rig.list("u", "trade").scheme, Scheme::Timed);
            QCOMPARE(rig.store().contains("u", "trade", idOf(7)), traitsOf(scheme).listsIds);
            QCOMPARE(rig.store().record("u", "trade", "later", start_ + 20s).count, 31);
            QCOMPARE(rig.store().markRead("u", "trade", start_ + 10s), 30);
        }
    }

    void leavingTimedIsWarnedOfAndCanBeUndone() {
        for (const Scheme target : {Scheme::SetCounter, Scheme::Packed}) {
            JobFixture rig(1, Scheme::Timed);
            prepare(rig.store());
            VERIFY_CONTAINS(rig.preview(migrating(target, {}, true)).warnings.at(0), "lose their read markers");
            const ops::JobReport done = rig.run(migrating(target, {}, true));
            VERIFY_DONE(done);
            QCOMPARE(rig.store().count("u", "trade"), 2);
            // The first release can read it again.
            QCOMPARE(rig.servers.server().call({"TYPE", "ur:{u}"}).text(),
                     target == Scheme::Packed ? "string" : "none");
            QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:{v}"}), 0);
            VERIFY_DONE(rig.run(undoing(done)));
            verifyLateMessagesAreStale(rig.store());
            QCOMPARE(rig.store().markRead("u", "trade", start_ + 20s), 1);
        }
    }

    void aListThatWaitsLeavesTimedOnceItIsRead() {
        JobFixture rig(1, Scheme::Timed);
        prepare(rig.store());
        QCOMPARE(rig.run(migrating(Scheme::Set)).totals.waiting, 1);
        QCOMPARE(rig.store().record("u", "trade", "c", start_ + 50s).count, 3);
        QCOMPARE(rig.store().markRead("u", "trade"), 3);
        QCOMPARE(rig.store().record("u", "trade", "d", start_ + 60s).count, 1);
        QCOMPARE(rig.list("u", "trade").scheme, Scheme::Set);
    }

    void aCensusAgreesWithTheScripts() {
        JobFixture rig(2, Scheme::Timed);
        rig.populate(150, 150);
        const auto census = ops::takeCensus(*rig.fleet);
        QCOMPARE_GT(census->table.size(), 400U);
        for (ops::ListTable::Index i = 0; i < census->table.size(); ++i) {
            const ops::ListRow row = census->table[i];
            QCOMPARE(row.scheme, Scheme::Timed);
            QCOMPARE(row.count, rig.store().count(row.user, row.type));
        }
    }
};

UNREAD_SUITE(TimedJobsTest)
#include "timed_jobs_test.moc"
