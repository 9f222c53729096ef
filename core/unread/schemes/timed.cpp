#include "unread/schemes/timed.h"

#include "unread/schemes/big_endian.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

const TimedItem* itemFor(const std::vector<TimedItem>& items, std::string_view id) {
    const auto found = std::ranges::find(items, timedFingerprintOf(id), &TimedItem::number);
    return found != items.end() ? &*found : nullptr;
}

} // namespace

Timestamp TimedEntry::ends() const {
    const Timestamp retracted = retractions.empty() ? Timestamp() : retractions.back().time;
    return retention +
           (count() > 0 ? newestMessage() : std::max(retracted, std::max(marker, lastRead).value_or(Timestamp())));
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
    auto parsed = TimedField::parse(field);
    if (const std::int64_t format = bigEndian(field.substr(0, 1)); format > 1 && format < 16) {
        throw Error(ErrorKind::Damaged, words::laterFormat(words::theValue, format));
    }
    requireIntact(parsed.has_value());
    TimedEntry entry{std::move(*parsed)};
    entry.prune(now, userMarker);
    if (const auto read = std::ranges::find(entry.retractions, lastReadFingerprint, &TimedItem::number);
        read != entry.retractions.end()) {
        entry.lastRead = read->time;
        entry.retractions.erase(read);
    }
    return entry;
}

} // namespace unread
