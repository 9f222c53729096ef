#include "ops/jobs/move/pair_scan.h"

#include "ops/fleet/scan/scanner.h"
#include "unread/list_reader.h"

#include <algorithm>

namespace unread::ops {

std::vector<Error> scanPair(const FleetPair& pair, JobControl& control, bool fullSpeed, Millis patience,
                            const PairVisitor& visit) {
    control.beginPhase(JobPhase::Finding, 0);
    for (Fleet* fleet : {&pair.from, &pair.to}) {
        std::ranges::for_each(countKeys(*fleet), [&](const auto& node) { control.growTotal(node.second); });
    }
    std::vector<Error> failures;
    for (const Side side : bothSides) {
        const auto onPage = [&](ScanPage& page) {
            std::erase_if(page.lists, [&](const ListInfo& list) {
                const ParsedKey key{traitsOf(pair.from.keyspace().nearestSupported(list.scheme)).holder, list.id.user,
                                    list.id.type};
                return list.misplaced ||
                       (side == Side::Old && pair.shares().empty() && pair.belongsToNew(key, *page.node));
            });
            visit(side, page.lists);
            control.advance(std::ssize(page.keys) + std::ssize(page.otherKeys));
            return control.proceed();
        };
        std::ranges::move(
            scanFleet(pair[side], {.fullSpeed = fullSpeed, .patience = patience, .stop = control.stopToken()}, onPage),
            std::back_inserter(failures));
    }
    return failures;
}

std::vector<ListId> onlyInNew(const FleetPair& pair, std::span<const ListInfo> lists) {
    std::vector<ListId> names;
    for (const ListInfo& list : lists) {
        // A marker or a retraction is true whichever fleet has it, and counts nothing.
        if (!pair.shared(list.id.user) && !list.onlyRemembers()) {
            names.push_back(list.id);
        }
    }
    const auto inOld = ListReader(pair.from.keyspace()).readCounts(names);
    std::vector<ListId> absent;
    for (std::size_t i = 0; i < names.size(); ++i) {
        // One that cannot be read is looked at too, and fails there with the reason.
        if (!inOld[i].ok() || !inOld[i].value().exists) {
            absent.push_back(std::move(names[i]));
        }
    }
    return absent;
}

} // namespace unread::ops
