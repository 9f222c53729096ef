#include "consumer.h"

#include "redis/text.h"

namespace unread::test {

Consumer::Consumer(ClientKind kind, EventQueue& queue, Millis rest, Tally& tally)
    : queue_(queue), rest_(rest), tally_(tally),
      thread_([this, kind](const std::stop_token& stop) { run(kind, stop); }) {}

std::future<void> Consumer::order(std::function<void(Consumer&)> work) {
    const std::lock_guard lock(mutex_);
    order_ = std::packaged_task<void()>([this, work = std::move(work)] {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        work(*this);
    });
    return order_.get_future();
}

void Consumer::run(ClientKind kind, const std::stop_token& stop) {
    client_ = ClientDriver::start(kind);
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        std::packaged_task<void()> work = std::move(order_);
        lock.unlock();
        if (work.valid()) {
            work();
        }
        try {
            std::this_thread::sleep_for(!failure_ && makeRound() ? rest_ : Millis(5));
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
    }
    client_.reset();
}

void Consumer::open(const std::string& request) {
    if (const std::string answer = client_->ask(request); answer != "ok") {
        throw std::runtime_error(request + " gave " + answer);
    }
}

void Consumer::replayLastMinute() {
    std::ranges::transform(lastMinute_, std::back_inserter(toReplay_), &Delivered::event);
}

void Consumer::drain() {
    while (makeRound()) {
    }
}

bool Consumer::makeRound() {
    const bool replays = !toReplay_.empty();
    std::vector<DatedEvent> events = replays ? std::vector<DatedEvent>() : queue_.take();
    for (; events.size() < 500 && !toReplay_.empty(); toReplay_.pop_front()) {
        events.push_back(toReplay_.front());
    }
    const auto now = SteadyClock::now();
    const std::vector<std::string> answers = deliver(events);
    bool unknown = false;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const std::string& answer = answers.at(i);
        const Counted outcome = answer.starts_with("OutcomeUnknown") ? Counted::Unknown
                                : answer.starts_with("Unreachable")  ? Counted::Unreachable
                                : answer.starts_with("OutOfMemory")  ? Counted::RefusedWhenFull
                                : replays                            ? Counted::Replayed
                                                                     : Counted::Delivered;
        const bool answered = outcome == Counted::Replayed || outcome == Counted::Delivered;
        if (answered && std::isupper(answer.at(0)) != 0) {
            throw std::runtime_error(events[i].request() + " gave " + answer);
        }
        tally_.add(outcome);
        if (!answered && (replays || outcome != Counted::Unknown)) {
            queue_.putBack(events[i]);
        } else if (!replays) {
            lastMinute_.push_back({now, events[i]});
            unknown = unknown || !answered;
        }
    }
    while (!lastMinute_.empty() && lastMinute_.front().at < now - std::chrono::minutes(1)) {
        lastMinute_.pop_front();
    }
    if (unknown) {
        replayLastMinute();
    }
    return !events.empty();
}

/// Puts the events in the order in which they are sent: a batch of messages, one of retractions, and the rest alone.
std::vector<std::string> Consumer::deliver(std::vector<DatedEvent>& events) {
    using enum DatedEvent::Kind;
    const auto batchOf = [](const DatedEvent& event) {
        const bool alone = event.kind == Read || unixMillis(event.time) % 23 == 0;
        return std::string_view(alone ? "" : event.kind == Message ? "many" : "retracts");
    };
    std::ranges::stable_sort(events, {}, batchOf);
    std::vector<std::string> answers;
    for (auto next = events.begin(); next != events.end();) {
        const std::string_view verb = batchOf(*next);
        if (verb.empty()) {
            answers.push_back(client_->ask((next++)->request()));
            continue;
        }
        std::string request(verb);
        for (; next != events.end() && batchOf(*next) == verb; ++next) {
            request +=
                " " + next->user + " " + next->type + " " + next->id + " @" + std::to_string(unixMillis(next->time));
        }
        const std::string answer = client_->ask(request);
        for (const std::string_view one : split(answer, ',')) {
            answers.emplace_back(trimmed(one));
        }
    }
    return answers;
}

std::vector<std::string> Consumer::differences() {
    std::string request = "everyone";
    for (std::size_t user = 0; user < EventQueue::users; ++user) {
        request += " " + EventQueue::userName(user);
    }
    const std::string answer = client_->ask(request);
    const auto counts = split(answer, ',');
    std::vector<std::string> found;
    for (std::size_t user = 0; user < EventQueue::users; ++user) {
        if (const std::string truth = queue_.countsOf(user); trimmed(counts.at(user)) != truth) {
            found.push_back(EventQueue::userName(user) + " has " + std::string(counts[user]) + ", not " + truth);
        }
    }
    return found;
}

} // namespace unread::test
