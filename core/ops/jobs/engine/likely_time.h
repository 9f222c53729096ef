#pragma once

#include "ops/jobs/engine/schedule.h"

namespace unread::ops {

/// How much longer than its preview a job will take, from how long the preview took to find and to schedule its items.
/// It also times the reading of a few of them. Changes nothing.
[[nodiscard]] Millis timeToChange(const JobEstimate& expected, SteadyClock::duration finding,
                                  SteadyClock::duration scheduling, JobContext& context);

} // namespace unread::ops
