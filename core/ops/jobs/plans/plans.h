#pragma once

#include "ops/jobs/job_plan.h"

namespace unread::ops {

[[nodiscard]] std::unique_ptr<JobPlan> makeClearPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<JobPlan> makeMigrationPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<JobPlan> makeCleanupPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<JobPlan> makeMarkReadPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<JobPlan> makeMoveCountersPlan(JobContext& context);
[[nodiscard]] std::unique_ptr<JobPlan> makeUndoPlan(JobContext& context);

/// An undo's item, and the item of the earlier job that it takes back.
struct Reversal {
    WorkItem* item = nullptr;
    const WorkItem* done = nullptr; ///< It has a snapshot.
};

/// How the changes of one kind of job are taken back. Called from all lanes at once.
class Reverser {
public:
    Reverser() = default;
    Reverser(const Reverser&) = delete;
    Reverser& operator=(const Reverser&) = delete;
    virtual ~Reverser() = default;

    [[nodiscard]] virtual bool bulk() const = 0;
    /// For a preview: skips those that have moved on, and changes nothing.
    virtual void check(std::span<const Reversal> reversals) = 0;
    /// Removes the staging keys of the job, or of an earlier undo of it, which a kill may have left.
    virtual void discardStaged() {}
    /// Settles each item. One that is in flight may have been taken back already.
    virtual void reverse(std::span<const Reversal> reversals, Lane& lane) = 0;
};

/// `done` is the earlier job's spec, and `saved` its records.
[[nodiscard]] std::unique_ptr<Reverser> makeReverser(JobContext& context, const JobSpec& done, JobRecords saved);
[[nodiscard]] std::unique_ptr<Reverser> makeListReverser(JobContext& context, const JobSpec& done, JobRecords saved);
[[nodiscard]] std::unique_ptr<Reverser> makeCounterReverser(JobContext& context);

} // namespace unread::ops
