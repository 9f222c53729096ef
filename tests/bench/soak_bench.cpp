#include "bench/process_watch.h"

namespace unread::bench {
namespace {

void demoLeftRunning() {
    constexpr int readings = 6;
    const Seconds step(static_cast<double>(scaled(300)));
    Program console("unread-console", {"--demo"});
    std::string memory;
    std::string descriptors;
    for (int reading = 0; reading < readings; ++reading) {
        console.letRun(step);
        memory += (reading == 0 ? "" : ", ") + fixed(megabytesOf(console.processId(), "VmRSS"), 0);
        descriptors += (reading == 0 ? "" : ", ") + std::to_string(descriptorsOf(console.processId()));
    }
    report("The demo's console every " + fixed(step.count() / 60, 0) + " minutes",
           memory + " MB; " + descriptors + " descriptors", "flat");
}

} // namespace

UNREAD_BENCH(demoLeftRunning)

} // namespace unread::bench
