#pragma once

#include "event_queue.h"
#include "support/client_driver.h"
#include "tally.h"

#include <future>

namespace unread::test {

/// One instance of a service, on a thread of its own, that feeds a queue to timed lists. After a write whose outcome is
/// unknown it replays its last minute. What a server refuses goes back to the queue.
class Consumer {
public:
    /// It rests that long after each round of deliveries.
    Consumer(ClientKind kind, EventQueue& queue, Millis rest, Tally& tally);

    /// Runs `work` on its thread, between two rounds. The others are to be called from there.
    std::future<void> order(std::function<void(Consumer&)> work);

    void open(const std::string& request);
    void replayLastMinute();
    /// Returns once it has nothing to replay, and the queue is empty.
    void drain();
    /// The users whose counts differ from the truth, with both.
    std::vector<std::string> differences();

private:
    struct Delivered {
        SteadyClock::time_point at;
        DatedEvent event;
    };

    void run(ClientKind kind, const std::stop_token& stop);
    /// Whether there was anything to deliver.
    bool makeRound();
    /// Each event's answer.
    std::vector<std::string> deliver(std::vector<DatedEvent>& events);

    EventQueue& queue_;
    Millis rest_;
    Tally& tally_;
    std::unique_ptr<ClientDriver> client_;
    std::deque<Delivered> lastMinute_;
    std::deque<DatedEvent> toReplay_;
    std::exception_ptr failure_; ///< Of a round. The next order throws it.
    std::mutex mutex_;
    std::packaged_task<void()> order_;
    std::jthread thread_;
};

} // namespace unread::test
