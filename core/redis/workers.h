#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace unread::redis {

/// Threads that are kept between batches, so that a batch over many shards need not start any. Thread-safe.
class Workers {
public:
    /// Runs `work(0)` to `work(count - 1)` at once, as `inParallel` does.
    void run(std::size_t count, const std::function<void(std::size_t)>& work);

private:
    std::future<void> start(std::function<void()> work);
    void serve(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::size_t busy_ = 0;
    std::vector<std::jthread> threads_;
};

} // namespace unread::redis
