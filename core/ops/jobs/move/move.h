#pragma once

#include "ops/jobs/job_control.h"
#include "ops/jobs/journal.h"
#include "ops/jobs/move/fleet_pair.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

struct MoveWriter {
    Announcement announcement{};
    bool follows = false; ///< It is in the move's phase.
};

struct MoveStatus {
    MoveState state{};
    std::vector<MoveWriter> writers{};
    std::vector<Error> failures{}; ///< Shards that did not say.

    /// By token, what the writers that follow have missed on the side that they do not read.
    [[nodiscard]] std::map<std::string, std::int64_t> missedWrites() const;
    /// How many of those came after `state.missedBefore`.
    [[nodiscard]] std::int64_t newlyMissed() const;
    /// How many writers of `state.missedBefore` are no longer there to tell.
    [[nodiscard]] std::int64_t writersGone() const;
};

enum class MoveStep : std::uint8_t { Switch, Back, Finish };

struct StepReport {
    MoveStatus status{}; ///< Afterwards, if it was applied.
    MovePhase leadsTo = MovePhase::Idle;
    Phrase effect{};
    std::vector<Phrase> objections{}; ///< They refuse the step, unless it is forced.
    std::vector<Phrase> warnings{};
    bool applied = false;
};

struct Comparison {
    static constexpr std::size_t mostExamples = 100;

    std::int64_t compared = 0;
    std::int64_t repaired = 0;
    std::int64_t different = 0; ///< Those that are left, with those that could not be read.
    std::vector<ListRemark> examples{};
    std::vector<Error> failures{}; ///< Instances whose lists may have been missed.

    [[nodiscard]] bool clean() const { return different == 0 && failures.empty(); }
};

struct CompareOptions {
    bool repair = false;
    bool fullSpeed = false;
};

/// The steps of a move from one fleet to another. Every call blocks. A step that is refused throws Busy.
class Move {
public:
    /// Asks both fleets, and throws Unsupported if no move between them can work.
    Move(Fleet& from, Fleet& to) : pair_(from, to) {}

    /// Throws Mismatch if the new fleet is in a move from another fleet.
    [[nodiscard]] MoveStatus status() const;
    /// Of the old fleet's primaries, and of the new one's.
    [[nodiscard]] std::array<std::vector<MemoryChange>, 2> memory() const;
    /// Looks at every list on both sides, and again at those that differ. Throws Cancelled if it is stopped.
    Comparison compare(const CompareOptions& options, JobControl& control) const;
    /// Throws if the move is in no phase that the step starts from.
    [[nodiscard]] StepReport preview(MoveStep step) const;
    /// Publishes the step's phase, and waits until the writers have followed.
    StepReport take(MoveStep step, bool force, const std::stop_token& stop = {}) const;

    // The side of the move's jobs.

    [[nodiscard]] const FleetPair& pair() const { return pair_; }
    /// The job of this journal with which the copy goes on, if there is one.
    [[nodiscard]] std::optional<JobId> unfinishedCopy(Journal& journal) const;
    /// Why the writers or the new fleet's contents speak against a copy.
    [[nodiscard]] std::vector<Mismatch> objectionsToCopy() const;
    /// Publishes the state as `change` leaves it. That may be called again, if somebody else publishes meanwhile.
    void update(const std::function<void(MoveState&)>& change, Shards shards = Shards::All) const;
    /// Throws if a writer that follows the move is not in its phase in time.
    MoveStatus awaitWriters(Millis patience, const std::stop_token& stop) const;

    /// Long enough for the announcement of a writer that was killed to end.
    static constexpr std::chrono::seconds usualPatience{40};

private:
    [[nodiscard]] std::vector<std::string> namesOfOld() const;
    [[nodiscard]] bool isFromOld(const MoveState& state) const;

    FleetPair pair_;
};

/// What the known writers leave to be desired, whatever the step.
[[nodiscard]] std::vector<Phrase> writersNotFollowing(const MoveStatus& status);

} // namespace unread::ops
