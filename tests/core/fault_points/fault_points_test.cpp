#include "core/fault_points/trial.h"
#include "support/suite.h"

#include <QThread>

#include <random>

using namespace unread;
using namespace unread::test;

/// Runs a small job of each kind, and its undo, once for every point at which it can fail. By default that is a seeded
/// sample. UNREAD_FAULT_POINTS is a pattern for the names of scenarios to run in full, as `./dev faults` sets it.
class FaultPointsTest : public QObject {
    Q_OBJECT

    /// Points that one thread takes in turn. Those of a kill have no known end, and go on until one is not reached.
    struct Stretch {
        std::size_t scenario = 0;
        FaultPoint first{};
        bool open = false;
    };

    /// Most of a run is waiting, so there are more of these than cores.
    static constexpr std::size_t threads = 12;
    static constexpr std::size_t sampleSize = 250;
    static constexpr std::int64_t usualKillPoints = 16;

    std::vector<Scenario> scenarios_ = allScenarios();
    std::vector<Baseline> baselines_;
    std::vector<std::unique_ptr<Trial>> trials_;
    std::mutex mutex_;
    QStringList failures_;
    std::map<Fault, std::int64_t> reached_;

    void inTrials(std::size_t count, const std::function<void(Trial&, std::size_t)>& work) {
        std::atomic<std::size_t> next = 0;
        std::vector<std::unique_ptr<QThread>> running;
        for (const auto& trial : trials_) {
            running
                .emplace_back(QThread::create([&, own = trial.get()] {
                    for (std::size_t i = next++; i < count; i = next++) {
                        work(*own, i);
                    }
                }))
                ->start();
        }
        std::ranges::for_each(running, [](const auto& thread) { thread->wait(); });
    }

    bool holds(const std::string& name, const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            const std::lock_guard lock(mutex_);
            qWarning().noquote() << failures_.emplace_back(QString::fromStdString(name + ": " + error.what()));
            return false;
        }
    }

    void addPoints(std::vector<Stretch>& all, std::size_t scenario, bool whole) const {
        const Baseline& baseline = baselines_[scenario];
        for (const bool inUndo : {false, true}) {
            const std::int64_t commands = baseline.commands.at(inUndo ? 1 : 0);
            for (const auto& [fault, count] : {std::pair(Fault::Kill, whole ? 1 : usualKillPoints),
                                               {Fault::CutBefore, commands},
                                               {Fault::CutAfter, commands},
                                               {Fault::Full, baseline.writes.at(inUndo ? 1 : 0)}}) {
                for (std::int64_t number = 1; number <= count && commands > 0; ++number) {
                    all.push_back({scenario, {fault, inUndo, number}, whole && fault == Fault::Kill});
                }
            }
        }
    }

    [[nodiscard]] std::vector<Stretch> chosenPoints() const {
        const QString pattern = qEnvironmentVariable("UNREAD_FAULT_POINTS");
        std::vector<Stretch> chosen;
        std::vector<Stretch> all;
        for (std::size_t i = 0; i < scenarios_.size(); ++i) {
            if (pattern.isEmpty()) {
                addPoints(all, i, false);
            } else if (QString::fromStdString(scenarios_[i].name).contains(QRegularExpression(pattern))) {
                addPoints(chosen, i, true);
            }
            // A kill leaves the most in doubt, and a packed list has the coarsest lifetime to tell by.
            if (pattern.isEmpty() && scenarios_[i].name == "set: migrate to packed") {
                chosen.push_back({i, {Fault::Kill, false, 1}, true});
            }
        }
        std::ranges::sample(all, std::back_inserter(chosen), sampleSize,
                            std::mt19937(std::uint32_t(scenarios_.size())));
        std::ranges::stable_partition(chosen, &Stretch::open);
        return chosen;
    }

private Q_SLOTS:
    void initTestCase() {
        while (trials_.size() < threads) {
            trials_.push_back(std::make_unique<Trial>());
        }
        baselines_.resize(scenarios_.size());
        inTrials(scenarios_.size(), [&](Trial& trial, std::size_t i) {
            holds(scenarios_[i].name, [&] { baselines_[i] = trial.rehearse(scenarios_[i]); });
        });
        QCOMPARE(failures_.size(), 0);
    }

    void everyPointLeavesBadgesRightAndNothingBehind() {
        const std::vector<Stretch> stretches = chosenPoints();
        inTrials(stretches.size(), [&](Trial& trial, std::size_t i) {
            const Stretch& stretch = stretches[i];
            const Scenario& scenario = scenarios_[stretch.scenario];
            FaultPoint point = stretch.first;
            for (bool reached = true; reached; ++point.number) {
                const bool held = holds(scenario.name + ", " + point.text(),
                                        [&] { reached = trial.run(scenario, baselines_[stretch.scenario], point); });
                const std::lock_guard lock(mutex_);
                reached_[point.fault] += reached ? 1 : 0;
                reached = reached && stretch.open && (held || point.number < 4 * usualKillPoints);
            }
        });
        for (const Fault fault : {Fault::CutBefore, Fault::CutAfter, Fault::Full, Fault::Kill}) {
            qInfo().noquote() << QString::fromStdString(std::string(faultNames(fault))) + ":" << reached_[fault]
                              << "points";
            QCOMPARE_GT(reached_[fault], 0);
        }
        QCOMPARE(failures_.size(), 0);
    }
};

UNREAD_SUITE(FaultPointsTest)
#include "fault_points_test.moc"
