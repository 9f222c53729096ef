#include "ops/lists/planner/fleet_workload.h"

#include "unread/servers/batch.h"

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
    Batch batch;
    std::vector<Batch::Ticket> pages;
    // The rows come in the order of SCAN, which has nothing to do with their ids.
    for (ListTable::Index i = 0; i < census.table.size() && pages.size() < setsLookedAt; ++i) {
        if (const ListRow row = census.table[i]; row.setSize) {
            (void)attempt([&] {
                const ListId list{std::string(row.user), std::string(row.type)};
                pages.push_back(
                    batch.add("SSCAN", fleet.keyspace().locateByRule(KeyKind::Set, list), {"0", "COUNT", "5"}));
            });
        }
    }
    batch.run();
    std::int64_t sets = 0;
    std::int64_t textSets = 0;
    std::int64_t lengths = 0;
    for (const Batch::Ticket& page : pages) {
        const auto ids = attempt([&] { return batch[page].value().at(1).texts(); });
        if (!ids.ok() || ids.value().empty()) {
            continue;
        }
        ++sets;
        if (const auto text = std::ranges::find_if_not(ids.value(), isPlainInteger); text != ids.value().end()) {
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
