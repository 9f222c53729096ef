#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr auto clearCommandText = WORDING("clearCommand", "Clear %1");

class ClearPlan : public JobPlan {
public:
    explicit ClearPlan(JobContext& context) : context_(context) { requireNoOpenMove(context.fleet); }

    void find(Findings& findings) override {
        findLists(
            context_, context_.fleet, context_.spec.selection, findings,
            [&](const ListInfo& list, Finding& finding) { estimate(context_, list, Action::Clear, finding.item); });
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        if (item.open()) {
            schemes_.insert(item.scheme);
        }
    }

    void change(RunContext& run) override { run.workThroughItems(changeLists, RunContext::Order::Any); }

    void summarize(JobReport& report) override {
        if (!report.applied()) {
            noteFateOfLists(context_, schemes_);
        }
    }

private:
    JobContext& context_;
    std::set<Scheme> schemes_;
};

} // namespace

JobTraits clearJob(const JobSpec& spec) {
    return {.verb = WORDING("clearVerb", "Clear"),
            .icon = "clear",
            .purpose = WORDING("clearPurpose", "Forget the ids of lists. Badges stay."),
            .title = clearCommandText(spec.selection.describe()),
            .command = clearCommandText,
            .keeps = words::badgesAndLifetimesStay,
            .loses =
                WORDING("clearLoses", "The ids are forgotten, so a repeat of an earlier message would count again."),
            .editsLists = true,
            .makePlan = planOf<ClearPlan>,
            .makeReverser = makeListReverser};
}

} // namespace unread::ops
