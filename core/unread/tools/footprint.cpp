#include "unread/tools/footprint.h"
#include "unread/tools/id_holder.h"

#include <algorithm>
#include <bit>

namespace unread::footprint {
namespace {

constexpr std::int64_t tableEntry = 24;
constexpr std::int64_t objectHeader = 16;

} // namespace

std::int64_t text(std::int64_t length) {
    const std::int64_t header = length < 32 ? 1 : length < 256 ? 3 : length < 65536 ? 5 : 9;
    return allocation(header + length + 1);
}

std::int64_t allocation(std::int64_t requested) {
    if (requested <= 8) {
        return 8;
    }
    // Four classes for each doubling, none finer than 16 bytes.
    const auto step =
        std::max<std::int64_t>(16, static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(requested)) / 8));
    return (requested + step - 1) / step * step;
}

std::int64_t bareKey(std::size_t keyLength) {
    return tableEntry + text(static_cast<std::int64_t>(keyLength)) + objectHeader + lifetimeEntry;
}

std::int64_t stringKey(std::size_t keyLength, std::int64_t valueLength) {
    if (valueLength <= longestEmbeddedString) {
        return bareKey(keyLength) + allocation(objectHeader + 4 + valueLength) - objectHeader;
    }
    return bareKey(keyLength) + text(valueLength);
}

std::int64_t hashKey(std::size_t keyLength, std::span<const std::int64_t> lengths) {
    const std::int64_t fields = std::ssize(lengths) / 2;
    const bool listed =
        fields <= 128 && std::ranges::all_of(lengths, [](auto one) { return one <= longestListedField; });
    std::int64_t bytes = 0;
    for (const std::int64_t length : lengths) {
        bytes += listed ? length + 2 : text(length);
    }
    return bareKey(keyLength) +
           (listed ? allocation(7 + bytes) : 56 + bucketBytes(fields) + fields * tableEntry + bytes);
}

std::int64_t hashKey(std::size_t keyLength, std::span<const std::string> fields) {
    std::vector<std::int64_t> lengths;
    std::ranges::transform(fields, std::back_inserter(lengths), [](const auto& one) { return std::ssize(one); });
    return hashKey(keyLength, lengths);
}

std::int64_t setKey(std::size_t keyLength, std::int64_t members) {
    if (members <= largestIntset) {
        return bareKey(keyLength) + allocation(8 + 8 * members);
    }
    const auto buckets = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(members)));
    return bareKey(keyLength) + 56 + 8 * buckets + members * (tableEntry + text(15));
}

Cost of(Scheme scheme, const Shape& shape, const Settings& settings) {
    Cost cost = holderOf(scheme).cost(shape, settings);
    cost.count = traitsOf(scheme).counted ? bareKey(shape.keyLength) : cost.count;
    return cost;
}

} // namespace unread::footprint
