#include "bench/bench.h"
#include "ops/jobs/engine/engine.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

void copyAgainstMigration() {
    const std::int64_t lists = scaled(100'000);
    test::TestFleet old;
    test::TestFleet fresh;
    old.spec.config.settings.defaultRefresh = Millis(10);
    fresh.spec.config.settings.scheme = Scheme::Packed;
    fresh.spec.config.settings.types.clear();
    ops::Journal journal(old.server().folder() + "/journal.sqlite");
    const auto timeOfJob = [&](const ops::JobSpec& spec) {
        ops::JobControl control;
        const ops::JobReport done = ops::runJob(*old.open(), spec, &journal, control);
        if (done.totals.changed != lists) {
            throw Error(ErrorKind::Server, "the job missed lists");
        }
        return Seconds(done.duration).count();
    };
    const auto copy = [&] {
        old.flush();
        fresh.flush();
        plantSmallSets(old, lists);
        return timeOfJob({.kind = ops::JobKind::Copy, .fullSpeed = true, .destination = fresh.open()});
    };
    const auto times = alternate(
        3, {copy,
            [&] { return timeOfJob({.kind = ops::JobKind::Migrate, .target = Scheme::Packed, .fullSpeed = true}); }});
    report("Copy of " + ops::formatCount(lists) + " small sets to `packed` on another server, at full speed",
           fixed(times[0] / times[1]) + "× the time of a migration in place (" + fixed(times[0]) + " s against " +
               fixed(times[1]) + " s)",
           "2×", times[0] / times[1] <= 2);
}

} // namespace

UNREAD_BENCH(copyAgainstMigration)

} // namespace unread::bench
