#include "bench/bench.h"
#include "ops/jobs/engine/engine.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

/// Each run has servers of its own. A flush would look like lost data to the next copy, which waits for writers then.
double timeOfJob(ops::JobSpec spec, std::int64_t lists) {
    test::TestFleet old;
    test::TestFleet fresh;
    old.spec.config.settings.defaultRefresh = Millis(10);
    fresh.spec.config.settings.scheme = Scheme::Packed;
    fresh.spec.config.settings.types.clear();
    plantSmallSets(old, lists);
    ops::Journal journal(old.server().folder() + "/journal.sqlite");
    ops::JobControl control;
    spec.fullSpeed = true;
    spec.destination = spec.kind == ops::JobKind::Copy ? fresh.open() : nullptr;
    const ops::JobReport done = ops::runJob(*old.open(), spec, &journal, control);
    if (done.totals.changed != lists) {
        throw Error(ErrorKind::Server, "the job missed lists");
    }
    return Seconds(done.duration).count();
}

void copyAgainstMigration() {
    const std::int64_t lists = scaled(100'000);
    const auto times =
        alternate(3, {[&] { return timeOfJob({.kind = ops::JobKind::Copy}, lists); },
                      [&] { return timeOfJob({.kind = ops::JobKind::Migrate, .target = Scheme::Packed}, lists); }});
    report("Copy of " + ops::formatCount(lists) + " small sets to `packed` on another server, at full speed",
           fixed(times[0] / times[1]) + "× the time of a migration in place (" + fixed(times[0]) + " s against " +
               fixed(times[1]) + " s)",
           "2×", times[0] / times[1] <= 2);
}

} // namespace

UNREAD_BENCH(copyAgainstMigration)

} // namespace unread::bench
