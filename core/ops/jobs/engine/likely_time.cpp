#include "ops/jobs/engine/likely_time.h"

#include "ops/jobs/plans/list_changer.h"

#include <algorithm>

// A preview can time only reads, and a change costs from one to ten times its read. The factors here are those ratios
// of CPU time, on synthetic sets. The `migration` and `distance` benchmarks check them.
namespace unread::ops {
namespace {

using Seconds = std::chrono::duration<double>;

/// What the preview has timed, apart from the network and the rests.
struct Rates {
    Seconds look{};       ///< Reading one key in a scan.
    Seconds save{};       ///< Saving one list with hardly any ids.
    Seconds scheduling{}; ///< Putting one item in order, which is all this machine's work.
};

constexpr double savesPerMember = 0.027;

double times(std::int64_t count, double each) {
    return static_cast<double>(count) * each;
}

/// The median of a few batches. Empty if there are too few lists, or if scripts are denied.
std::optional<Seconds> timeSaves(const std::string& instance, std::span<const WorkItem> items, JobContext& context) {
    constexpr std::size_t perBatch = 48;
    std::vector<Seconds> each;
    const auto timed = attempt([&] {
        Pacer pacer(context.fleet.instance(instance), false, {perBatch, perBatch});
        for (; items.size() >= perBatch; items = items.subspan(perBatch)) {
            std::vector<Edit> edits;
            double saves = 0;
            for (const WorkItem& item : items.first(perBatch)) {
                edits.push_back({targetOf(context, item), changeOf(context.spec, item)});
                const bool isSet = traitsOf(item.scheme).holder == KeyKind::Set;
                saves += 1 + times(isSet ? membersSaved(item.list(), item.journalBytes) : 0, savesPerMember);
            }
            const auto before = pacer.timeWorked();
            pacer.timed(1, [&] { return ListEditor(context.keyspace).save(edits); }).front().value();
            each.push_back(Seconds(pacer.timeWorked() - before) / saves);
            pacer.rest(0, context.control.stopToken());
        }
    });
    std::ranges::sort(each);
    return timed.ok() && each.size() >= 3 ? std::optional(each[(each.size() - 1) / 2]) : std::nullopt;
}

Rates ratesOf(const JobEstimate& expected, Seconds finding, Seconds scheduling, JobContext& context) {
    const auto each = [](Seconds time, std::int64_t count) { return time / std::max<std::int64_t>(1, count); };
    const JobContext::Observed& timing = context.observed();
    const std::int64_t looks = std::max(context.control.progress().done, expected.totals.matched);
    // Where the looks were not timed, about half of the finding was rest, or this machine's work.
    const Seconds timedLook =
        timing.looks > 0 ? each(timing.lookTime, timing.looks) : each(finding * std::ssize(expected.work) / 2, looks);
    // Where few keys were read, the time is mostly that of starting.
    const Seconds look = std::min(timedLook, Seconds(50e-6));
    const auto busiest =
        std::ranges::max_element(expected.work, {}, [](const auto& entry) { return entry.second.editedLists; });
    const auto save = timeSaves(busiest->first, busiest->second.someEdited, context);
    return {look, save.value_or(4 * look), each(scheduling, expected.totals.matched)};
}

/// The time in batches.
Seconds busyTime(const PlannedWork& work, const Rates& rates, const JobSpec& spec) {
    const SchemeTraits target = traitsOf(spec.target);
    const double looks = times(work.smallSets, 3.2) + times(work.smallSetMembers, 0.1) +
                         times(work.items - work.smallSets - work.editedLists, 4);
    const double saves = times(work.editedLists, 2.7) + times(work.hashedLists, 0.7) +
                         times(work.savedMembers, savesPerMember) +
                         times(work.hashedIds, target.hasFillRatio ? 0.34 : 0.07) + times(work.pagedMembers, 0.02);
    return rates.look * looks + rates.save * saves;
}

double roundTripsOf(const PlannedWork& work, SteadyClock::duration roundTrip, bool fullSpeed) {
    // For the lease, and the memory before and after.
    constexpr double aroundJob = 8;
    const auto itemsAtOnce =
        static_cast<std::int64_t>(InstanceWorker::chunksAtOnce(roundTrip, fullSpeed)) * Chunk::mostItems;
    const std::int64_t rounds =
        1 + std::max(work.items / itemsAtOnce, work.journalBytes / InstanceWorker::mostBytesAtOnce);
    const std::int64_t passes = (work.smallSets > 0 ? 1 : 0) + (work.items > work.smallSets ? 1 : 0);
    return aroundJob + times(rounds * passes, 2) + times(work.pagedSets, 1) + times(work.pagedMembers, 0.001);
}

} // namespace

Millis timeToChange(const JobEstimate& expected, SteadyClock::duration finding, SteadyClock::duration scheduling,
                    JobContext& context) {
    const Rates rates = expected.work.empty() ? Rates() : ratesOf(expected, finding, scheduling, context);
    const bool fullSpeed = context.spec.fullSpeed;
    Seconds longest{}; // The instances work at once.
    for (const auto& entry : expected.work) {
        const PlannedWork& work = entry.second;
        const auto pacer = attempt([&] { return Pacer(context.fleet.instance(entry.first), fullSpeed); });
        const auto roundTrip = pacer.ok() ? pacer.value().roundTrip() : SteadyClock::duration();
        // Besides the rests, a distant server idles at the end of each flight.
        const double rests = fullSpeed ? 1 : pacer.ok() && pacer.value().distant() ? 2.3 : 2;
        // An item is stored three times and loaded once, at full speed mostly while the server works.
        const Seconds journal = rates.scheduling * times(work.items, fullSpeed ? 0.5 : 1.5);
        longest = std::max(longest, busyTime(work, rates, context.spec) * rests + journal +
                                        Seconds(roundTrip) * roundTripsOf(work, roundTrip, fullSpeed));
    }
    return std::chrono::ceil<Millis>(longest + context.observed().waits);
}

} // namespace unread::ops
