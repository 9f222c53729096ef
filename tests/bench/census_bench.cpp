#include "bench/bench.h"
#include "ops/lists/census/census.h"
#include "ops/support/format.h"
#include "redis/scan.h"

#include <QProcess>

namespace unread::bench {
namespace {

void censusAgainstMemkeys() {
    const std::int64_t lists = scaled(1'000'000);
    test::TestFleet servers;
    plantSmallSets(servers, lists);
    const auto fleet = servers.open();
    const auto census = [&] {
        if (ops::takeCensus(*fleet, {.fullSpeed = true})->lists.value != lists) {
            throw Error(ErrorKind::Server, "the census missed lists");
        }
    };
    const auto memkeys = [&] {
        QProcess cli;
        cli.setStandardOutputFile(QProcess::nullDevice());
        cli.start("redis-cli", {"-h", "127.0.0.1", "-p", QString::number(servers.server().port()), "--memkeys"});
        if (!cli.waitForFinished(-1) || cli.exitCode() != 0) {
            throw Error(ErrorKind::Server, "redis-cli --memkeys failed");
        }
    };
    const auto bareScan = [&] {
        for (redis::KeyScan scan(*fleet->keyspace().client().primaries().front()); !scan.done();) {
            scan.next(1000);
        }
    };
    const auto times = alternate(3, {[&] { return timeOf(census).count(); }, [&] { return timeOf(memkeys).count(); },
                                     [&] { return timeOf(bareScan).count(); }});
    const std::string what = "Full-speed census of " + ops::formatCount(lists) + " lists";
    report(what,
           fixed(times[1] / times[0], 1) + "× as fast as `redis-cli --memkeys` (" + fixed(times[0]) + " s against " +
               fixed(times[1]) + " s)",
           "6×", times[1] / times[0] >= 6);
    report("The same, against a bare SCAN with COUNT 1000", fixed(times[0] / times[2], 1) + "× its time");
}

} // namespace

UNREAD_BENCH(censusAgainstMemkeys)

} // namespace unread::bench
