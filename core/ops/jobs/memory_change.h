#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job.h"
#include "redis/info.h"

namespace unread::ops {

/// The memory section of INFO, once the server has freed what it was told to unlink, or has had a second to.
[[nodiscard]] redis::Info settledMemory(redis::Node& node);

/// For a server that denies INFO: true unless CONFIG shows that it has no limit.
[[nodiscard]] bool mayEvictUnseen(redis::Node& node);

/// Every primary's limit, and its use now as `before`. What an instance does not say is empty.
[[nodiscard]] std::vector<MemoryChange> measureMemory(Fleet& fleet);

} // namespace unread::ops
