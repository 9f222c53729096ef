#include "bench/process_watch.h"
#include "demo/population.h"
#include "ops/support/format.h"

#include <fstream>

namespace unread::bench {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t listsOfAUser = 5;

/// Gives each list `times` times 1 to 5 messages, and writes the export with its users in a scattered order. One list
/// in a hundred lacks a message.
QString plantAndExport(test::TestFleet& servers, std::int64_t lists, std::int64_t times) {
    const auto fleet = servers.open();
    QString path = servers.server().folder() + "/unread.csv";
    std::ofstream file(path.toStdString());
    file << "user,type,id,time\n";
    const std::int64_t users = lists / listsOfAUser;
    const Timestamp now = systemTime();
    std::vector<Message> batch;
    for (std::int64_t list = 0; list < users * listsOfAUser; ++list) {
        const std::string user = demo::Population::nameOf(list / listsOfAUser * 7919 % users);
        const std::string& type = demo::Population::types().at(static_cast<std::size_t>(list % listsOfAUser));
        for (std::int64_t n = 0; n < times * (1 + list / 7 % 5); ++n) {
            const Timestamp sent = now - 1min - Millis((list * 104'729 + n * 7919) % 500'000'000);
            const std::string id = test::idOf(list * 100 + n);
            file << user << ',' << type << ',' << id << ','
                 << QDateTime::fromMSecsSinceEpoch(unixMillis(sent)).toUTC().toString(Qt::ISODateWithMs).toStdString()
                 << '\n';
            if (n > 0 || list % 100 != 0) {
                batch.push_back({user, type, id, sent});
            }
        }
        if (batch.size() >= 5000 || list + 1 == users * listsOfAUser) {
            std::ranges::for_each(fleet->store().record(std::exchange(batch, {})),
                                  [](const auto& result) { result.value(); });
        }
    }
    return path;
}

struct WatchedRun {
    double seconds = 0;
    double peakMegabytes = 0;
};

WatchedRun runWatched(test::TestFleet& servers, const QStringList& words, std::optional<std::int64_t> wrong = {}) {
    WatchedRun run;
    Program program("unreadctl", QStringList{"--json", "--fleet", servers.file()} + words);
    run.seconds = timeOf([&] {
                      while (!program.waitForFinished(10)) {
                          run.peakMegabytes = std::max(run.peakMegabytes, megabytesOf(program.processId(), "VmHWM"));
                      }
                  }).count();
    const QByteArray said = program.readAll();
    if (wrong ? !said.contains("\"wrong_users\":" + QByteArray::number(*wrong) + '}') : program.exitCode() != 0) {
        throw Error(ErrorKind::Server, "unexpected output: " + said.right(500).toStdString());
    }
    return run;
}

void auditAgainstACensus() {
    const std::int64_t lists = scaled(1'000'000);
    double peak = 0;
    for (const std::int64_t times : {1, 10}) {
        test::TestFleet servers;
        servers.spec.config.settings.types = demo::Population::types();
        const QString file = plantAndExport(servers, lists, times);
        const auto audit = [&](const QStringList& more) {
            return runWatched(servers, QStringList{"audit", file} + more, lists / 100);
        };
        if (times > 1) {
            const double more = audit({"--full-speed"}).peakMegabytes;
            report("The same with ten times the rows", fixed(more, 0) + " MB", "no more", more <= 1.1 * peak);
            return;
        }
        for (const QStringList& pace : {QStringList{"--full-speed"}, QStringList()}) {
            const auto seconds =
                alternate(3, {[&] { return audit(pace).seconds; },
                              [&] { return runWatched(servers, QStringList{"census"} + pace).seconds; }});
            report("`unreadctl audit` of " + ops::formatCount(lists) + " timed lists from a file" +
                       (pace.empty() ? "" : ", at full speed"),
                   fixed(seconds[0] / seconds[1], 1) + "× a census (" + fixed(seconds[0], 1) + " s against " +
                       fixed(seconds[1], 1) + " s)",
                   "3×", seconds[0] <= 3 * seconds[1]);
        }
        const auto p99During = [&](const std::function<void()>& work) {
            LatencyProbe probe(servers.server().url());
            work();
            return probe.p99Millis();
        };
        const double idle = p99During([] { std::this_thread::sleep_for(3s); });
        const double busy = p99During([&] { audit({}); });
        report("Another client's p99 during that audit", "up " + fixed(busy - idle, 1) + " ms, from " + fixed(idle, 1),
               "5 ms", busy - idle <= 5);
        peak = audit({"--full-speed"}).peakMegabytes;
        report("Peak memory of that audit, with three rows a list", fixed(peak, 0) + " MB", "150 MB", peak <= 150);
    }
}

} // namespace

UNREAD_BENCH(auditAgainstACensus)

} // namespace unread::bench
