#pragma once

#include "consumer.h"
#include "site.h"

namespace unread::test {

/// Consumers in every language share one queue and its users, through a frozen server, a full one, failovers to
/// replicas that are behind, and a move. After each of those, every count must be exactly right.
class TimedStage {
public:
    TimedStage(unsigned seed, Millis rest, Tally& tally);

    /// Throws if anything goes wrong.
    void run();

private:
    void failOver(Site& site);
    void move();
    /// Returns once that many more deliveries have had that outcome.
    void await(Counted outcome = Counted::Delivered, std::int64_t more = 4000);
    void tellAll(const std::function<void(Consumer&)>& work);
    void open(const std::string& request);
    void drain();
    void check(const char* step);

    Tally& tally_;
    Site first_{redis::Mode::Sentinel, Scheme::Timed};
    Site second_{redis::Mode::Cluster, Scheme::Timed};
    EventQueue queue_;
    std::deque<Consumer> consumers_;
};

} // namespace unread::test
