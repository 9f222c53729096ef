#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"

namespace unread::ops {
namespace {

/// Packed ids are dated by our clock, so a slow one would make them expire early. The scripts refuse a fast one.
void requireTimelyClock(Fleet& fleet) {
    for (redis::Node* node : allPrimaries(fleet)) {
        const auto seconds = attempt([&] { return node->call({"TIME"}).at(0).text(); });
        if (!seconds.ok()) {
            continue;
        }
        const Millis lag = Timestamp(std::chrono::seconds(parseNumber<std::int64_t>(seconds.value()).value_or(0))) -
                           fleet.keyspace().now();
        if (lag > std::chrono::minutes(5)) {
            throw Error(ErrorKind::Server, "this machine's clock is " + formatSpan(lag) + " behind that of " +
                                               node->address() + ", which would shorten lifetimes; set it right first");
        }
        return;
    }
}

class MigrationPlan : public JobPlan {
public:
    explicit MigrationPlan(JobContext& context) : context_(context), target_(schemeNames(context.spec.target)) {
        requirePossible({Action::Migrate, context.spec.target}, context.keyspace);
    }

    [[nodiscard]] bool bulk() const override { return isBulk(context_.spec.selection); }

    void prepare() override {
        requireTimelyClock(context_.fleet);
        const Selection& selection = context_.spec.selection;
        if (selection.everything()) {
            chooseForFleet(context_);
        } else if (!selection.narrowed()) {
            chooseForUsers(context_);
        } else {
            context_.note("Pins and the default stay as they are, so a list starts in its usual scheme again after "
                          "it is read.");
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

    void finish(const JobReport& report) override {
        if (report.totals.waiting > 0) {
            context_.note(formatCount(report.totals.waiting, "list") +
                          " cannot convert now, because the ids cannot "
                          "be listed or would not give the same badge. Such a list changes scheme after it is next "
                          "read or expires" +
                          (context_.spec.forgetIds ? "." : ", or at once if its ids are forgotten."));
        }
        if (context_.previewing() && growing_ > 0) {
            context_.warn(formatCount(growing_, "list") + " would use more memory as " + target_ + ": " +
                          formatBytes(growth_) + " more in all.");
        } else if (context_.previewing() && report.totals.bytesFreed < 0) {
            context_.warn("These lists would use more memory as " + target_ + ".");
        }
    }

private:
    JobContext& context_;
    std::string target_;
    std::int64_t growing_ = 0;
    std::int64_t growth_ = 0;
};

} // namespace

std::unique_ptr<JobPlan> makeMigrationPlan(JobContext& context) {
    return std::make_unique<MigrationPlan>(context);
}

} // namespace unread::ops
