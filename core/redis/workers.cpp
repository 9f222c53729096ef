#include "redis/workers.h"

namespace unread::redis {
namespace {

constexpr std::size_t mostKeptThreads = 256;

} // namespace

void Workers::run(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::future<void>> results;
    std::exception_ptr failure;
    try {
        results.reserve(count);
        for (std::size_t i = 1; i < count; ++i) {
            results.push_back(start([&work, i] { work(i); }));
        }
        if (count > 0) {
            work(0);
        }
    } catch (...) {
        failure = std::current_exception();
    }
    // They all use `work`, so none may be running when an exception leaves.
    for (const auto& result : results) {
        result.wait();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    for (auto& result : results) {
        result.get();
    }
}

/// Nothing ever waits for a free thread, since each may be held up by a server that hangs.
std::future<void> Workers::start(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    if (busy_ == mostKeptThreads) {
        return std::async(std::launch::async, std::move(work));
    }
    if (busy_ == threads_.size()) {
        threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    }
    // A thread counts as free before its result is seen, so the caller's next batch finds it.
    auto& task = tasks_.emplace_back([this, work = std::move(work)] {
        const std::shared_ptr<void> freeAgain(nullptr, [this](void*) {
            const std::lock_guard freeing(mutex_);
            --busy_;
        });
        work();
    });
    ++busy_;
    queued_.notify_one();
    return task.get_future();
}

void Workers::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
        auto task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
}

} // namespace unread::redis
