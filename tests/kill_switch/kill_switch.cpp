// Preloaded into a program, this kills it at a chosen point of its journal's life. Each commit has two points: before
// its first write, and after its last. UNREAD_KILL_AT is the point's number, from 1.
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>

#include <dlfcn.h>
#include <unistd.h>

namespace {

std::atomic<bool> committing = false;
std::atomic<long> pointsPassed = 0;

bool isJournal(int descriptor) {
    std::array<char, 4096> path{};
    const auto length = readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size());
    return length > 0 &&
           std::string_view(path.data(), static_cast<std::size_t>(length)).ends_with("/journal.sqlite-wal");
}

void passPoint() {
    const char* chosen = secure_getenv("UNREAD_KILL_AT");
    if (chosen != nullptr && ++pointsPassed == std::strtol(chosen, nullptr, 10)) {
        kill(getpid(), SIGKILL);
    }
}

template <class Function>
Function* realFunction(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// SQLite ends a commit with fdatasync or with fsync, depending on how it was built.
int endCommit(const char* function, int descriptor) {
    if (isJournal(descriptor) && committing.exchange(false)) {
        passPoint();
    }
    return realFunction<decltype(fsync)>(function)(descriptor);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved.
extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t length, off64_t offset) {
    if (isJournal(descriptor) && !committing.exchange(true)) {
        passPoint();
    }
    return realFunction<decltype(pwrite64)>("pwrite64")(descriptor, bytes, length, offset);
}

extern "C" int fdatasync(int descriptor) {
    return endCommit("fdatasync", descriptor);
}

extern "C" int fsync(int descriptor) {
    return endCommit("fsync", descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
