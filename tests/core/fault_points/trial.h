#pragma once

#include "core/fault_points/audience.h"
#include "core/fault_points/scenarios.h"
#include "ops/jobs/journal.h"
#include "support/fault_proxy.h"

namespace unread::test {

enum class Fault : std::uint8_t { None, CutBefore, CutAfter, Full, Kill };
inline constexpr EnumNames<Fault, 5> faultNames{
    "fault", {"no fault", "cut before command", "cut after command", "full at write", "killed at journal point"}};

/// Where one run goes wrong.
struct FaultPoint {
    Fault fault = Fault::None;
    bool inUndo = false;
    std::int64_t number = 0; ///< Of the command, write or journal point, from 1.

    [[nodiscard]] std::string text() const;
};

/// What the job and its undo do when nothing goes wrong.
struct Baseline {
    std::string before{};
    std::string after{};
    std::array<std::int64_t, 2> commands{}; ///< Of the job, and of its undo.
    std::array<std::int64_t, 2> writes{};
};

/// Servers behind a proxy, on which scenarios are run with one fault each. For one thread.
class Trial {
public:
    Trial();

    [[nodiscard]] Baseline rehearse(const Scenario& scenario);
    /// Runs the job and its undo, recovers as an operator would, and throws if anything is then not as it should be.
    /// False if the run ended before the point came.
    bool run(const Scenario& scenario, const Baseline& baseline, const FaultPoint& point);

private:
    enum class Recovery : std::uint8_t { Resume, StartOver };
    struct Ending {
        bool success = false; ///< What the exit status says.
        std::optional<ops::JobReport> report{};
    };

    void setUp(const Scenario& scenario);
    /// Whether the job stopped short, so that it mattered how it was recovered.
    bool runOnce(const Baseline& baseline, const FaultPoint& point, Recovery recovery);
    /// Likewise.
    bool undo(const ops::JobReport& done, const Baseline& baseline, const FaultPoint& point, Recovery recovery);
    Ending perform(const ops::JobSpec& spec, const FaultPoint& point = {});
    bool performHere(const ops::JobSpec& spec);
    bool performUntilKilled(const ops::JobSpec& spec, std::int64_t point);
    ops::JobReport resume(const ops::JobReport& stopped);
    FaultProxy::Verdict judge(TestServer& server, std::string_view name);
    void setUpMove(const Config& old, Scheme target);
    void act();
    void letUsersAct();
    [[nodiscard]] std::string state();
    void verifyTidy(bool undone);

    TestServer main_;
    TestServer counters_;
    QTemporaryDir folder_{"/dev/shm/unread-XXXXXX"};
    QString log_ = folder_.filePath("log.csv");
    const Scenario* scenario_ = nullptr;
    FleetSpec spec_;
    std::optional<Store> service_; ///< Not behind the proxy.
    std::optional<Store> other_;   ///< Of a move: the fleet that users do not read.
    QString newFleet_ = folder_.filePath("new.toml");
    std::optional<Audience> audience_;
    std::optional<ops::Journal> journal_;

    std::mutex mutex_;
    FaultPoint armed_;
    std::int64_t commands_ = 0;
    std::int64_t writes_ = 0;
    std::atomic<bool> struck_ = false;

    FaultProxy mainProxy_;
    FaultProxy counterProxy_;
};

} // namespace unread::test
