#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "words/jobs.h"

namespace unread::ops {
namespace {

class ClearPlan : public JobPlan {
public:
    explicit ClearPlan(JobContext& context) : context_(context) { requireNoOpenMove(context.fleet); }

    [[nodiscard]] bool bulk() const override { return isBulk(context_.spec.selection); }

    void find(Findings& findings) override {
        findLists(
            context_, context_.fleet, context_.spec.selection, findings,
            [&](const ListInfo& list, Finding& finding) { estimate(context_, list, Action::Clear, finding.item); });
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        dropsFilters_ = dropsFilters_ || traitsOf(item.scheme).hasFillRatio;
    }

    void apply(Chunk& chunk, Lane::Items open, Lane& lane) override { changeLists(context_, chunk, open, lane); }

    [[nodiscard]] bool anyOrder() const override { return true; }

    void finish(const JobReport& /*report*/) override {
        if (dropsFilters_) {
            noteFateOfFilters(context_);
        }
    }

private:
    JobContext& context_;
    bool dropsFilters_ = false;
};

} // namespace

JobTraits clearJob(const JobSpec& spec) {
    return {.verb = words::clearVerb,
            .icon = "clear",
            .purpose = words::clearPurpose,
            .title = words::clearCommand(spec.selection.describe()),
            .command = words::clearCommand,
            .keeps = words::badgesAndLifetimesStay,
            .loses = words::clearLoses,
            .makePlan = planOf<ClearPlan>,
            .makeReverser = makeListReverser};
}

} // namespace unread::ops
