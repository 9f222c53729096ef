#pragma once

#include "ops/jobs/journal.h"
#include "ops/jobs/move/compare.h"
#include "ops/jobs/move/move_status.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

enum class MoveStep : std::uint8_t { Switch, Back, Finish };

struct StepReport {
    MoveStatus status{}; ///< Afterwards, if it was applied.
    MovePhase leadsTo = MovePhase::Idle;
    Phrase effect{};
    std::vector<Phrase> objections{}; ///< They refuse the step, unless it is forced.
    std::vector<Phrase> warnings{};
    bool comparesFirst = false; ///< It has no unspoiled evidence about the fleet that it comes to rely on.
    bool applied = false;

    enum class Obstacle : std::uint8_t { Server, WrongLists, Writer };
    /// For a step with objections: what to see to first.
    [[nodiscard]] Obstacle obstacle() const {
        return !status.failures.empty()                          ? Obstacle::Server
               : status.state.sides[sideRead(leadsTo)].wrong > 0 ? Obstacle::WrongLists
                                                                 : Obstacle::Writer;
    }
};

/// What a step would do now. Asks no server. Throws Busy if the move is in no phase that the step starts from.
[[nodiscard]] StepReport planStep(MoveStep step, MoveStatus status);

/// What an operator should do now. Empty if the move is over, or waits for a server.
[[nodiscard]] std::optional<MoveAction> nextAction(const MoveStatus& status);

/// The steps of a move from one fleet to another. Every call blocks. A step that is refused throws Busy.
class Move {
public:
    /// Runs the job that repairs those lists.
    using Repairer = std::function<JobReport(std::shared_ptr<RepairOrder> order)>;

    /// Asks both fleets, and throws Unsupported if no move between them can work.
    Move(Fleet& from, Fleet& to) : pair_(from, to) {}
    Move(const Move&) = delete;
    Move& operator=(const Move&) = delete;
    ~Move() = default;

    /// Also puts the phase back where it was lost. Throws Mismatch if the new fleet is in a move from another fleet.
    [[nodiscard]] MoveStatus status() const;
    /// Of each fleet's primaries.
    [[nodiscard]] BySide<std::vector<MemoryChange>> memory() const;
    /// Looks at every list on both sides, and again at those that differ. Throws Cancelled if it is stopped.
    Comparison compare(const CompareOptions& options, JobControl& control, const Repairer& repairer = {}) const;
    [[nodiscard]] StepReport preview(MoveStep step) const { return planStep(step, status()); }
    /// Compares if it must, publishes the step's phase, and waits until the writers have followed.
    StepReport take(MoveStep step, bool force, JobControl& control) const;

    // The side of the move's jobs.

    [[nodiscard]] const FleetPair& pair() const { return pair_; }
    [[nodiscard]] const MoveRecord& record() const { return record_; }
    /// The job of this journal with which the copy goes on, if there is one.
    [[nodiscard]] std::optional<JobId> unfinishedCopy(Journal& journal) const;
    /// Why the servers, the writers or the new fleet's contents speak against writing it with these settings.
    [[nodiscard]] std::vector<Mismatch> objectionsToCopy() const;
    /// Waits until each writer has said what it has missed so far, or has fallen silent, and puts that on record.
    /// Throws if one that follows the move has not caught up in time.
    MoveStatus hearWriters(const std::stop_token& stop, Millis patience = usualPatience) const;

    /// Long enough for the announcement of a writer that was killed to end.
    static constexpr std::chrono::seconds usualPatience{40};

private:
    [[nodiscard]] MoveStatus statusOf(const MoveRecord::Copies& copies, std::vector<MoveWriter> writers) const;
    void requireRepairable(const CompareOptions& options, const MoveState& state) const;
    void noteCompare(const MoveStatus& before, const Comparison& comparison) const;
    /// Gives the report with what is left against the step, once the writers have been heard and any compare is done.
    [[nodiscard]] StepReport examine(MoveStep step, JobControl& control) const;
    void enter(StepReport& report, MoveStep step, bool force) const;

    FleetPair pair_;
    MoveRecord record_{pair_};
};

} // namespace unread::ops
