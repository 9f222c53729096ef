#include "conductor.h"
#include "support/suite.h"
#include "timed_stage.h"

using namespace unread;
using namespace unread::test;

/// Writers in every language against an exact model, through jobs, undos, moves, kills, failovers and full servers.
/// It takes about a minute, or with UNREAD_LONG_RUN goes on to that many checked operations. UNREAD_SEED is its seed.
class LongRunTest : public QObject {
    Q_OBJECT

    /// Whether so many false repeats could be chance, at that rate: five standard deviations above what is expected.
    static bool fitsRate(std::int64_t seen, std::int64_t newIds, double rate) {
        const double expected = static_cast<double>(newIds) * rate;
        return static_cast<double>(seen) <= expected + 5 * std::sqrt(expected) + 2;
    }

private Q_SLOTS:
    void everyAnswerFitsTheModel() {
        const std::int64_t operations = qEnvironmentVariable("UNREAD_LONG_RUN").toLongLong();
        const auto end = SteadyClock::now() + std::chrono::seconds(operations > 0 ? 0 : 40);
        qputenv("UNREAD_JOURNAL_LIMIT_MB", "200");
        Tally tally;
        // The short run shares its machine with other suites, and is for getting through a whole stage.
        Conductor conductor(qEnvironmentVariable("UNREAD_SEED", "1").toUInt(), Millis(operations > 0 ? 0 : 100), tally);
        while (tally[Counted::Moves] == 0 || tally[Counted::Checked] < operations || SteadyClock::now() < end) {
            conductor.runStage();
            qInfo("so far: %s", tally.text().c_str());
        }
        conductor.finish();
        qInfo("in all: %s", tally.text().c_str());

        QVERIFY(tally[Counted::Jobs] > 0 && tally[Counted::Kills] > 0 && tally[Counted::Moves] > 0);
        QVERIFY(fitsRate(tally[Counted::FalseInFilter], tally[Counted::NewIds], 1e-4));
        QVERIFY(fitsRate(tally[Counted::FalseInPacked], tally[Counted::NewIds], 6e-6));
        QVERIFY(fitsRate(tally[Counted::FalseOnOneSide], tally[Counted::NewIds], 6e-6));
    }

    /// A tenth as many deliveries as the other stage has operations.
    void timedListsAreExactAfterEveryFault() {
        const std::int64_t deliveries = qEnvironmentVariable("UNREAD_LONG_RUN").toLongLong() / 10;
        Tally tally;
        for (unsigned seed = qEnvironmentVariable("UNREAD_SEED", "1").toUInt(); tally[Counted::Delivered] <= deliveries;
             ++seed) {
            TimedStage(seed, Millis(deliveries > 0 ? 0 : 100), tally).run();
        }
        qInfo("in all: %s", tally.text().c_str());
        // The failovers did lose writes, and the comparison can see that.
        QVERIFY(tally[Counted::WrongBeforeReplay] > 0 && tally[Counted::Replayed] > 0);
    }

    void theModelRefusesWhatNoFaultExplains() {
        Tally tally;
        ListModel list(0, tally);
        QVERIFY(!list.recorded(1, false, 0) && list.recorded(1, true, 1));
        QVERIFY(!list.recorded(1, true, 2) && !list.recorded(2, true, 1) && !list.counted(0));
        QVERIFY(!list.retracted(1, false, 1) && !list.retracted(2, true, 0));

        list.allowOtherSide(true);
        QVERIFY(!list.counted(0) && !list.counted(2));
        list.allowOtherSide(false);

        list.perhapsRecorded(2);
        QVERIFY(!list.counted(3) && list.counted(2) && !list.counted(1));

        list.allowLoss(true);
        QVERIFY(list.recorded(3, true, 3) && list.recorded(4, true, 4));
        list.allowLoss(false);
        QVERIFY(!list.counted(1) && list.counted(3) && !list.recorded(3, true, 4) && !list.recorded(4, false, 3));
        QCOMPARE(tally[Counted::NotReplicated], 1);

        list.allowForgetting(true);
        QVERIFY(!list.counted(0) && list.recorded(1, true, 4));
        list.markedRead();
        QVERIFY(!list.recorded(1, false, 0));
    }
};

UNREAD_SUITE(LongRunTest)
#include "long_run_test.moc"
