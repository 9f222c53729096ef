#include "unread/schemes/timed_field.h"

#include "redis/hashing.h"
#include "unread/schemes/big_endian.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::size_t markerOnlyBytes = 12;

/// Four bytes, highest first. Written out, this becomes two instructions.
std::int64_t wordAt(const char* at) {
    const auto byte = [at](int i) -> std::uint32_t { return static_cast<unsigned char>(at[i]); };
    return byte(0) << 24U | byte(1) << 16U | byte(2) << 8U | byte(3);
}

void putWord(char* at, std::int64_t word) {
    const std::array bytes{static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
                           static_cast<char>(word)};
    std::ranges::copy(bytes, at);
}

/// A stamp has only the low bits of a time. It stands for the latest such time that is not after `head`.
std::vector<TimedItem> itemsIn(std::string_view bytes, std::size_t size, std::int64_t head) {
    const std::int64_t lowBits = (std::int64_t{1} << (8 * (size - 4) - 1)) - 1;
    std::vector<TimedItem> items;
    items.reserve(bytes.empty() ? 0 : bytes.size() / size + 1); // Most are read in order to add one.
    for (const char* at = bytes.data(); at != bytes.data() + bytes.size(); at += size) {
        const std::int64_t stamp = wordAt(at + size - 4) + (size == 9 ? bigEndian({at + 4, 1}) << 32 : 0);
        items.push_back({wordAt(at), Timestamp(Millis(head - ((head - (stamp >> 1)) & lowBits))), (stamp & 1) == 1});
    }
    return items;
}

} // namespace

std::int64_t timedFingerprintOf(std::string_view id) {
    return wordAt(redis::sha1(id).data());
}

std::optional<TimedField> TimedField::parse(std::string_view bytes) {
    if (!bytes.starts_with('\1') || (bytes.size() != markerOnlyBytes && std::ssize(bytes) < timedHeadBytes)) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t at, std::size_t width) { return bigEndian(bytes.substr(at, width)); };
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
    const std::size_t length = timedHeadBytes + size * (counts.size() + retractions.size() + messages.size());
    std::string out;
    out.reserve(length);
    out += '\1';
    putNumber(out, unixMillis(headTime()), 6);
    putNumber(out, retention.count(), 5);
    if (isOnlyMarker()) {
        return out;
    }
    putNumber(out, unixMillis(marker.value_or(Timestamp())), 6);
    putNumber(out, std::ssize(counts), 1);
    putNumber(out, std::ssize(retractions), 2);
    out.resize(length);
    char* at = out.data() + timedHeadBytes;
    for (const auto* items : {&counts, &retractions, &messages}) {
        for (const TimedItem& item : *items) {
            const std::int64_t stamp = 2 * unixMillis(item.time) + (item.undated ? 1 : 0);
            putWord(at, item.number);
            at[4] = static_cast<char>(stamp >> 32); // A narrow stamp overwrites it.
            putWord(at + size - 4, stamp);
            at += size;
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
