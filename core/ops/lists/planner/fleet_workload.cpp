#include "ops/lists/planner/fleet_workload.h"

#include "unread/list_reader.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t setsLookedAt = 40;

/// As a server decides it: in 64 bits, and written in the one usual way.
bool isPlainInteger(const std::string& id) {
    const auto number = parseNumber<std::int64_t>(id);
    return number && std::to_string(*number) == id;
}

} // namespace

Workload workloadOf(Fleet& fleet, const Census& census) {
    Workload workload = Workload::counted(census);
    std::vector<ListInfo> lists;
    // The rows come in the order of SCAN, which has nothing to do with their ids.
    for (ListTable::Index i = 0; i < census.table.size() && lists.size() < setsLookedAt; ++i) {
        if (const ListRow row = census.table[i]; row.setSize) {
            lists.push_back({.id = {std::string(row.user), std::string(row.type)}, .setSize = row.setSize});
        }
    }
    std::int64_t sets = 0;
    std::int64_t textSets = 0;
    std::int64_t lengths = 0;
    for (const std::vector<std::string>& ids : ListReader(fleet.keyspace()).someMembers(lists)) {
        sets += ids.empty() ? 0 : 1;
        if (const auto text = std::ranges::find_if_not(ids, isPlainInteger); text != ids.end()) {
            ++textSets;
            lengths += std::ssize(*text);
        }
    }
    if (sets > 0) {
        workload.textIdLength = 2 * textSets > sets ? std::optional(lengths / textSets) : std::nullopt;
    }
    return workload;
}

} // namespace unread::ops
