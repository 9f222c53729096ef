#pragma once

#include "ops/jobs/contract/job_plan.h"

namespace unread::ops {

// The traits of each kind of job.
[[nodiscard]] JobTraits clearJob(const JobSpec& spec);
[[nodiscard]] JobTraits migrationJob(const JobSpec& spec);
[[nodiscard]] JobTraits cleanupJob(const JobSpec& spec);
[[nodiscard]] JobTraits moveCountersJob(const JobSpec& spec);
[[nodiscard]] JobTraits undoJob(const JobSpec& spec);
[[nodiscard]] JobTraits markReadJob(const JobSpec& spec);
[[nodiscard]] JobTraits replayJob(const JobSpec& spec);
[[nodiscard]] JobTraits keyEditJob(const JobSpec& spec);
[[nodiscard]] JobTraits copyJob(const JobSpec& spec);
[[nodiscard]] JobTraits dropOldJob(const JobSpec& spec);
[[nodiscard]] JobTraits repairJob(const JobSpec& spec);

/// An undo's item, and the item of the earlier job that it takes back.
struct Reversal {
    WorkItem* item = nullptr;
    const WorkItem* done = nullptr; ///< It has a saved state.
};

[[nodiscard]] std::vector<WorkItem*> itemsOf(std::span<const Reversal> reversals);

/// How the changes of one kind of job are taken back. Called from all workers at once.
class Reverser {
public:
    Reverser() = default;
    Reverser(const Reverser&) = delete;
    Reverser& operator=(const Reverser&) = delete;
    virtual ~Reverser() = default;

    /// For a preview: skips those that have moved on, and changes nothing.
    virtual void check(std::span<const Reversal> reversals) = 0;
    /// Removes the staging keys of the job, or of an earlier undo of it, which a kill may have left.
    virtual void discardStaged(const std::string& /*token*/) {}
    /// Settles each item. One that is in flight may have been taken back already.
    virtual void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) = 0;
    /// Once all that can be taken back has been.
    virtual void finish() {}
};

/// For the jobs that change lists through changeLists().
[[nodiscard]] std::unique_ptr<Reverser> makeListReverser(JobContext& context, const JobSpec& done, JobRecords saved);

} // namespace unread::ops
