#pragma once

#include "support/timed_model.h"

#include <deque>
#include <mutex>
#include <random>

namespace unread::test {

/// A service's queue, which delivers out of order and often twice, and the truth behind it. Thread-safe.
class EventQueue {
public:
    static constexpr std::size_t users = 600;

    explicit EventQueue(unsigned seed) : random_(seed) {}

    [[nodiscard]] static std::string userName(std::size_t user) { return "timed-" + std::to_string(user); }

    /// Some deliveries. A queue that is closed gets no new events, and runs empty.
    std::vector<DatedEvent> take();
    void putBack(DatedEvent event);
    void setOpen(bool open);
    /// As a ClientDriver gives them, once every event has been delivered.
    std::string countsOf(std::size_t user);

private:
    DatedEvent happen();

    std::mutex mutex_;
    std::mt19937_64 random_;
    std::deque<DatedEvent> waiting_;
    TimedModel truth_;
    bool open_ = false;
};

} // namespace unread::test
