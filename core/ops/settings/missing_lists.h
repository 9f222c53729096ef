#pragma once

#include "ops/fleet/fleet.h"
#include "ops/settings/mismatch.h"

namespace unread::ops {

/// After a scan that saw that many keys of lists and that many others: if the first are few or none, what is there
/// instead. It samples the keys, and those of the servers' other databases. Never throws.
[[nodiscard]] std::optional<Mismatch> findMissingLists(Fleet& fleet, std::int64_t listKeys, std::int64_t otherKeys);

} // namespace unread::ops
