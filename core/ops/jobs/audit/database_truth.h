#pragma once

#include "ops/jobs/audit/truth.h"

namespace unread::ops {

/// Wraps the operator's query to ask about some users at a time. Throws as ServiceDatabase does.
[[nodiscard]] std::unique_ptr<Truth> openDatabaseTruth(const DatabaseSpec& spec, Keyspace& keyspace,
                                                       JobControl& control, bool fullSpeed);

} // namespace unread::ops
