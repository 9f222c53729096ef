#include "ops/jobs/engine/engine.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/engine/likely_time.h"
#include "ops/support/format.h"
#include "redis/read_only_scope.h"
#include "unread/tools/server_costs.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// An allocator rounds a key up by its length, which shows in a job that frees only a few dozen bytes of each list. So
/// this weighs keys of a typical length from each quarter of the lists, and takes the mean.
footprint::ServerCosts measureForLists(const JobEstimate& expected, Keyspace& keyspace, bool bigSets) {
    constexpr std::int64_t parts = 4;
    const std::size_t frame = KeyLayout().key(KeyKind::Counter, "", "").size();
    std::vector<footprint::ServerCosts> all;
    std::int64_t total = 0;
    std::ranges::for_each(expected.byNameLength, [&](const auto& entry) { total += entry.second; });
    std::int64_t passed = 0;
    for (const auto& [length, lists] : expected.byNameLength) {
        passed += lists;
        const std::int64_t due = (2 * parts * passed + total) / (2 * total);
        if (std::ssize(all) < due) {
            const footprint::Samples samples{.keyLength = frame + length, .bigSets = bigSets && all.empty()};
            all.resize(static_cast<std::size_t>(due), footprint::measureServer(keyspace, samples).value());
        }
    }
    footprint::ServerCosts mean = all.at(0);
    using Costs = footprint::ServerCosts;
    for (const auto kind : {&Costs::counter, &Costs::longString, &Costs::smallSet}) {
        for (const auto way : {&footprint::KeyExcess::resident, &footprint::KeyExcess::reported}) {
            std::int64_t sum = 0;
            std::ranges::for_each(all, [&](const Costs& one) { sum += one.*kind.*way; });
            mean.*kind.*way = sum / std::ssize(all);
        }
    }
    return mean;
}

/// The items' estimates are a model's. This holds them against what keys take on the fleet's own servers.
void correctMemory(JobEstimate& expected, JobContext& context) {
    constexpr std::int64_t leastWorthMeasuring = 16 << 10;
    bool changesKeys = false;
    bool bigSets = false;
    for (const auto& [instance, work] : expected.work) {
        changesKeys = changesKeys || work.newCounters + work.newFilters + work.newPackedValues + work.keysRemoved > 0;
        bigSets = bigSets || work.pagedSets > 0;
    }
    if (!changesKeys || expected.journalBytes < leastWorthMeasuring) {
        return;
    }
    const auto measured = attempt([&] { return measureForLists(expected, context.keyspace, bigSets); });
    if (!measured.ok()) {
        return;
    }
    const footprint::ServerCosts& costs = measured.value();
    const auto keys = countKeys(context.fleet);
    for (const auto& [instance, work] : expected.work) {
        const auto added = [&, &own = work](std::int64_t footprint::KeyExcess::*way) {
            return own.newCounters * (costs.counter.*way) + own.newFilters * (costs.longString.*way) +
                   own.newPackedValues * (costs.longString.*way);
        };
        // The job's own total will come from MEMORY USAGE, and an instance's memory is `used_memory`.
        expected.totals.bytesFreed -= added(&footprint::KeyExcess::reported);
        std::int64_t& freed = expected.freedByInstance[instance];
        freed += work.keysRemoved * (costs.smallSet.resident - costs.smallSet.reported) +
                 std::llround(static_cast<double>(work.bigSetBytes) * (costs.bigSetResidentPerReported - 1)) -
                 added(&footprint::KeyExcess::resident);
        const std::int64_t moreKeys = work.newCounters + work.newFilters + work.newPackedValues - work.keysRemoved;
        for (const auto& [node, count] : keys) {
            const std::int64_t before = costs.keyTables(count);
            const std::int64_t after = costs.keyTables(count + moreKeys);
            // The tables of keys double when they are full, but shrink only when they are nearly empty.
            if (node->address() == instance && (after > before || 8 * after <= before)) {
                freed -= after - before;
            }
        }
    }
}

} // namespace

JobReport previewJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control) {
    JobReport report{.spec = spec, .fleetName = fleet.spec().displayName(), .started = systemTime()};
    report.spec.selection = resolved(spec.selection, fleet);
    JobContext context(fleet, report, control, journal);
    const auto plan = context.traits.makePlan(context);
    const auto start = SteadyClock::now();
    context.checkSettings();
    for (const SetupStep& step : plan->prepare()) {
        if (const redis::ReadOnlyScope readOnly; step.preview) {
            step.preview();
        }
    }

    const auto prepared = SteadyClock::now();
    Findings findings(report.subject);
    find(*plan, findings);
    if (!control.proceed()) {
        throw Error(ErrorKind::Cancelled, WORDING("previewCancelled", "the preview was cancelled"));
    }
    const auto found = SteadyClock::now();
    JobEstimate expected = schedule(findings, *plan, context, nullptr);
    const auto scheduled = SteadyClock::now();
    report.duration = std::chrono::ceil<Millis>(scheduled - start) +
                      timeToChange(expected, found - prepared, scheduled - found, context);
    correctMemory(expected, context);
    report.totals = expected.totals;
    report.remarks = expected.remarks;
    report.journalBytes = context.traits.undoable() ? expected.journalBytes : 0;
    report.memory = context.hasItems() ? context.measureMemory() : std::vector<MemoryChange>();
    for (const Phrase& refusal : estimateMemory(expected, report.memory, context)) {
        context.fail(refusal);
    }
    plan->summarize(report);

    const std::int64_t limit = journal != nullptr ? journal->limitBytes() : Journal::defaultLimit();
    if (report.journalBytes > limit) {
        context.warn(WORDING("journalTooSmall",
                             "The journal would need %1, and its limit is %2. Raise UNREAD_JOURNAL_LIMIT_MB, narrow "
                             "the job, or run it without undo.")(formatBytes(report.journalBytes), formatBytes(limit)));
    }
    return report;
}

} // namespace unread::ops
