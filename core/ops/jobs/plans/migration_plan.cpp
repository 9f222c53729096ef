#include "fleetfile/fleet_file.h"
#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "ops/support/format.h"
#include "words/common.h"

namespace unread::ops {
namespace {

class MigrationPlan : public JobPlan {
public:
    explicit MigrationPlan(JobContext& context) : context_(context), target_(schemeNames(context.spec.target)) {
        requirePossible({Action::Migrate, context.spec.target}, context.keyspace);
        requireWritersKnow(context.spec.target, context.fleet);
        if (context.spec.forgetIds) {
            requireNoOpenMove(context.fleet);
        }
    }

    std::vector<SetupStep> prepare() override {
        // It cuts lists to the cap and the retention, so a wrong one cannot be made good.
        if ((context_.spec.forgetIds || !traitsOf(context_.spec.target).listsIds) &&
            !context_.settingsAreVouchedFor()) {
            const auto assumed = [&](Setting setting) {
                return formatSetting(setting, settingText(context_.fleet.config(), setting));
            };
            context_.note(
                WORDING("assumesSettings",
                        "The fleet is not published and no writer has announced itself, so this assumes %1 and %2.")(
                    assumed(Setting::Cap), assumed(Setting::Retention)));
        }
        if (context_.spec.selection.narrowed()) {
            context_.note(WORDING(
                "choicesStay",
                "Pins and the default stay as they are, so a list starts in its usual scheme again after it is read."));
            return {};
        }
        return {choiceOfScheme(context_)};
    }

    void find(Findings& findings) override {
        findLists(
            context_, context_.fleet, context_.spec.selection, findings,
            [&](const ListInfo& list, Finding& finding) { estimate(context_, list, Action::Migrate, finding.item); });
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        leavesTimed_ = leavesTimed_ || (item.open() && traitsOf(item.scheme).keepsTimes);
        if (item.bytesFreed < 0) {
            ++growing_;
            growth_ -= item.bytesFreed;
        }
    }

    void change(RunContext& run) override { run.workThroughItems(changeLists, RunContext::Order::Any); }

    void summarize(JobReport& report) override {
        if (report.totals.waiting > 0) {
            constexpr auto listsWait =
                PLURAL("listsWait",
                       "%n list cannot convert now, because the ids cannot be listed or would not give the same "
                       "badge. Such a list changes scheme after it is next read or expires.",
                       "%n lists cannot convert now, because the ids cannot be listed or would not give the "
                       "same badge. Such a list changes scheme after it is next read or expires.");
            constexpr auto listsWaitOrForget =
                PLURAL("listsWaitOrForget",
                       "%n list cannot convert now, because the ids cannot be listed or would not give the same "
                       "badge. Such a list changes scheme after it is next read or expires, or at once if its "
                       "ids are forgotten.",
                       "%n lists cannot convert now, because the ids cannot be listed or would not give the "
                       "same badge. Such a list changes scheme after it is next read or expires, or at once if "
                       "its ids are forgotten.");
            context_.note((context_.spec.forgetIds ? listsWait : listsWaitOrForget)(report.totals.waiting));
        }
        if (!report.applied() && leavesTimed_) {
            context_.warn(WORDING("markersLost", "Lists that leave timed lose their read markers and retractions, so a "
                                                 "message that is delivered late or twice would count again."));
        }
        if (!report.applied() && growing_ > 0) {
            context_.warn(PLURAL("listsWouldGrow", "%n list would use more memory as %1: %2 more in all.",
                                 "%n lists would use more memory as %1: %2 more in all.")(growing_, target_,
                                                                                          formatBytes(growth_)));
        } else if (!report.applied() && report.totals.bytesFreed < 0) {
            context_.warn(WORDING("allWouldGrow", "These lists would use more memory as %1.")(target_));
        }
    }

private:
    JobContext& context_;
    std::string target_;
    bool leavesTimed_ = false;
    std::int64_t growing_ = 0;
    std::int64_t growth_ = 0;
};

} // namespace

JobTraits migrationJob(const JobSpec& spec) {
    const SchemeTraits target = traitsOf(spec.target);
    const Selection& selection = spec.selection;
    const bool pins = !selection.users.empty() && !selection.narrowed();
    return {
        .verb = WORDING("migrateVerb", "Migrate"),
        .icon = "migrate",
        .purpose = WORDING("migratePurpose", "Move lists to another scheme. Badges stay."),
        .title = (spec.forgetIds
                      ? WORDING("migrateForgettingTitle", "Migrate %1 to %2, forgetting ids")
                      : WORDING("migrateTitle", "Migrate %1 to %2"))(selection.describe(), schemeNames(spec.target)),
        .command = WORDING("migrateCommand", "Migrate %1"),
        .keeps = target.keepsDays
                     ? WORDING("lifetimesMayGrow",
                               "Every badge stays as it is. A lifetime may grow by up to a seventh of the retention.")
                     : words::badgesAndLifetimesStay,
        .loses =
            spec.forgetIds
                ? WORDING(
                      "forgettingLoses",
                      "Ids that cannot be listed are forgotten, so a repeat of an earlier message would count again.")
            : target.listsIds ? words::nothingLost
                              : WORDING("hashingLoses", "A set past the cap keeps only that many of its ids, and ids "
                                                        "cannot be listed from this scheme afterwards."),
        .setsChoices = !selection.narrowed(),
        .write = pins ? Write::NewData : Write::Lists,
        .editsLists = true,
        .makePlan = planOf<MigrationPlan>,
        .makeReverser = makeListReverser};
}

} // namespace unread::ops
