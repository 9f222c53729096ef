#pragma once

#include <chrono>

/// The few calls that have no form common to Linux and macOS.
namespace unread::platform {

/// Sets how long a TCP connection stays silent before its first keep-alive probe.
void setKeepAliveDelay(int socket, std::chrono::seconds delay);

/// Has exec close every descriptor but the standard three. It is safe between fork and exec.
void closeOtherDescriptorsOnExec();

/// Lowers the priority of the calling thread for good, so that this many such threads together get about the share of
/// the cores that one ordinary thread does. The threads that it starts inherit that.
void lowerThreadPriority(std::size_t threads);

/// Has the allocator give big blocks back to the system as soon as they are freed.
void returnBigBlocksWhenFreed();

/// Has the allocator give back to the system what has been freed so far.
void returnFreedMemory();

} // namespace unread::platform
