#pragma once

#include "ops/jobs/contract/findings.h"
#include "ops/jobs/contract/instance_worker.h"

namespace unread::ops {

/// Something that a job does before it looks for its items, such as setting the default scheme. Any part may be empty.
struct SetupStep {
    /// Says in a preview's report what the step would do. It cannot write.
    std::function<void()> preview{};
    /// Throws to refuse the job. A resumed job runs it again.
    std::function<void(RunContext&)> run{};
    /// Takes back what `run` did, or began to do, when the job is refused. False if something is left.
    std::function<bool(RunContext&)> revert{};
};

/// What one kind of job does. JobRun::run(), in engine/engine.cpp, calls these in their order here. A preview calls
/// those that take no RunContext. The constructor throws if the job cannot start, and changes nothing.
class JobPlan {
public:
    JobPlan() = default;
    JobPlan(const JobPlan&) = delete;
    JobPlan& operator=(const JobPlan&) = delete;
    virtual ~JobPlan() = default;

    /// Looks at the fleet, and lists the steps that must come first.
    [[nodiscard]] virtual std::vector<SetupStep> prepare() { return {}; }
    /// Adds an item for everything that matches: open if it is to change, or else with its outcome. It cannot write.
    /// A resumed job whose items were all stored skips this and review().
    virtual void find(Findings& findings) = 0;
    /// Sees each open item once, in the order of the work, and may settle it. It cannot write.
    virtual void review(const std::string& /*instance*/, WorkItem& /*item*/) {}
    /// Does the work, once the job is known to fit. Most plans only call RunContext::workThroughItems().
    virtual void change(RunContext& run) = 0;
    /// Writes what depends on the job's having ended, with every item settled and no server restarted.
    virtual void finish(RunContext& /*run*/, const JobReport& /*report*/) {}
    /// Adds notes to the report of a preview, or of a job that has ended.
    virtual void summarize(JobReport& /*report*/) {}
};

/// For JobTraits::makePlan.
template <class Plan>
std::unique_ptr<JobPlan> planOf(JobContext& context) {
    return std::make_unique<Plan>(context);
}

/// An undo's item, and the item of the earlier job that it takes back.
struct Reversal {
    WorkItem* item = nullptr;
    const WorkItem* done = nullptr; ///< It has a saved state. If it failed, it may not have changed.
};

[[nodiscard]] inline std::vector<WorkItem*> itemsOf(std::span<const Reversal> reversals) {
    std::vector<WorkItem*> items;
    std::ranges::transform(reversals, std::back_inserter(items), &Reversal::item);
    return items;
}

/// How the changes of one kind of job are taken back. Called from all workers at once.
class Reverser {
public:
    Reverser() = default;
    Reverser(const Reverser&) = delete;
    Reverser& operator=(const Reverser&) = delete;
    virtual ~Reverser() = default;

    /// Skips those that have changed since, and writes nothing. A preview calls it, but a run may not.
    virtual void check(std::span<const Reversal> reversals) = 0;
    /// Removes the staging keys of the job, or of an earlier undo of it, which a kill may have left.
    virtual void discardStaged(const std::string& /*token*/) {}
    /// Checks each item again, puts it back and settles it. One that is in flight may have been put back already. The
    /// undo has recorded its intent, and paces the calls.
    virtual void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) = 0;
    /// Once all that can be taken back has been.
    virtual void finish() {}
};

} // namespace unread::ops
