#include "unread/tools/id_holder.h"

#include "unread/schemes/timed.h"
#include "unread/tools/server_costs.h"

#include <algorithm>

namespace unread {
namespace footprint {
namespace {

std::int64_t residentSet(std::int64_t members, const NameLengths& lengths) {
    if (const auto measured = lengths.costs().measuredSet(members, lengths.textId.has_value())) {
        return *measured;
    }
    if (members <= largestIntset && !lengths.textId) {
        return setKey(lengths.holderKey, members) + lengths.costs().smallSet.resident;
    }
    // Each write moves one bucket to a table that has doubled, and the old table stays until its last one is moved.
    // Of its buckets, 63% are in use.
    const std::int64_t buckets = bucketBytes(members);
    const bool moving = members > 4 && members * 16 < buckets * 163 / 100;
    constexpr std::int64_t allocatedEntry = 32;
    return bareKey(lengths.holderKey) + entryRounding + allocation(56) + buckets + (moving ? buckets / 2 : 0) +
           members * (allocatedEntry + text(lengths.textId.value_or(15)));
}

constexpr IdHolder inSet{
    [](const Shape& shape, const Settings&) {
        return shape.ids > 0 ? Cost{setKey(shape.keyLength, shape.ids)} : Cost{.count = bareKey(shape.keyLength)};
    },
    [](std::span<const std::int64_t> lists, const NameLengths& lengths, const Settings&, std::int64_t) {
        Resident total{.keys = std::ssize(lists)};
        for (const std::int64_t ids : lists) {
            total.bytes += residentSet(ids, lengths);
        }
        return total;
    },
    [](const Settings&, double) { return 0.0; },
};

std::int64_t filterKey(std::size_t keyLength, const Settings& settings) {
    return stringKey(keyLength, static_cast<std::int64_t>(settings.bloom.bitBytes() + BloomGeometry::trailerBytes));
}

constexpr IdHolder inFilter{
    [](const Shape& shape, const Settings& settings) {
        return Cost{shape.ids > 0 ? filterKey(shape.keyLength, settings) : 0};
    },
    [](std::span<const std::int64_t> lists, const NameLengths& lengths, const Settings& settings, std::int64_t) {
        return Resident{std::ssize(lists) *
                            (filterKey(lengths.holderKey, settings) + lengths.costs().longString.resident),
                        std::ssize(lists)};
    },
    [](const Settings& settings, double ids) { return settings.bloom.missChance(settings.bloom.expectedFill(ids)); },
};

constexpr IdHolder inPackedValue{
    [](const Shape& shape, const Settings& settings) {
        // The user's value is rounded up as a whole: by a twelfth on average, and by 8 bytes when it is small.
        const auto rounded = [](std::int64_t bytes) { return bytes + bytes / 12; };
        constexpr std::int64_t entryFraming = 12;
        constexpr std::int64_t valueFraming = 6 + 4 + 6;
        return Cost{rounded(3 * std::min(shape.ids, settings.cap)),
                    rounded(entryFraming + static_cast<std::int64_t>(shape.typeLength)),
                    bareKey(shape.keyLength - std::min(shape.keyLength, shape.typeLength + 3)) + valueFraming};
    },
    [](std::span<const std::int64_t> lists, const NameLengths& lengths, const Settings& settings, std::int64_t days) {
        std::int64_t length = 6;
        for (const std::int64_t ids : lists) {
            length +=
                9 + static_cast<std::int64_t>(lengths.type) + 3 * std::min(ids, days) + 3 * std::min(ids, settings.cap);
        }
        const KeyExcess& excess =
            length <= longestEmbeddedString ? lengths.costs().shortString : lengths.costs().longString;
        return lists.empty() ? Resident() : Resident{stringKey(lengths.holderKey, length) + excess.resident, 1};
    },
    [](const Settings& settings, double ids) { return std::min(ids, static_cast<double>(settings.cap)) / (1 << 24); },
};

/// Past the cap it has a count for each day. A list that was read has only its marker.
std::int64_t timedField(std::int64_t ids, const Settings& settings, std::int64_t days) {
    const std::int64_t items = std::min(ids, settings.cap + days);
    return ids == 0 ? 12 : timedHeadBytes + items * timedItemBytes(settings.retention);
}

constexpr IdHolder inUserHash{
    [](const Shape& shape, const Settings& settings) {
        const std::int64_t field = timedField(shape.ids, settings, 1);
        const auto type = static_cast<std::int64_t>(shape.typeLength);
        // A long field makes the hash a table, in which each has an entry, a bucket and a share of the table's head.
        constexpr std::int64_t inTable = 24 + 12 + 8;
        const std::int64_t whole =
            field <= longestListedField ? (field + type + 4) * 13 / 12 : text(field) + text(type) + inTable;
        const std::int64_t ids = std::min(shape.ids, settings.cap) * timedItemBytes(settings.retention);
        return Cost{ids, whole - ids, bareKey(shape.keyLength - std::min(shape.keyLength, shape.typeLength + 3)) + 12};
    },
    [](std::span<const std::int64_t> lists, const NameLengths& lengths, const Settings& settings, std::int64_t days) {
        if (lists.empty()) {
            return Resident();
        }
        const auto type = static_cast<std::int64_t>(lengths.type);
        std::vector<std::int64_t> fields;
        std::int64_t excess = 0;
        for (const std::int64_t ids : lists) {
            const std::int64_t value = timedField(ids, settings, days);
            const HashExcess& measured = lengths.costs().fieldsOf(type + value);
            excess += fields.empty() ? measured.firstField : measured.furtherField;
            fields.insert(fields.end(), {type, value});
        }
        const bool table = lists.size() > 128 || std::ranges::max(fields) > longestListedField;
        return Resident{hashKey(lengths.holderKey, fields) + (table ? excess : lengths.costs().longString.resident), 1};
    },
    [](const Settings& settings, double ids) { return std::min(ids, static_cast<double>(settings.cap)) / 0x1p32; },
};

} // namespace
} // namespace footprint

const IdHolder& holderOf(Scheme scheme) {
    switch (scheme) {
    case Scheme::Set:
    case Scheme::SetCounter:
    // A shape is never planned for, so a rough figure will do.
    case Scheme::SortedSet:
    case Scheme::List:
    case Scheme::Hash:
    case Scheme::Counter:
        return footprint::inSet;
    case Scheme::Bloom:
        return footprint::inFilter;
    case Scheme::Packed:
        return footprint::inPackedValue;
    case Scheme::Timed:
        break;
    }
    return footprint::inUserHash;
}

} // namespace unread
