#pragma once

#include "ops/jobs/findings.h"
#include "ops/jobs/lane.h"

namespace unread::ops {

/// What one kind of job does. The engine calls these in order, and gives it the journal, lease, pacing, retries,
/// progress and totals. The constructor throws if the job cannot start, and changes nothing.
class JobPlan {
public:
    JobPlan() = default;
    JobPlan(const JobPlan&) = delete;
    JobPlan& operator=(const JobPlan&) = delete;
    virtual ~JobPlan() = default;

    /// Whether the job needs the fleet's lease.
    [[nodiscard]] virtual bool bulk() const = 0;
    /// What comes before the lists, such as pins. A preview only notes it, and a resumed job does it again.
    virtual void prepare() {}
    /// Adds an item for every list that matches: open if it is to change, or else with its outcome.
    virtual void find(Findings& findings) = 0;
    /// Sees each open item once, in the order of the work, and may settle it.
    virtual void review(const std::string& /*instance*/, WorkItem& /*item*/) {}
    /// The bytes that the reviewed items add to instances other than their own.
    [[nodiscard]] virtual std::map<std::string, std::int64_t> growthElsewhere() const { return {}; }
    /// Like prepare(), for what must wait until the job is known to fit.
    virtual void begin() {}
    /// Settles the open items, or some of them: it is called again for the rest. Called from all lanes at once.
    virtual void apply(Chunk& chunk, Lane::Items open, Lane& lane) = 0;
    /// Whether an instance's chunks may be applied in any order, and several at once.
    [[nodiscard]] virtual bool anyOrder() const { return false; }
    /// Whether the job's work must be done again once that instance has restarted.
    [[nodiscard]] virtual bool writesTo(const std::string& /*instance*/) const { return true; }
    /// Takes back what prepare() did, when the job turns out unable to start.
    virtual void abandon() {}
    /// After a preview, or a run that was not stopped. Adds its last words to the report.
    virtual void finish(const JobReport& /*report*/) {}
};

/// For JobTraits::makePlan.
template <class Plan>
std::unique_ptr<JobPlan> planOf(JobContext& context) {
    return std::make_unique<Plan>(context);
}

} // namespace unread::ops
