#pragma once

#include "redis/node.h"

#include <stop_token>

namespace unread::ops {

/// Sizes the batches that one thread sends to one server, and the rests between them, by the time that they take.
///
/// A round trip is aimed at a few milliseconds more than an empty one, and the server then gets as long to itself.
/// So a server that slows down, for whatever reason, gets smaller batches and longer rests.
class Pacer {
public:
    static constexpr std::size_t largestBatch = 1000;

    /// At full speed batches are as large as they get, and there is no rest.
    Pacer(redis::Node& node, bool fullSpeed);

    [[nodiscard]] std::size_t batchSize() const { return static_cast<std::size_t>(size_); }

    /// Runs and times `work`, which makes that many round trips.
    template <class Work>
    auto timed(int roundTrips, const Work& work) {
        const auto start = SteadyClock::now();
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            note(SteadyClock::now() - start, roundTrips);
        } else {
            auto result = work();
            note(SteadyClock::now() - start, roundTrips);
            return result;
        }
    }

    /// Ends a batch of that many items: resizes the next one, and rests.
    void rest(std::size_t items, const std::stop_token& stop);

private:
    void note(SteadyClock::duration elapsed, int roundTrips);

    bool fullSpeed_;
    double size_;
    SteadyClock::duration emptyTrip_{0};
    SteadyClock::duration busy_{0};
    SteadyClock::duration longestTrip_{0};
};

} // namespace unread::ops
