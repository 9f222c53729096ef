#pragma once

#include "ops/jobs/job.h"

namespace unread::ops {

/// The job that feeds a CSV log to the fleet. The log has the columns user, type and id, and optionally event and time.
/// `-` is standard input. A file is checked whole first, and a bad row refuses the job with InvalidInput, naming the
/// line. A bad row in a pipe ends the replay there, and the report says so.
[[nodiscard]] JobSpec replayOf(const QString& path);

} // namespace unread::ops
