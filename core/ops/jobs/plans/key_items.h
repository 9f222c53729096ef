#pragma once

#include "ops/jobs/plans/plans.h"
#include "ops/keys/key_facts.h"

// The mark in the saved state of a key or a member has the key's size, the end of its life, and as `digest` its type.
namespace unread::ops {

[[nodiscard]] std::unique_ptr<JobPlan> makeMemberPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<Reverser> makeMemberReverser(JobContext& context, const JobSpec& done, JobRecords saved);
[[nodiscard]] std::unique_ptr<JobPlan> makeWholeKeyPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<Reverser> makeWholeKeyReverser(JobContext& context, const JobSpec& done,
                                                             JobRecords saved);

/// An open item for that key. Warns if the key is unread data.
[[nodiscard]] Finding findingFor(JobContext& context, const KeyFacts& key);
/// The item's key as it is now.
[[nodiscard]] KeyFacts keyOfItem(JobContext& context, const WorkItem& item);

[[nodiscard]] ListMark markOfKey(const KeyFacts& key);
[[nodiscard]] KeyType typeInMark(const ListMark& mark);
/// Empty for a key that never expires, and not above zero once it would have.
[[nodiscard]] std::optional<Millis> lifeLeft(const ListMark& mark);

} // namespace unread::ops
