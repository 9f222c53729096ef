#pragma once

#include <cstddef>
#include <future>
#include <vector>

namespace unread {

/// Runs `work(0)` to `work(count - 1)`, each on its own thread, so that a slow server delays no other.
/// Waits for all of them, then rethrows the first exception.
template <class Work>
void inParallel(std::size_t count, const Work& work) {
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < count; ++i) {
        others.push_back(std::async(std::launch::async, [&work, i] { work(i); }));
    }
    if (count > 0) {
        work(std::size_t{0});
    }
    for (auto& other : others) {
        other.get();
    }
}

} // namespace unread
