#include "platform/system.h"

#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace unread::platform {

void setKeepAliveDelay(int socket, std::chrono::seconds delay) {
    const auto seconds = static_cast<int>(delay.count());
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &seconds, sizeof seconds);
}

void closeOtherDescriptorsOnExec() {
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
}

void lowerThreadPriority(std::size_t threads) {
    // A nice value belongs to one thread, and each step divides its weight by 1.25. QThread's priorities, idle apart,
    // have no effect here.
    constexpr long mostSteps = 10;
    const long steps = std::lround(std::log(threads) / std::log(1.25));
    setpriority(PRIO_PROCESS, 0, static_cast<int>(std::min(steps, mostSteps)));
}

void returnBigBlocksWhenFreed() {
    // Left to itself, malloc raises this, and each thread that has used a big block then keeps tens of megabytes.
    mallopt(M_MMAP_THRESHOLD, 512 * 1024);
}

void returnFreedMemory() {
    malloc_trim(0);
}

} // namespace unread::platform
