#include "unread/resident.h"

#include "unread/footprint.h"

#include <algorithm>
#include <bit>

namespace unread::footprint {
namespace {

constexpr std::int64_t allocatedEntry = 32;
/// What the allocator adds to the entry that MEMORY USAGE counts for each key.
constexpr std::int64_t entryRounding = 8;

std::int64_t bucketBytes(std::int64_t entries) {
    return 8 * static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>(4, entries))));
}

std::int64_t residentSet(std::int64_t members, const Naming& naming) {
    if (members <= largestIntset && !naming.textId) {
        return setKey(naming.holderKey, members) + entryRounding;
    }
    // Each write moves one bucket to a table that has doubled, and the old table stays until its last one is moved.
    // Of its buckets, 63% are in use.
    const std::int64_t buckets = bucketBytes(members);
    const bool moving = members > 4 && members * 16 < buckets * 163 / 100;
    return bareKey(naming.holderKey) + entryRounding + allocation(56) + buckets + (moving ? buckets / 2 : 0) +
           members * (allocatedEntry + text(naming.textId.value_or(15)));
}

std::int64_t residentCounter(std::int64_t count, const Naming& naming) {
    // All keys that hold the same small number share one object.
    constexpr std::int64_t sharedIntegers = 10'000;
    return bareKey(naming.counterKey) + entryRounding - (count < sharedIntegers ? allocation(16) : 0);
}

} // namespace

Resident resident(Scheme scheme, std::span<const std::int64_t> lists, const Naming& naming, const Settings& settings,
                  std::int64_t days) {
    const SchemeTraits traits = traitsOf(scheme);
    Resident total;
    const auto add = [&](std::int64_t bytes) { total = {total.bytes + bytes, total.keys + 1}; };
    std::int64_t packedEntries = 0;
    for (const std::int64_t ids : lists) {
        if (traits.holder == KeyKind::Packed) {
            packedEntries +=
                9 + static_cast<std::int64_t>(naming.type) + 3 * std::min(ids, days) + 3 * std::min(ids, settings.cap);
        } else if (traits.holder == KeyKind::Filter) {
            const auto length = static_cast<std::int64_t>(settings.bloom.bitBytes() + BloomGeometry::trailerBytes);
            add(stringKey(naming.holderKey, length) + entryRounding);
        } else {
            add(residentSet(ids, naming));
        }
        if (traits.counted) {
            add(residentCounter(ids, naming));
        }
    }
    if (packedEntries > 0) {
        add(stringKey(naming.holderKey, 6 + packedEntries) + entryRounding);
    }
    return total;
}

std::int64_t keyTables(std::int64_t keys) {
    return 2 * bucketBytes(keys);
}

} // namespace unread::footprint
