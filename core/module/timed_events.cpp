#include "module/timed_events.h"

#include <algorithm>
#include <ranges>

namespace unread::module {
namespace {

using Items = std::vector<TimedItem>;

auto findItem(Items& items, std::int64_t fingerprint) {
    return std::ranges::find(items, fingerprint, &TimedItem::number);
}

std::optional<TimedItem> itemOf(Items& items, std::int64_t fingerprint) {
    const auto found = findItem(items, fingerprint);
    return found != items.end() ? std::optional(*found) : std::nullopt;
}

void removeItem(Items& items, std::int64_t fingerprint) {
    if (const auto found = findItem(items, fingerprint); found != items.end()) {
        items.erase(found);
    }
}

/// Counts a message whose id is no longer held. Those of one day end with the newest of them.
void addToCounts(TimedField& list, const TimedItem& message) {
    const Millis day = (list.retention + Millis(6)) / 7;
    for (TimedItem& count : list.counts | std::views::reverse) {
        if (count.undated == message.undated &&
            count.time.time_since_epoch() / day == message.time.time_since_epoch() / day) {
            count = {count.number + 1, std::max(count.time, message.time), count.undated};
            return;
        }
    }
    list.counts.push_back({1, message.time, message.undated});
}

/// Puts the item in its place by time. The list then keeps the newest `cap` of each kind, and counts other messages.
void insertItem(TimedField& list, Items& items, const TimedItem& item, std::size_t cap) {
    items.insert(std::ranges::upper_bound(items, item.time, {}, &TimedItem::time), item);
    const auto firstKept = [cap](Items& all) {
        return all.end() - static_cast<std::ptrdiff_t>(std::min(all.size(), cap));
    };
    std::for_each(list.messages.begin(), firstKept(list.messages), [&](auto& old) { addToCounts(list, old); });
    list.messages.erase(list.messages.begin(), firstKept(list.messages));
    list.retractions.erase(list.retractions.begin(), firstKept(list.retractions));
}

/// A dated message wins over an undated one with the same id, and otherwise the later does.
bool outranks(const TimedItem& message, const std::optional<TimedItem>& held) {
    return !held || (held->undated == message.undated ? message.time > held->time : held->undated);
}

} // namespace

MessageOutcome addMessage(TimedField& list, std::int64_t fingerprint, std::optional<Timestamp> at, const Rules& rules) {
    const auto retraction = itemOf(list.retractions, fingerprint);
    if (at && *at <= rules.now - rules.retention) {
        return {MessageState::TooOld};
    }
    if (at && (at <= list.marker || (retraction && at <= retraction->time))) {
        return {MessageState::Covered};
    }
    const TimedItem message{fingerprint, at.value_or(rules.now), !at};
    auto held = itemOf(list.messages, fingerprint);
    if (held && held->time <= rules.now - rules.retention) {
        held.reset();
    }
    if (!outranks(message, held)) {
        return {MessageState::Repeat};
    }
    if (list.retention != rules.retention) {
        list.retention = rules.retention;
        list.prune(rules.now);
    }
    if (held) {
        removeItem(list.messages, fingerprint);
    }
    if (at) {
        removeItem(list.retractions, fingerprint);
    }
    insertItem(list, list.messages, message, rules.cap);
    return {held ? MessageState::Repeat : MessageState::New, true};
}

RetractionOutcome retractMessage(TimedField& list, std::int64_t fingerprint, std::optional<Timestamp> at,
                                 const Rules& rules) {
    const auto held = itemOf(list.messages, fingerprint);
    const auto earlier = itemOf(list.retractions, fingerprint);
    const Timestamp sent = held && !held->undated ? held->time : Timestamp();
    const Timestamp time = at.value_or(std::max(rules.now, sent));
    const bool matters = time > list.marker && time > rules.now - list.retention && (!earlier || time > earlier->time);
    if (time < sent || !(matters || held)) {
        return {};
    }
    // The first retraction of an id that is not held is taken for one of the counted.
    const bool wasCounted = !held && !earlier && !list.counts.empty();
    if (wasCounted && --list.counts.front().number <= 0) {
        list.counts.erase(list.counts.begin());
    }
    removeItem(list.messages, fingerprint);
    if (matters) {
        removeItem(list.retractions, fingerprint);
        insertItem(list, list.retractions, {fingerprint, time}, rules.cap);
    }
    return {held || wasCounted, true};
}

void markRead(TimedField& list, std::optional<Timestamp> upTo, bool notesTime, const Rules& rules) {
    std::erase_if(list.messages, [](const TimedItem& item) { return item.undated; });
    std::erase_if(list.counts, [](const TimedItem& item) { return item.undated; });
    // Without a time the marker goes to the newest dated message and no further: a later one may still be on its way.
    const Timestamp marker = upTo.value_or(list.newestMessage());
    if (notesTime) {
        removeItem(list.retractions, lastReadFingerprint);
        insertItem(list, list.retractions, {lastReadFingerprint, rules.now}, rules.cap);
    }
    list.prune(rules.now, marker);
}

} // namespace unread::module
