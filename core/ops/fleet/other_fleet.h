#pragma once

#include "ops/fleet/fleet.h"

#include <QString>

// How one fleet of a move finds the other. The servers say that a move is open, but not where the other fleet is.
namespace unread::ops {

struct MoveSeen {
    FleetRecord record{};  ///< Of the new fleet.
    Side ours = Side::Old; ///< Which of the two this fleet is.
};

/// The move for which writers are now writing both this fleet and another, if there is one.
[[nodiscard]] std::optional<MoveSeen> openMoveOf(const Config& config, const FleetFacts& facts);

/// The identities of the fleets to which this machine has opened a move from that one.
[[nodiscard]] std::vector<std::string> rememberedDestinations(const Fleet& old);

/// Reads the new fleet's file. If it has a server of the old fleet, it takes from that a password that it lacks.
[[nodiscard]] FleetSpec readDestination(const Fleet& old, const QString& path);

/// Lets other programs on this machine find either fleet from the other. `file` is the new fleet's.
void rememberFleets(const Fleet& old, const Fleet& fresh, const QString& file);

/// Throws if this machine has not been told where it is, or has no password for it.
[[nodiscard]] std::shared_ptr<Fleet> otherFleetOf(Fleet& fleet, const MoveSeen& move);

} // namespace unread::ops
