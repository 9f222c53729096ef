#include "move_trial.h"
#include "redis/parallel.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::test;

/// Each fault, on each side, in each gap between the steps of each kind of move. It runs one scenario for each fault,
/// or those whose names match UNREAD_MOVE_FAULTS. UNREAD_SEED is its seed.
class MoveFaultsTest : public QObject {
    Q_OBJECT

    template <class Enum, std::size_t Count>
    static std::vector<Enum> every(const EnumNames<Enum, Count>& names) {
        std::vector<Enum> all;
        std::ranges::transform(names.words, std::back_inserter(all), [&](auto word) { return names.parse(word); });
        return all;
    }

    static std::vector<MoveScenario> chosenScenarios() {
        std::mt19937 random(qEnvironmentVariable("UNREAD_SEED", "1").toUInt());
        std::vector<MoveScenario> all;
        for (const MoveKind kind : every(moveKindNames)) {
            for (const MoveFault fault : every(moveFaultNames)) {
                for (const Side side : bothSides) {
                    for (const MoveGap gap : every(moveGapNames)) {
                        all.push_back({kind, fault, side, gap, static_cast<unsigned>(random())});
                    }
                }
            }
        }
        std::ranges::shuffle(all, random);
        const QRegularExpression pattern(qEnvironmentVariable("UNREAD_MOVE_FAULTS"));
        std::set<MoveFault> sampled;
        std::erase_if(all, [&](const MoveScenario& one) {
            return pattern.pattern().isEmpty() ? !sampled.insert(one.fault).second
                                               : !pattern.match(QString::fromStdString(one.name())).hasMatch();
        });
        return all;
    }

private Q_SLOTS:
    void everyBadgeIsRightOrTheStepIsRefusedWithARemedy() {
        const std::vector<MoveScenario> scenarios = chosenScenarios();
        QVERIFY(!scenarios.empty());
        std::atomic<std::size_t> next = 0;
        std::atomic<int> failures = 0;
        std::atomic<int> refused = 0;
        std::atomic<int> withLosses = 0;
        // A trial mostly waits for writers.
        inParallel(qEnvironmentVariableIsSet("UNREAD_MOVE_FAULTS") ? 8 : 4, [&](std::size_t /*thread*/) {
            for (std::size_t i = next++; i < scenarios.size(); i = next++) {
                try {
                    const MoveTrial::Result result = MoveTrial(scenarios[i]).run();
                    refused += result.refusals > 0 ? 1 : 0;
                    withLosses += result.listsLost > 0 ? 1 : 0;
                    qInfo("%s: %d refusals, %zu lists lost on both sides", scenarios[i].name().c_str(), result.refusals,
                          result.listsLost);
                } catch (const std::exception& error) {
                    ++failures;
                    qWarning("%s", error.what());
                }
            }
        });
        qInfo("%zu scenarios: %d failed, %d had a step refused, %d lost lists on both sides", scenarios.size(),
              failures.load(), refused.load(), withLosses.load());
        QCOMPARE(failures.load(), 0);
    }
};

UNREAD_SUITE(MoveFaultsTest)
#include "move_faults_test.moc"
