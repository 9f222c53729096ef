#include "bench/bench.h"
#include "ops/jobs/engine.h"
#include "ops/lists/census/census.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

void migrationAgainstCensus() {
    const std::int64_t lists = scaled(100'000);
    test::TestFleet servers;
    servers.spec.config.settings.defaultRefresh = Millis(10);
    ops::Journal journal(servers.server().folder() + "/journal.sqlite");
    for (const bool fullSpeed : {false, true}) {
        const ops::JobSpec spec{.kind = ops::JobKind::Migrate, .target = Scheme::Packed, .fullSpeed = fullSpeed};
        const auto census = [&] {
            servers.flush();
            plantSmallSets(servers, lists);
            return timeOf([&] { (void)ops::takeCensus(*servers.open(), {.fullSpeed = fullSpeed}); }).count();
        };
        const auto foreseen = [&] {
            ops::JobControl control;
            return Seconds(ops::previewJob(*servers.open(), spec, &journal, control).duration).count();
        };
        const auto migration = [&] {
            ops::JobControl control;
            const ops::JobReport done = ops::runJob(*servers.open(), spec, &journal, control);
            if (done.totals.changed != lists) {
                throw Error(ErrorKind::Server, "the migration missed lists");
            }
            return Seconds(done.duration).count();
        };
        const auto times = alternate(3, {census, foreseen, migration});
        report("Migration of " + ops::formatCount(lists) + " small sets to `packed`, journal on, " +
                   (fullSpeed ? "at full speed" : "at the default pace"),
               fixed(times[2] / times[0], 1) + "× the time of such a census (" + fixed(times[2]) + " s against " +
                   fixed(times[0]) + " s); the preview said " + fixed(times[1], 1) + " s",
               "8×", times[2] / times[0] <= 8);
    }
}

} // namespace

UNREAD_BENCH(migrationAgainstCensus)

} // namespace unread::bench
