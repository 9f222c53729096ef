#pragma once

#include "ops/jobs/move/move.h"

namespace unread::ops {

/// The work of Move::compare. Its memory does not grow with the fleets.
[[nodiscard]] Comparison compareFleets(const FleetPair& pair, const CompareOptions& options, MovePhase phase,
                                       JobControl& control);

} // namespace unread::ops
