#include "unread/schemes/timed_field.h"

#include "redis/hashing.h"
#include "unread/schemes/big_endian.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::size_t markerOnlyBytes = 12;

/// A stamp has only the low bits of a time. It stands for the latest such time that is not after `head`.
std::vector<TimedItem> itemsIn(std::string_view bytes, std::size_t size, std::int64_t head) {
    const std::int64_t lowBits = (std::int64_t{1} << (8 * (size - 4) - 1)) - 1;
    std::vector<TimedItem> items;
    items.reserve(bytes.empty() ? 0 : bytes.size() / size + 1); // Most are read in order to add one.
    items.resize(bytes.size() / size);
    const char* at = bytes.data();
    for (TimedItem& item : items) {
        const std::int64_t stamp = size == 9 ? bigEndian({at + 4, 5}) : bigEndian({at + 4, 4});
        item.number = bigEndian({at, 4});
        item.time = Timestamp(Millis(head - ((head - (stamp >> 1)) & lowBits)));
        item.undated = (stamp & 1) == 1;
        at += size;
    }
    return items;
}

} // namespace

std::int64_t timedFingerprintOf(std::string_view id) {
    return bigEndian({redis::sha1(id).data(), 4});
}

std::optional<TimedField> TimedField::parse(std::string_view bytes) {
    if (!bytes.starts_with('\1') || (bytes.size() != markerOnlyBytes && std::ssize(bytes) < timedHeadBytes)) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t at, std::size_t width) { return bigEndian({&bytes[at], width}); };
    const bool onlyMarker = bytes.size() == markerOnlyBytes;
    const std::int64_t head = number(1, 6);
    TimedField field{Millis(number(7, 5))};
    if (const std::int64_t marker = onlyMarker ? head : number(12, 6); marker > 0) {
        field.marker = Timestamp(Millis(marker));
    }
    if (!onlyMarker) {
        const auto size = static_cast<std::size_t>(timedItemBytes(field.retention));
        const std::size_t counts = size * static_cast<std::size_t>(number(18, 1));
        const std::size_t retractions = size * static_cast<std::size_t>(number(19, 2));
        const std::string_view items = bytes.substr(timedHeadBytes);
        if (counts + retractions > items.size() || items.size() % size != 0) {
            return std::nullopt;
        }
        field.counts = itemsIn(items.substr(0, counts), size, head);
        field.retractions = itemsIn(items.substr(counts, retractions), size, head);
        field.messages = itemsIn(items.substr(counts + retractions), size, head);
    }
    return field.retention > Millis(0) ? std::optional(std::move(field)) : std::nullopt;
}

std::string TimedField::bytes() const {
    const auto size = static_cast<std::size_t>(timedItemBytes(retention));
    const std::size_t items = counts.size() + retractions.size() + messages.size();
    std::string out(isOnlyMarker() ? markerOnlyBytes : timedHeadBytes + size * items, '\1');
    char* at = putNumber(out.data() + 1, unixMillis(headTime()), 6);
    at = putNumber(at, retention.count(), 5);
    if (isOnlyMarker()) {
        return out;
    }
    at = putNumber(at, unixMillis(marker.value_or(Timestamp())), 6);
    at = putNumber(at, std::ssize(counts), 1);
    at = putNumber(at, std::ssize(retractions), 2);
    for (const auto* kind : {&counts, &retractions, &messages}) {
        for (const TimedItem& item : *kind) {
            const std::int64_t stamp = 2 * unixMillis(item.time) + (item.undated ? 1 : 0);
            at = putNumber(at, item.number, 4);
            at = size == 9 ? putNumber(at, stamp, 5) : putNumber(at, stamp, 4);
        }
    }
    return out;
}

std::int64_t TimedField::count() const {
    std::int64_t total = std::ssize(messages);
    for (const TimedItem& item : counts) {
        total += item.number;
    }
    return total;
}

Timestamp TimedField::newestMessage() const {
    Timestamp newest = messages.empty() ? Timestamp() : messages.back().time;
    for (const TimedItem& item : counts) {
        newest = std::max(newest, item.time);
    }
    return newest;
}

Timestamp TimedField::headTime() const {
    const Timestamp read = marker.value_or(Timestamp());
    const Timestamp retracted = retractions.empty() ? Timestamp() : retractions.back().time;
    return isOnlyMarker() ? read : timedEnd(std::max({read, retracted, newestMessage()}), retention) - retention;
}

void TimedField::prune(Timestamp now, std::optional<Timestamp> userMarker) {
    const Timestamp passed = now - retention;
    marker = std::max(marker, userMarker);
    marker = marker > passed ? marker : std::nullopt;
    const Timestamp covered = marker.value_or(passed);
    for (auto* items : {&counts, &retractions, &messages}) {
        std::erase_if(*items, [&](const TimedItem& item) { return item.time <= (item.undated ? passed : covered); });
    }
}

} // namespace unread
