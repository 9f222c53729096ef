#pragma once

#include "ops/fleet/fleet.h"

#include <future>

namespace unread::ops {

/// Lowers the priority of the calling thread, and of those that it starts, for good: so far that a thread for each of
/// the fleet's instances, taken together, gets about the share of the cores that one ordinary thread does.
void lowerPriority(Fleet& fleet);

/// Gives what `work` returns, having run it at that priority. Dozens of ordinary threads would leave the window too
/// small a share. A single thread must not be lowered: on a busy machine its waits would pass for a slow server.
template <class Work>
auto atLowPriority(Fleet& fleet, const Work& work) {
    const auto lowly = [&] {
        lowerPriority(fleet);
        return work();
    };
    return std::async(std::launch::async, lowly).get();
}

} // namespace unread::ops
