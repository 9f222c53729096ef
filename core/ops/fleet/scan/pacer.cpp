#include "ops/fleet/scan/pacer.h"

#include "ops/support/async.h"

#include <algorithm>

namespace unread::ops {
namespace {

using Duration = SteadyClock::duration;

constexpr std::chrono::duration<double, std::milli> aimedBatch{2.5};
constexpr double smallestBatch = 8;
constexpr Millis longestRest{1000};
constexpr Millis shortestInterval{1};
/// A flight lasts this many round trips, so that waiting for its last reply costs little.
constexpr std::size_t roundTripsPerFlight = 6;
constexpr std::size_t largestFlight = 8192;

} // namespace

Pacer::Pacer(redis::Node& node, bool fullSpeed, Sizes sizes)
    : fullSpeed_(fullSpeed), size_(static_cast<double>(fullSpeed ? sizes.largest : sizes.first)),
      largest_(static_cast<double>(sizes.largest)), roundTrip_(node.roundTrip()),
      interval_(fullSpeed ? Duration() : std::chrono::ceil<Duration>(aimedBatch)) {}

bool Pacer::distant() const {
    return roundTrip_ > aimedBatch;
}

std::size_t Pacer::batchesInTransit() const {
    return static_cast<std::size_t>(roundTrip_ / std::max<Duration>(interval_, shortestInterval)) + 1;
}

std::size_t Pacer::flightSize() const {
    return distant() ? std::min(batchSize() * batchesInTransit() * roundTripsPerFlight, largestFlight) : batchSize();
}

Pacer::Timing::Timing(Pacer& pacer, std::size_t items, int roundTrips)
    : pacer_(pacer), roundTrips_(roundTrips),
      slicer_(std::max<std::size_t>(1, (items + pacer.batchSize() / 2) / pacer.batchSize()), pacer.interval_,
              pacer.batchesInTransit() + 1),
      scope_(pacer.distant() ? &slicer_ : nullptr) {}

Pacer::Timing::~Timing() {
    redis::PipelineSlicer::Load load = slicer_.load();
    if (!pacer_.distant()) {
        load.total = std::max(SteadyClock::now() - start_ - pacer_.roundTrip_ * roundTrips_, Duration(1));
        load.perSlice = load.total / roundTrips_;
    }
    pacer_.busy_ += load.total;
    pacer_.worked_ += load.total;
    pacer_.longestBatch_ = std::max(pacer_.longestBatch_, load.perSlice);
}

void Pacer::rest(std::size_t items, const std::stop_token& stop) {
    const auto busy = std::exchange(busy_, {});
    const auto longest = std::exchange(longestBatch_, {});
    if (fullSpeed_ || longest == Duration()) {
        return;
    }
    // One slow batch may be chance, and a short one says little about a full one. A flight's median says more.
    const bool small = items * 2 < batchSize();
    const double growth = distant() ? std::clamp(aimedBatch / longest, 0.25, small ? 1.0 : 8.0)
                                    : std::clamp(aimedBatch / longest, 0.6, small ? 1.0 : 1.5);
    const double before = std::exchange(size_, std::clamp(size_ * growth, smallestBatch, largest_));
    if (!small) {
        interval_ = std::min<Duration>(std::chrono::ceil<Duration>(2 * longest * size_ / before), longestRest);
    }
    // A distant server has rested between the batches, and while the last one's replies were on their way.
    sleepUnlessStopped(std::min<Duration>(distant() ? longest - roundTrip_ : busy, longestRest), stop);
}

} // namespace unread::ops
