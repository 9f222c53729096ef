#pragma once

#include "ops/jobs/move/move_record.h"

namespace unread::ops {

/// One writer, from all that it has announced to either fleet.
struct MoveWriter {
    enum class Presence : std::uint8_t { Live, Withdrawn, Silent };

    Announcement announcement{};
    Presence presence = Presence::Live;
    bool follows = false;    ///< It is in the move's phase.
    bool reachesNew = false; ///< Its latest announcement has reached the new fleet.
    Side writes = Side::Old; ///< For one that follows no move: the fleet that it writes.

    [[nodiscard]] bool ignoresMove() const { return announcement.following.phase.empty(); }
    /// The same for each of its announcements.
    [[nodiscard]] std::string key() const;
};

/// The live writers, and those that have stopped and left a trace.
[[nodiscard]] std::vector<MoveWriter> writersOfMove(const FleetPair& pair, const MoveRecord::Copies& copies);

/// Adds to the state what the writers have missed since it was last told, or may have.
void countFaults(MoveState& state, std::span<const MoveWriter> writers);

/// Removes the traces of stopped writers, once the state has counted them. `keepLater` says whether the servers are to
/// keep such traces from now on. A trace that cannot be removed is only counted again.
void forgetStoppedWriters(const FleetPair& pair, const MoveRecord::Copies& copies, bool keepLater);

} // namespace unread::ops
