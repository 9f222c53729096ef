#include "unread/tools/resident.h"

#include "unread/tools/id_holder.h"
#include "unread/tools/server_costs.h"

#include <bit>

namespace unread::footprint {

const ServerCosts& NameLengths::costs() const {
    static const ServerCosts unmeasured;
    return server != nullptr ? *server : unmeasured;
}

std::int64_t bucketBytes(std::int64_t entries) {
    return 8 * static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>(4, entries))));
}

Resident resident(Scheme scheme, std::span<const std::int64_t> lists, const NameLengths& lengths,
                  const Settings& settings, std::int64_t days) {
    Resident total = holderOf(scheme).resident(lists, lengths, settings, days);
    for (const std::int64_t count : lists.first(traitsOf(scheme).counted ? lists.size() : 0)) {
        // Only small numbers can be shared.
        constexpr std::int64_t sharedIntegers = 10'000;
        const std::int64_t excess = lengths.costs().counter.resident;
        total.bytes +=
            bareKey(lengths.counterKey) + (count < sharedIntegers ? excess : std::max(excess, entryRounding));
        ++total.keys;
    }
    return total;
}

std::int64_t keyTables(std::int64_t keys) {
    return ServerCosts().keyTables(keys);
}

} // namespace unread::footprint
