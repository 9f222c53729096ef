#pragma once

#include "redis/node.h"
#include "redis/pipeline_slicer.h"

#include <stop_token>

namespace unread::ops {

/// Sizes the batches that one thread sends to one server, and the rests between them, by the server's time for them.
///
/// A batch is aimed at a few milliseconds, and the server then gets as long to itself. So a server that slows down, for
/// whatever reason, gets smaller batches and longer rests. A distant server gets a *flight* of such batches for each
/// round trip, with the rests between them.
class Pacer {
public:
    static constexpr std::size_t largestBatch = 1000;

    /// The limits of a batch, in items.
    struct Sizes {
        std::size_t first;
        std::size_t largest;
    };

    /// At full speed batches are as large as they get, and there is no rest.
    Pacer(redis::Node& node, bool fullSpeed, Sizes sizes = {32, largestBatch});

    [[nodiscard]] SteadyClock::duration roundTrip() const { return roundTrip_; }
    /// Whether waiting for each batch's replies would take longer than its rest.
    [[nodiscard]] bool distant() const;
    /// How many items to give timed().
    [[nodiscard]] std::size_t batchSize() const { return static_cast<std::size_t>(size_); }
    /// How many items to give inFlight().
    [[nodiscard]] std::size_t flightSize() const;
    /// All the time that work has taken so far, less that of the network.
    [[nodiscard]] SteadyClock::duration timeWorked() const { return worked_; }

    /// Runs and times `work`, which makes that many round trips with one batch.
    template <class Work>
    auto timed(int roundTrips, const Work& work) {
        return inFlight(batchSize(), roundTrips, work);
    }

    /// The same for work on that many items. Each pipeline that it sends is cut into as many batches as they make.
    template <class Work>
    auto inFlight(std::size_t items, int roundTrips, const Work& work) {
        const Timing timing(*this, items, roundTrips);
        return work();
    }

    /// Ends a batch or a flight of that many items: resizes the next one, and rests.
    void rest(std::size_t items, const std::stop_token& stop);

private:
    class Timing {
    public:
        Timing(Pacer& pacer, std::size_t items, int roundTrips);
        Timing(const Timing&) = delete;
        Timing& operator=(const Timing&) = delete;
        ~Timing();

    private:
        Pacer& pacer_;
        int roundTrips_;
        SteadyClock::time_point start_ = SteadyClock::now();
        redis::PipelineSlicer slicer_;
        redis::PipelineSlicer::Scope scope_;
    };

    [[nodiscard]] std::size_t batchesInTransit() const;

    bool fullSpeed_;
    double size_;
    double largest_;
    SteadyClock::duration roundTrip_;
    SteadyClock::duration interval_; ///< From one batch of a flight to the next.
    SteadyClock::duration busy_{0};
    SteadyClock::duration longestBatch_{0};
    SteadyClock::duration worked_{0};
};

} // namespace unread::ops
