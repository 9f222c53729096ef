#include "ops/fleet/scan/topology_changes.h"

#include "redis/parallel.h"
#include "words/common.h"

#include <algorithm>
#include <set>

namespace unread::ops {
namespace {

/// A cluster node's own account of its slots, which is ahead of what the others have heard.
struct SlotClaims {
    std::vector<redis::Place> held{}; ///< Served or being imported.
    std::vector<redis::Place> leaving{};
};

SlotClaims askClaims(redis::Node& node) {
    SlotClaims claims;
    const auto reply = attempt([&] { return node.call({"CLUSTER", "NODES"}).text(); });
    const std::string text = reply.ok() ? reply.value() : "";
    for (const auto line : split(text, '\n')) {
        const auto fields = split(trimmed(line), ' ');
        constexpr std::size_t firstSlotField = 8;
        for (std::size_t i = firstSlotField; i < fields.size() && fields[2].find("myself") != std::string_view::npos;
             ++i) {
            // "7", "7-9", "[7->-id]" for one that is leaving, or "[7-<-id]".
            const bool moving = fields[i].starts_with('[');
            const auto parts = split(fields[i].substr(moving ? 1 : 0), '-');
            const auto first = parseNumber<std::uint16_t>(parts.front());
            const auto last = moving ? first : parseNumber<std::uint16_t>(parts.back());
            auto& slots = moving && parts.size() > 1 && parts[1] == ">" ? claims.leaving : claims.held;
            for (redis::Place slot = first.value_or(1); slot <= last.value_or(0); ++slot) {
                slots.push_back(slot);
            }
        }
    }
    return claims;
}

} // namespace

TopologyChanges findTopologyChanges(redis::Client& client, const redis::Topology& before,
                                    std::span<redis::Node* const> scanned, const std::set<Move>& covered) {
    std::vector<redis::Node*> asked =
        client.mode() == redis::Mode::Cluster ? client.primaries(Millis(0)) : std::vector<redis::Node*>();
    std::vector<SlotClaims> claims(asked.size());
    inParallel(asked.size(), [&](std::size_t i) { claims[i] = askClaims(*asked[i]); });
    const auto now = client.topology(Millis(0));

    const std::set<const redis::Node*> sources(scanned.begin(), scanned.end());
    std::set<redis::Node*> receivers;
    std::set<redis::Place> received;
    std::set<Move> moves;
    const auto noteHolder = [&](redis::Place place, redis::Node* holder) {
        if (place < before.owners.size() && holder != nullptr && holder != before.owners[place] &&
            (before.owners[place] == nullptr || sources.contains(before.owners[place]))) {
            received.insert(place);
            if (!covered.contains({place, holder})) {
                receivers.insert(holder);
                moves.emplace(place, holder);
            }
        }
    };
    for (redis::Place place = 0; place < now->owners.size(); ++place) {
        noteHolder(place, now->owners[place]);
    }
    for (std::size_t i = 0; i < asked.size(); ++i) {
        std::ranges::for_each(claims[i].held, [&](redis::Place slot) { noteHolder(slot, asked[i]); });
    }

    TopologyChanges found{{receivers.begin(), receivers.end()}, {}, std::move(moves)};
    for (std::size_t i = 0; i < asked.size(); ++i) {
        for (const redis::Place slot : claims[i].leaving) {
            if (sources.contains(asked[i]) && !received.contains(slot)) {
                found.unsettled =
                    Error(ErrorKind::Unreachable,
                          WORDING("slotUnscanned", "%1: slot %2 is migrating to a node that could not be scanned")(
                              asked[i]->address(), slot));
            }
        }
    }
    if (const auto gap = std::ranges::find(now->owners, nullptr); gap != now->owners.end()) {
        found.unsettled = Error(ErrorKind::Unreachable, words::slotUnserved(gap - now->owners.begin()));
    }
    return found;
}

} // namespace unread::ops
