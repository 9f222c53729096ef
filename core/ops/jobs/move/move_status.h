#pragma once

#include "ops/jobs/move/move_writers.h"
#include "ops/jobs/move/server_loss.h"

namespace unread::ops {

enum class MoveAction : std::uint8_t { Deploy, Copy, Compare, Repair, Switch, Back, Finish, DropOld };

/// A move at one moment, and what can be said of each fleet.
struct MoveStatus {
    /// A compare vouches for this long after its end.
    static constexpr std::chrono::minutes evidenceLasts{15};

    MoveState state{};                 ///< With all that the writers have missed so far.
    std::vector<MoveWriter> writers{}; ///< The live ones.
    BySide<std::vector<ServerLook>> servers{};
    std::vector<Error> failures{}; ///< Shards that did not say.
    Timestamp time{};
    bool ownCodeCutOff = false; ///< The old side is a service's own code, and no server can tell it the phase.
    bool oldIsWritable = true;  ///< By a repair.

    /// Whether that belongs to the move's present phase. The evidence may still speak against it: see planStep().
    [[nodiscard]] bool offers(MoveAction action) const;
    /// Whether every list has been copied once.
    [[nodiscard]] bool isCopied() const;

    /// Why that fleet may lack what the other has: missed writes and lost data.
    [[nodiscard]] std::vector<Phrase> harmTo(Side side) const;
    /// The same, as a line for each fleet that may lack something.
    [[nodiscard]] std::vector<Phrase> doubts() const;
    /// Whether it is known to have every write that was acknowledged.
    [[nodiscard]] bool isWhole(Side side) const;
    /// Why the last compare no longer vouches for that fleet. Empty if it does.
    [[nodiscard]] std::vector<Phrase> spoilers(Side side) const;
    /// The same for both fleets, each reason once.
    [[nodiscard]] std::vector<Phrase> spoilers() const;
    /// Whether a compare has found that fleet right, and still vouches for it.
    [[nodiscard]] bool vouchesFor(Side side) const { return state.sides[side].wrong == 0 && spoilers(side).empty(); }
    /// Names the servers whose lost lists no repair can bring back. Empty if there are none.
    [[nodiscard]] std::optional<Phrase> lostForGood() const;

    /// The writers that are in another phase, follow no move, or follow it from another fleet.
    [[nodiscard]] std::vector<Phrase> writersNotFollowing() const;
    /// The positions of that fleet's primaries that may have lost data.
    [[nodiscard]] std::set<std::size_t> lossy(Side side) const;
};

/// Enters in `state` the losses of `status` for which the other fleet is no sure source.
void noteLossesForGood(MoveState& state, const MoveStatus& status);

} // namespace unread::ops
