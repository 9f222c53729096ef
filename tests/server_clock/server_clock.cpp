// Preloaded into a server, this gives it the clock that test::ServerClock keeps in the file UNREAD_SERVER_CLOCK.
#include <cstdint>
#include <cstdlib>
#include <ctime>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

namespace {

/// In Unix microseconds. It allocates nothing, since the server's allocator may be what asks.
std::int64_t shownTime() {
    // The time at which it stands still, or 0; and otherwise its lead. Both are in milliseconds.
    static const auto* setting = static_cast<const volatile std::int64_t*>(
        mmap(nullptr, 16, PROT_READ, MAP_SHARED, open(secure_getenv("UNREAD_SERVER_CLOCK"), O_RDONLY | O_CLOEXEC), 0));
    timespec real{};
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &real);
    return setting[0] != 0 ? setting[0] * 1000 : real.tv_sec * 1'000'000 + real.tv_nsec / 1000 + setting[1] * 1000;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved.
extern "C" int gettimeofday(timeval* now, void* /*zone*/) noexcept {
    const std::int64_t micros = shownTime();
    *now = {micros / 1'000'000, micros % 1'000'000};
    return 0;
}

extern "C" time_t time(time_t* copy) noexcept {
    const time_t seconds = shownTime() / 1'000'000;
    return copy != nullptr ? *copy = seconds : seconds;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
