#include "bench/commands.h"
#include "demo/population.h"
#include "ops/support/format.h"
#include "redis/scan.h"

#include <QProcess>

namespace unread::bench {
namespace {

void censusOfSmallSets(std::int64_t lists, bool againstMemkeys) {
    test::TestFleet servers;
    plantSmallSets(servers, lists);
    std::vector<double> serverTimes;
    const auto census = [&] {
        const Seconds before = cpuTimeOf(servers.server());
        const TimedCommand done = timeCommand(servers.server().url(), "census --full-speed");
        serverTimes.push_back((cpuTimeOf(servers.server()) - before).count());
        if (done.json["list_count"].toInteger() != lists) {
            throw Error(ErrorKind::Server, "the census missed lists");
        }
        return done.seconds;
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
        for (redis::KeyScan scan(servers.server().node()); !scan.done();) {
            scan.next(1000);
        }
    };
    const auto times =
        alternate(5, {census, [&] { return (againstMemkeys ? timeOf(memkeys) : timeOf(bareScan)).count(); }});
    const std::string what = "`unreadctl census --full-speed` of " + ops::formatCount(lists) + " small sets";
    const std::string both = " (" + fixed(times[0]) + " s against " + fixed(times[1]) + " s; the server was busy for " +
                             fixed(quantile(serverTimes, 0.5)) + " s of it)";
    if (againstMemkeys) {
        report(what, fixed(times[1] / times[0], 1) + "× as fast as `redis-cli --memkeys`" + both, "5×",
               times[1] / times[0] >= 5);
    } else {
        report(what, fixed(times[0] / times[1], 1) + "× the time of a bare SCAN with COUNT 1000" + both, "3×",
               times[0] / times[1] <= 3);
    }
}

/// The reference population, with each list cut to the 100 ids that `timed` holds.
void censusOfTimedAgainstSets() {
    const std::int64_t users = scaled(100'000);
    test::TestFleet timed;
    test::TestFleet sets;
    for (auto [servers, scheme] : {std::pair(&timed, Scheme::Timed), std::pair(&sets, Scheme::Set)}) {
        servers->spec.config.settings.types = {};
        demo::loadPopulation(servers->open(scheme)->store(), {.longestList = 100}, users);
    }
    std::set<qint64> listCounts;
    const auto censusOf = [&](test::TestFleet& servers) {
        const TimedCommand done = timeCommand(servers.server().url(), "census --full-speed");
        listCounts.insert(done.json["list_count"].toInteger());
        return done.seconds;
    };
    const auto times = alternate(9, {[&] { return censusOf(timed); }, [&] { return censusOf(sets); }});
    if (listCounts.size() != 1) {
        throw Error(ErrorKind::Server, "the censuses found different lists");
    }
    report("`unreadctl census --full-speed` of " + ops::formatCount(users) + " reference users in `timed`",
           fixed(times[0] / times[1]) + "× the time in `set` (" + fixed(times[0]) + " s against " + fixed(times[1]) +
               " s, for " + ops::formatCount(*listCounts.begin()) + " lists)",
           "0.50×", times[0] / times[1] <= 0.5);
}

void censusAgainstBaselines() {
    censusOfTimedAgainstSets();
    censusOfSmallSets(scaled(1'000'000), false);
    censusOfSmallSets(scaled(400'000), true);
}

} // namespace

UNREAD_BENCH(censusAgainstBaselines)

} // namespace unread::bench
