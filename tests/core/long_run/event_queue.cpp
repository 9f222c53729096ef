#include "event_queue.h"

#include "support/test_fleet.h"

namespace unread::test {

std::vector<DatedEvent> EventQueue::take() {
    constexpr std::size_t backlog = 2000;
    const std::lock_guard lock(mutex_);
    std::vector<DatedEvent> taken;
    while (open_ && waiting_.size() < backlog) {
        truth_.take(waiting_.emplace_back(happen()));
    }
    while (taken.size() < 60 && !waiting_.empty()) {
        std::swap(waiting_[random_() % waiting_.size()], waiting_.back());
        taken.push_back(waiting_.back());
        if (random_() % 5 != 0) {
            waiting_.pop_back();
        }
    }
    return taken;
}

/// A list has no more ids than the cap, and no two share a fingerprint. A few users are hot, so that writers meet.
DatedEvent EventQueue::happen() {
    using enum DatedEvent::Kind;
    const auto roll = random_() % 200;
    return {roll < 4    ? Read
            : roll < 40 ? Retraction
                        : Message,
            userName(random_() % (random_() % 4 == 0 ? 3 : users)),
            roll == 0 ? "" : std::array{"trade", "item", "refund"}.at(random_() % 3),
            idOf(static_cast<std::int64_t>(random_() % 100)), systemTime() - Millis(10 * (random_() % 500))};
}

void EventQueue::putBack(DatedEvent event) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(event));
}

void EventQueue::setOpen(bool open) {
    const std::lock_guard lock(mutex_);
    open_ = open;
}

std::string EventQueue::countsOf(std::size_t user) {
    const std::lock_guard lock(mutex_);
    std::string text;
    for (const auto& [type, count] : truth_.counts(userName(user), systemTime())) {
        text += (text.empty() ? "" : " ") + type + "=" + std::to_string(count);
    }
    return text.empty() ? "none" : text;
}

} // namespace unread::test
