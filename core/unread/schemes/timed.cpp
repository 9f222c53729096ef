#include "unread/schemes/timed.h"

#include "redis/command.h"
#include "unread/schemes/big_endian.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

const TimedItem* itemFor(const std::vector<TimedItem>& items, std::string_view id) {
    const auto found = std::ranges::find(items, timedFingerprintOf(id), &TimedItem::number);
    return found != items.end() ? &*found : nullptr;
}

Timestamp latestOf(const std::vector<TimedItem>& items) {
    return items.empty() ? Timestamp() : std::ranges::max(items, {}, &TimedItem::time).time;
}

} // namespace

std::int64_t timedFingerprintOf(std::string_view id) {
    return parseNumber<std::int64_t>(redis::sha1Hex(id).substr(0, 8), 16).value_or(0);
}

std::int64_t TimedEntry::count() const {
    std::int64_t total = std::ssize(messages);
    for (const TimedItem& item : counts) {
        total += item.number;
    }
    return total;
}

Timestamp TimedEntry::ends() const {
    return retention + (count() > 0
                            ? std::max(latestOf(messages), latestOf(counts))
                            : std::max(latestOf(retractions), std::max(marker, lastRead).value_or(Timestamp())));
}

bool TimedEntry::holds(std::string_view id) const {
    return itemFor(messages, id) != nullptr;
}

std::optional<Timestamp> TimedEntry::retractionOf(std::string_view id) const {
    const TimedItem* found = itemFor(retractions, id);
    return found != nullptr ? std::optional(found->time) : std::nullopt;
}

bool TimedEntry::mergeable() const {
    return counts.empty() && std::ranges::none_of(messages, &TimedItem::undated);
}

TimedEntry decodeTimed(std::string_view field, Timestamp now, std::optional<Timestamp> userMarker) {
    const std::int64_t format = takeNumber(field, 1);
    if (format > 1 && format < 16) {
        throw Error(ErrorKind::Damaged, words::laterFormat(words::theValue, format));
    }
    const std::int64_t newest = takeNumber(field, 6);
    TimedEntry entry{Millis(takeNumber(field, 5))};
    requireIntact(format == 1 && entry.retention > Millis(0));
    const bool onlyMarker = field.empty();
    const Timestamp passed = now - entry.retention;
    const Timestamp own(Millis(onlyMarker ? newest : takeNumber(field, 6)));
    if (const Timestamp marker = std::max(own, userMarker.value_or(own)); marker > passed) {
        entry.marker = marker;
    }
    if (onlyMarker) {
        return entry;
    }
    const std::int64_t size = timedItemBytes(entry.retention);
    const auto takeItems = [&](std::int64_t count) {
        const std::int64_t span = std::int64_t{1} << (8 * (size - 4) - 1);
        std::vector<TimedItem> items;
        for (; count > 0; --count) {
            const std::int64_t number = takeNumber(field, 4);
            const std::int64_t stamp = takeNumber(field, size - 4);
            const TimedItem item{number, Timestamp(Millis(newest - (newest + span - stamp / 2) % span)),
                                 stamp % 2 == 1};
            if (item.time > passed && (item.undated || item.time > entry.marker)) {
                items.push_back(item);
            }
        }
        return items;
    };
    const std::int64_t counts = takeNumber(field, 1);
    const std::int64_t retractions = takeNumber(field, 2);
    entry.counts = takeItems(counts);
    entry.retractions = takeItems(retractions);
    if (const auto read = std::ranges::find(entry.retractions, 0, &TimedItem::number);
        read != entry.retractions.end()) {
        entry.lastRead = read->time;
        entry.retractions.erase(read);
    }
    entry.messages = takeItems(std::ssize(field) / size);
    requireIntact(field.empty());
    return entry;
}

} // namespace unread
