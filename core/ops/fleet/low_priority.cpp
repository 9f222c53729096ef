#include "ops/fleet/low_priority.h"

#include "platform/system.h"

namespace unread::ops {

void lowerPriority(Fleet& fleet) {
    const auto threads = attempt([&] { return fleet.keyspace().client().primaries().size(); });
    platform::lowerThreadPriority(threads.ok() ? threads.value() : 1);
}

} // namespace unread::ops
