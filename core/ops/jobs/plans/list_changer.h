#pragma once

#include "ops/jobs/contract/job_plan.h"

namespace unread::ops {

/// The change that a job of that spec makes to the item.
[[nodiscard]] Change changeOf(const JobSpec& spec, const WorkItem& item);
[[nodiscard]] Target targetOf(const JobContext& context, const WorkItem& item);

/// Fills in what the action would do to the list. If that is nothing, the item is settled.
void estimate(const JobContext& context, const ListInfo& list, Action action, WorkItem& item);

/// Whether the item is a small set on its way to `packed`, which SetPacker can be offered.
[[nodiscard]] bool isSmallSetToPack(const JobContext& context, const WorkItem& item);

/// Saves what the lists hold, waits for the disk, and only then changes them.
void changeLists(Items items, InstanceWorker& worker);

} // namespace unread::ops
