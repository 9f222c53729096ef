#include "platform/system.h"

#include <fcntl.h>
#include <malloc/malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread/qos.h>
#include <sys/socket.h>
#include <sys/syslimits.h>
#include <unistd.h>

#include <algorithm>

namespace unread::platform {

void setKeepAliveDelay(int socket, std::chrono::seconds delay) {
    const auto seconds = static_cast<int>(delay.count());
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPALIVE, &seconds, sizeof seconds);
}

void closeOtherDescriptorsOnExec() {
    const int end = std::min(getdtablesize(), OPEN_MAX);
    for (int descriptor = STDERR_FILENO + 1; descriptor < end; ++descriptor) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
}

void lowerThreadPriority(std::size_t threads) {
    // A nice value would slow the whole process, and there are only a few classes to choose from.
    if (threads > 1) {
        pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
    }
}

// The allocator has no such setting.
void returnBigBlocksWhenFreed() {}

void returnFreedMemory() {
    malloc_zone_pressure_relief(nullptr, 0);
}

} // namespace unread::platform
