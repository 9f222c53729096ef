#include "bench/process_watch.h"

namespace unread::bench {
namespace {

void idleConsole() {
    test::TestFleet servers(30, {"--maxmemory", "1gb"});
    plantSmallSets(servers, 30'000);
    const QStringList arguments{"--fleet", servers.file()};
    const auto firstFrame = [&] {
        const auto start = SteadyClock::now();
        Program console("unread-console", arguments, "qt.widgets.painting=true");
        for (QByteArray log; !log.contains("Flushing"); log += console.readAll()) {
            if (!console.waitForReadyRead(30'000)) {
                throw Error(ErrorKind::Server, "the console drew nothing");
            }
        }
        return Seconds(SteadyClock::now() - start).count();
    };
    const double frame = alternate(5, {firstFrame}).front();
    report("First frame of a console on 30 instances", fixed(frame) + " s", "0.5 s", frame <= 0.5);

    Program console("unread-console", arguments);
    console.letRun(Seconds(5));
    const Seconds before = cpuTimeOf(console.processId());
    const Seconds watched = timeOf([&] { console.letRun(Seconds(20)); });
    const double percent = (cpuTimeOf(console.processId()) - before) / watched * 100;
    const double megabytes = megabytesOf(console.processId(), "VmHWM");
    report("Its memory, idle", fixed(megabytes, 0) + " MB", "150 MB", megabytes < 150);
    report("Its share of a core, idle", fixed(percent, 1) + "%", "3%", percent < 3);
}

} // namespace

UNREAD_BENCH(idleConsole)

} // namespace unread::bench
