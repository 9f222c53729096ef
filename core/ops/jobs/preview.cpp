#include "ops/jobs/engine.h"

#include "ops/jobs/schedule.h"
#include "ops/support/format.h"
#include "words/jobs.h"

namespace unread::ops {
namespace {

// The job's speed is estimated from the preview's own, which reflects the servers, the network and the pacing.
constexpr double changesPerLook = 4;
constexpr std::int64_t journalBytesPerMilli = 8000;

Millis likelyDuration(const JobEstimate& expected, SteadyClock::duration finding, std::int64_t looks) {
    const double share = static_cast<double>(expected.totals.changed) /
                         static_cast<double>(std::max<std::int64_t>({looks, expected.totals.changed, 1}));
    return std::chrono::ceil<Millis>(finding * (1 + changesPerLook * share)) +
           Millis(expected.journalBytes / journalBytesPerMilli);
}

} // namespace

JobReport previewJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control) {
    JobReport report{.spec = spec, .fleetName = fleet.spec().displayName(), .started = systemTime()};
    report.spec.selection = resolved(spec.selection, fleet);
    JobContext context(fleet, report, control, journal);
    const auto plan = context.makePlan();
    context.checkSettings();
    plan->prepare();

    const auto start = SteadyClock::now();
    Findings findings;
    plan->find(findings);
    if (!control.proceed()) {
        throw Error(ErrorKind::Cancelled, words::previewCancelled);
    }
    const JobEstimate expected = schedule(findings, *plan, context);
    report.duration = likelyDuration(expected, SteadyClock::now() - start, control.progress().done);
    report.totals = expected.totals;
    report.remarks = expected.remarks;
    report.journalBytes = context.traits.undoable() ? expected.journalBytes : 0;
    report.memory = context.measureMemory();
    for (const Phrase& refusal : estimateMemory(expected, report.memory, context)) {
        context.fail(refusal);
    }
    plan->begin();
    plan->finish(report);

    const std::int64_t limit = journal != nullptr ? journal->limitBytes() : Journal::defaultLimit();
    if (report.journalBytes > limit) {
        context.warn(words::journalTooSmall(formatBytes(report.journalBytes), formatBytes(limit)));
    }
    return report;
}

} // namespace unread::ops
