#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "ops/support/format.h"
#include "words/jobs.h"

namespace unread::ops {
namespace {

class MigrationPlan : public JobPlan {
public:
    explicit MigrationPlan(JobContext& context) : context_(context), target_(schemeNames(context.spec.target)) {
        requirePossible({Action::Migrate, context.spec.target}, context.keyspace);
        if (context.spec.forgetIds) {
            requireNoOpenMove(context.fleet);
        }
    }

    [[nodiscard]] bool bulk() const override { return isBulk(context_.spec.selection); }

    void prepare() override {
        const Selection& selection = context_.spec.selection;
        if (selection.everything()) {
            chooseForFleet(context_);
        } else if (!selection.narrowed()) {
            chooseForUsers(context_);
        } else {
            context_.note(words::choicesStay);
        }
    }

    void find(Findings& findings) override {
        findLists(
            context_, context_.fleet, context_.spec.selection, findings,
            [&](const ListInfo& list, Finding& finding) { estimate(context_, list, Action::Migrate, finding.item); });
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        if (item.bytesFreed < 0) {
            ++growing_;
            growth_ -= item.bytesFreed;
        }
    }

    void apply(Chunk& chunk, Lane::Items open, Lane& lane) override { changeLists(context_, chunk, open, lane); }

    [[nodiscard]] bool anyOrder() const override { return true; }

    void finish(const JobReport& report) override {
        if (report.totals.waiting > 0) {
            context_.note(
                (context_.spec.forgetIds ? words::listsWait : words::listsWaitOrForget)(report.totals.waiting));
        }
        if (context_.previewing() && growing_ > 0) {
            context_.warn(words::listsWouldGrow(growing_, target_, formatBytes(growth_)));
        } else if (context_.previewing() && report.totals.bytesFreed < 0) {
            context_.warn(words::allWouldGrow(target_));
        }
    }

private:
    JobContext& context_;
    std::string target_;
    std::int64_t growing_ = 0;
    std::int64_t growth_ = 0;
};

} // namespace

JobTraits migrationJob(const JobSpec& spec) {
    const SchemeTraits target = traitsOf(spec.target);
    const Selection& selection = spec.selection;
    const bool pins = !selection.users.empty() && !selection.narrowed();
    return {.verb = words::migrateVerb,
            .icon = "migrate",
            .purpose = words::migratePurpose,
            .title = (spec.forgetIds ? words::migrateForgettingTitle : words::migrateTitle)(selection.describe(),
                                                                                            schemeNames(spec.target)),
            .command = words::migrateCommand,
            .keeps = target.datesIds ? words::lifetimesMayGrow : words::badgesAndLifetimesStay,
            .loses = spec.forgetIds    ? words::forgettingLoses
                     : target.listsIds ? words::nothingLost
                                       : words::hashingLoses,
            .write = pins ? Write::NewData : Write::Lists,
            .setsChoices = !selection.narrowed(),
            .forgetsIds = spec.forgetIds || !target.listsIds,
            .makePlan = planOf<MigrationPlan>,
            .makeReverser = makeListReverser};
}

} // namespace unread::ops
