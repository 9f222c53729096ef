#include "unread/schemes/user_key.h"

#include "unread/schemes/big_endian.h"

#include <algorithm>

namespace unread {
namespace {

constexpr char packedField = '\x81';

/// Gives whether it has anything that has not ended.
bool decodeField(Entry& entry, std::string_view field, Timestamp now, std::optional<Timestamp> userMarker) {
    if (field.starts_with(packedField)) {
        takeBytes(field, 7);
        const Millis dayLength(takeNumber(field, 5));
        return !entry.packed.emplace(decodePackedBody(field, dayLength, now)).days.empty();
    }
    const TimedEntry& timed = entry.timed.emplace(decodeTimed(field, now, userMarker));
    return timed.hasItems() || timed.marker > userMarker;
}

} // namespace

std::vector<Entry> entriesOfValue(std::string_view value, Timestamp now) {
    std::vector<Entry> entries;
    for (PackedEntry& packed : decodePacked(value, now)) {
        entries.push_back({packed.type, packed.storedBytes, std::move(packed)});
    }
    return entries;
}

std::vector<Entry> entriesOfHash(std::span<const std::string> fields, Timestamp now) {
    // A scan may give a field twice, and the later counts. In this order the marker for all types comes first.
    std::vector<std::pair<std::string_view, const std::string*>> byType;
    byType.reserve(fields.size() / 2);
    for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
        byType.emplace_back(fields[i], &fields[i + 1]);
    }
    std::ranges::sort(byType);
    std::vector<Entry> entries;
    entries.reserve(byType.size());
    std::optional<Timestamp> userMarker;
    for (std::size_t i = 0; i < byType.size(); ++i) {
        const std::string_view type = byType[i].first;
        const std::string& field = *byType[i].second;
        if (i + 1 < byType.size() && byType[i + 1].first == type) {
            continue;
        }
        Entry& entry = entries.emplace_back(Entry{std::string(type), type.size() + field.size()});
        const auto present = attempt([&] { return decodeField(entry, field, now, userMarker); });
        if (!present.ok()) {
            entry.problem = present.error();
        } else if (type.empty() && entry.timed) {
            userMarker = entry.timed->marker;
        }
        if (present.ok() && !present.value()) {
            entries.pop_back();
        }
    }
    return entries;
}

} // namespace unread
