#pragma once

#include "ops/jobs/job_control.h"
#include "ops/jobs/move/fleet_pair.h"
#include "unread/tools/list_info.h"

namespace unread::ops {

using PairVisitor = std::function<void(Side side, std::span<const ListInfo> lists)>;

/// Gives `visit` the old fleet's lists a page at a time, and then the new fleet's, on a thread for each instance.
/// Those that lie where their own fleet does not look are left out. Returns the instances' failures.
std::vector<Error> scanPair(const FleetPair& pair, JobControl& control, bool fullSpeed, Millis patience,
                            const PairVisitor& visit);

/// Those of the new fleet's lists of which the old one has nothing.
[[nodiscard]] std::vector<ListId> onlyInNew(const FleetPair& pair, std::span<const ListInfo> lists);

} // namespace unread::ops
