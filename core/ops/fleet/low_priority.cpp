#include "ops/fleet/low_priority.h"

#include <cmath>
#include <sys/resource.h>

namespace unread::ops {

void lowerPriority(Fleet& fleet) {
    const auto threads = attempt([&] { return fleet.keyspace().client().primaries().size(); });
    // On Linux a nice value belongs to one thread, and each step divides its weight by 1.25. QThread's priorities,
    // idle apart, have no effect there.
    constexpr long mostSteps = 10;
    const long steps = threads.ok() ? std::lround(std::log(threads.value()) / std::log(1.25)) : 0;
    setpriority(PRIO_PROCESS, 0, static_cast<int>(std::min(steps, mostSteps)));
}

} // namespace unread::ops
