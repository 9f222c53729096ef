#include "ops/fleet/scan/pacer.h"

#include "ops/support/async.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::chrono::duration<double, std::milli> aimedTrip{2.5};
constexpr double smallestBatch = 8;
constexpr double firstBatch = 32;
constexpr Millis longestRest{1000};

/// The best of a few, since the first may have to connect. A refusal takes as long as an answer.
SteadyClock::duration timeEmptyTrip(redis::Node& node) {
    auto best = SteadyClock::duration::max();
    for (int i = 0; i < 3; ++i) {
        const auto start = SteadyClock::now();
        const auto pong = attempt([&] { return node.call({"PING"}); });
        if (!pong.ok() && pong.error().kind() != ErrorKind::Denied) {
            return {};
        }
        best = std::min(best, SteadyClock::now() - start);
    }
    return best;
}

} // namespace

Pacer::Pacer(redis::Node& node, bool fullSpeed)
    : fullSpeed_(fullSpeed), size_(fullSpeed ? largestBatch : firstBatch),
      emptyTrip_(fullSpeed ? SteadyClock::duration() : timeEmptyTrip(node)) {}

void Pacer::note(SteadyClock::duration elapsed, int roundTrips) {
    const auto busy = std::max(elapsed - emptyTrip_ * roundTrips, SteadyClock::duration(1));
    busy_ += busy;
    longestTrip_ = std::max(longestTrip_, busy / roundTrips);
}

void Pacer::rest(std::size_t items, const std::stop_token& stop) {
    const auto busy = std::exchange(busy_, {});
    const auto longest = std::exchange(longestTrip_, {});
    if (fullSpeed_ || longest == SteadyClock::duration()) {
        return;
    }
    // One slow batch may be chance, and a short one says little about a full one.
    const double growth = std::clamp(aimedTrip / longest, 0.6, items * 2 < batchSize() ? 1.0 : 1.5);
    size_ = std::clamp(size_ * growth, smallestBatch, double{largestBatch});
    sleepUnlessStopped(std::min<SteadyClock::duration>(busy, longestRest), stop);
}

} // namespace unread::ops
