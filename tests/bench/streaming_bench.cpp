#include "bench/process_watch.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

double peakOfMigration(std::int64_t lists) {
    test::TestFleet servers;
    plantSmallSets(servers, lists);
    Program job("unreadctl",
                {"--fleet", servers.file(), "migrate", "--to", "packed", "--all", "--apply", "--full-speed"});
    double peak = 0;
    while (!job.waitForFinished(10)) {
        peak = std::max(peak, megabytesOf(job.processId(), "VmHWM"));
    }
    if (job.exitCode() != 0) {
        throw Error(ErrorKind::Server, "the migration failed: " + job.readAll().right(500).toStdString());
    }
    return peak;
}

void memoryOfAJob() {
    const std::int64_t many = scaled(1'000'000);
    const double few = peakOfMigration(10'000);
    report("Peak memory of `unreadctl migrate`",
           fixed(few, 0) + " MB for 10,000 lists, " + fixed(peakOfMigration(many), 0) + " MB for " +
               ops::formatCount(many),
           "flat");
}

} // namespace

UNREAD_BENCH(memoryOfAJob)

} // namespace unread::bench
