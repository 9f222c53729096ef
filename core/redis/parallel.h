#pragma once

#include "redis/read_only_scope.h"

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <future>
#include <stop_token>
#include <vector>

namespace unread {

/// Runs `work(0)` to `work(count - 1)`, each on its own thread, so that a slow server delays no other.
/// Waits for all of them, then rethrows the first exception.
template <class Work>
void inParallel(std::size_t count, const Work& work) {
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < count; ++i) {
        others.push_back(std::async(std::launch::async, [&work, i, readOnly = redis::ReadOnlyScope::active()] {
            const redis::ReadOnlyScope scope(readOnly);
            work(i);
        }));
    }
    if (count > 0) {
        work(std::size_t{0});
    }
    for (auto& other : others) {
        other.get();
    }
}

/// Sleeps, but no longer than until a stop is asked for. False if one was.
inline bool sleepUnlessStopped(std::chrono::nanoseconds duration, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !stop.stop_requested();
}

} // namespace unread
