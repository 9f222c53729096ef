#include "timed_stage.h"

#include "core/move/move_fixture.h"

namespace unread::test {

TimedStage::TimedStage(unsigned seed, Millis rest, Tally& tally) : tally_(tally), queue_(seed) {
    using enum ClientKind;
    for (const ClientKind kind : {Cpp, Cpp, Python, Asyncio, Jedis, Lettuce}) {
        consumers_.emplace_back(kind, queue_, rest, tally);
    }
}

void TimedStage::run() {
    // These clients give up early, so that some outcomes stay unknown.
    FleetSpec hasty = first_.spec();
    hasty.config.servers.timeout = hasty.config.servers.retryFor = Millis(300);
    open("open " + MoveFiles::fileOf(hasty, "hasty.toml").toStdString());
    queue_.setOpen(true);
    await();
    first_.whileFrozen([this] { await(Counted::Unknown, 3); });
    await();
    drain();
    open("open " + first_.file().toStdString());
    check("a frozen server");

    first_.limitMemory(0.7, 0);
    await(Counted::RefusedWhenFull, 1000);
    first_.limitMemory(0, 0);
    tally_.add(Counted::Fillings);
    check("a full server");

    failOver(first_);
    move();
    failOver(second_);
}

void TimedStage::failOver(Site& site) {
    site.failOver([this] { await(); });
    tally_.add(Counted::Failovers);
    drain();
    consumers_.front()
        .order([this](Consumer& one) { tally_.add(Counted::WrongBeforeReplay, std::ssize(one.differences())); })
        .get();
    queue_.setOpen(true);
    tellAll(&Consumer::replayLastMinute);
    check("a failover to a replica that is behind");
}

/// No repair is run: the writers race the copy and each other, and the fleets must agree all the same.
void TimedStage::move() {
    const MoveFiles move(first_.spec(), second_.spec());
    open(move.movingRequest());
    await();
    move.take("copy --apply --full-speed");
    await();
    drain();
    move.take("compare --full-speed");
    check("a copy");
    move.take("switch --apply");
    check("a switch");
    move.take("finish --apply --drop-old --full-speed");
    open("open " + second_.file().toStdString());
    tally_.add(Counted::Moves);
    check("a move");
}

void TimedStage::await(Counted outcome, std::int64_t more) {
    const std::int64_t target = tally_[outcome] + more;
    waitUntil(std::string(countedNames(outcome)), [&] { return tally_[outcome] >= target; });
}

void TimedStage::tellAll(const std::function<void(Consumer&)>& work) {
    std::vector<std::future<void>> done;
    std::ranges::transform(consumers_, std::back_inserter(done), [&](Consumer& one) { return one.order(work); });
    std::ranges::for_each(done, &std::future<void>::wait);
    std::ranges::for_each(done, &std::future<void>::get);
}

void TimedStage::open(const std::string& request) {
    tellAll([&](Consumer& one) { one.open(request); });
}

void TimedStage::drain() {
    queue_.setOpen(false);
    tellAll(&Consumer::drain);
}

void TimedStage::check(const char* step) {
    drain();
    tellAll([&](Consumer& one) {
        if (const std::vector<std::string> wrong = one.differences(); !wrong.empty()) {
            throw std::runtime_error("after " + std::string(step) + ", " + std::to_string(wrong.size()) +
                                     " users are wrong; " + wrong.front());
        }
        tally_.add(Counted::UsersCompared, EventQueue::users);
    });
    qInfo("%ld delivered: right after %s", tally_[Counted::Delivered], step);
    queue_.setOpen(true);
}

} // namespace unread::test
