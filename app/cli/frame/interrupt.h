#pragma once

#include <functional>
#include <optional>
#include <stop_token>

namespace unread::cli {

/// While one exists, SIGINT, SIGTERM and SIGHUP ask for a stop instead of ending the process. A second Ctrl+C ends it.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    [[nodiscard]] static bool interrupted();
    /// Runs Qt's event loop until then, or until the application is told to quit.
    static void runEventLoop();
};

/// Runs `work` on another thread and stops it on an interrupt. Calls `tick` here ten times a second meanwhile.
void superviseWork(const std::function<void(const std::stop_token&)>& work, const std::function<void()>& tick);

/// The same for work that has a result.
template <class Work>
auto supervised(const Work& work, const std::function<void()>& tick = {}) {
    std::optional<decltype(work(std::stop_token()))> result;
    superviseWork([&](const std::stop_token& stop) { result.emplace(work(stop)); }, tick);
    return std::move(result).value();
}

} // namespace unread::cli
