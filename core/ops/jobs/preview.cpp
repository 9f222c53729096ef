#include "ops/jobs/engine.h"

#include "ops/jobs/memory_change.h"
#include "ops/jobs/schedule.h"
#include "ops/support/format.h"

namespace unread::ops {
namespace {

// The job's speed is foreseen from the preview's own, which reflects the servers, the network and the pacing.
constexpr double changesPerLook = 4;
constexpr std::int64_t journalBytesPerMilli = 8000;

Millis likelyDuration(const Outlook& outlook, SteadyClock::duration finding, std::int64_t looks) {
    const double share = static_cast<double>(outlook.totals.changed) /
                         static_cast<double>(std::max<std::int64_t>({looks, outlook.totals.changed, 1}));
    return std::chrono::ceil<Millis>(finding * (1 + changesPerLook * share)) +
           Millis(outlook.journalBytes / journalBytesPerMilli);
}

} // namespace

JobReport previewJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control) {
    JobReport report{.spec = spec, .fleetName = fleet.spec().displayName(), .started = systemTime()};
    report.spec.selection = resolved(spec.selection, fleet);
    JobContext context(fleet, report, control, journal);
    const auto plan = makePlan(context);
    context.checkSettings();
    plan->prepare();

    const auto start = SteadyClock::now();
    Findings findings;
    plan->find(findings);
    if (!control.proceed()) {
        throw Error(ErrorKind::Cancelled, "the preview was cancelled");
    }
    const Outlook outlook = schedule(findings, *plan, context);
    report.duration = likelyDuration(outlook, SteadyClock::now() - start, control.progress().done);
    report.totals = outlook.totals;
    report.remarks = outlook.remarks;
    report.journalBytes = spec.undoable() ? outlook.journalBytes : 0;
    report.memory = measureMemory(fleet);
    for (const std::string& refusal : estimateMemory(outlook, report.memory, context)) {
        context.fail(refusal);
    }
    plan->begin();
    plan->finish(report);

    const std::int64_t limit = journal != nullptr ? journal->limitBytes() : Journal::defaultLimit();
    if (report.journalBytes > limit) {
        context.warn("The journal would need " + formatBytes(report.journalBytes) + ", and its limit is " +
                     formatBytes(limit) + ". Raise UNREAD_JOURNAL_LIMIT_MB, narrow the job, or run it without undo.");
    }
    return report;
}

} // namespace unread::ops
