#pragma once

#include "ops/jobs/contract/job_plan.h"

namespace unread::ops {

/// A count that no list has, so that an undo finds that it has moved on.
inline constexpr std::int64_t beyondUndo = -1;

/// The change that a job of that spec makes to the item.
[[nodiscard]] Change changeOf(const JobSpec& spec, const WorkItem& item);
[[nodiscard]] Target targetOf(const JobContext& context, const WorkItem& item);

/// Fills in what the action would do to the list. If that is nothing, the item is settled.
void estimate(const JobContext& context, const ListInfo& list, Action action, WorkItem& item);

/// Whether the item is a small set on its way to `packed`, which SetPacker can be offered.
[[nodiscard]] bool isSmallSetToPack(const JobContext& context, const WorkItem& item);

/// Gives each item that has no saved state one, or else notes its trouble.
void saveLists(Items items, InstanceWorker& worker);

/// Saves what the lists hold, waits for the disk, and only then changes them.
void changeLists(Items items, InstanceWorker& worker);

} // namespace unread::ops
