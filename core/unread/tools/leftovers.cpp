#include "unread/tools/leftovers.h"

#include "unread/tools/footprint.h"

#include <algorithm>

namespace unread {
namespace {

bool countedByItsWriter(const ListProbe& probe) {
    const auto [set, filter, counter] = std::tuple(probe.set.ttl(), probe.filter.ttl(), probe.counter.ttl());
    const Millis renewal = set && counter ? *counter - filter.value_or(Millis(0)) : Millis(0);
    return renewal > Millis(10) && std::chrono::abs(*counter - *set) < renewal;
}

/// Adds the keys that would make the list one with leftovers.
void addRivalKeys(redis::Command& exists, const ListInfo& list, const Keyspace& keyspace) {
    const KeyKind holder = list.dayLength || list.holdsIds ? traitsOf(list.scheme).holder : KeyKind::Counter;
    for (const KeyKind kind : {KeyKind::Set, KeyKind::Filter, KeyKind::Counter, KeyKind::Packed}) {
        const bool rival = holder == KeyKind::Packed || kind == KeyKind::Packed
                               ? keyspace.supports(Scheme::Packed)
                               : holder != KeyKind::Counter && kind != KeyKind::Counter;
        if (rival && kind != holder) {
            exists.add(keyspace.layout().key(kind, list.id.user, list.id.type));
        }
    }
}

} // namespace

bool needsMembers(const ListProbe& probe, const KeyProbe& packed, const Keyspace& keyspace) {
    return probe.set.present() && !probe.set.problem() && (probe.filter.present() || packed.present()) &&
           !keyspace.config().externalWriters();
}

void addSetToFilter(ListInfo& list, const ListProbe& probe, const Keyspace& keyspace) {
    if (!list.setSize || !list.geometry || !list.count || keyspace.config().externalWriters()) {
        return;
    }
    list.leftoverBytes = probe.set.bytes().value_or(footprint::setKey(probe.set.address().key.size(), *list.setSize));
    if (!keyspace.config().counters) {
        const BloomFilter filter = BloomFilter::decode(probe.filter.value().bytes, *list.geometry);
        const auto repeats =
            std::ranges::count_if(probe.set.members(), [&](const auto& id) { return filter.holds(id); });
        list.count = std::max<std::int64_t>(0, *list.count + (countedByItsWriter(probe) ? 0 : *list.setSize) - repeats);
    }
}

void addSetToCounter(ListInfo& list, const ListProbe& probe, Keyspace& keyspace) {
    const auto [ofSet, ofCounter] = std::pair(probe.set.ttl(), probe.counter.ttl());
    if (!list.setSize || probe.filter.present() || list.count <= 0 || !keyspace.config().atomic() || !ofCounter ||
        !(probe.set.neverExpires() || ofSet > *ofCounter + Millis(50))) {
        return;
    }
    const Scheme usual = keyspace.defaultSchemes({&probe.set.address().route, 1}).front();
    const bool serviceLowersIt = usual == Scheme::SetCounter && !probe.counter.address().key.starts_with("ur:{");
    const bool matches = list.setSize == list.count || (list.setSize > list.count && serviceLowersIt);
    if (!matches || usual == Scheme::Set) {
        list.count = list.count.value_or(0) + *list.setSize;
        list.ttl = ofSet;
    }
}

ListInfo addKeysToEntry(ListInfo entry, const ListInfo& own, const ListProbe& probe, const KeyProbe& packed,
                        const Keyspace& keyspace) {
    if (!own.count) {
        return own;
    }
    std::int64_t repeats = 0;
    for (const Entry& stored : packed.entries(keyspace.now())) {
        if (stored.type == entry.id.type) {
            repeats = std::ranges::count_if(probe.set.members(), [&](const auto& id) { return stored.holds(id); });
        }
    }
    const std::int64_t counter = probe.counter.present() ? parseCounter(probe.counter.value(), "").value_or(0) : 0;
    const std::int64_t added = std::max(counter, own.setSize.value_or(0)) - repeats;
    entry.count = entry.packedCount ? std::min(keyspace.settings().cap, *entry.packedCount + added)
                                    : entry.count.value_or(0) + added;
    entry.setSize = own.setSize;
    entry.bytes = entry.bytes && own.bytes ? std::optional(*entry.bytes + *own.bytes) : std::nullopt;
    entry.estimatedBytes += own.estimatedBytes;
    entry.idBytes += own.estimatedBytes;
    entry.leftoverBytes = own.estimatedBytes;
    entry.holdsIds = entry.holdsIds || own.holdsIds;
    return entry;
}

std::vector<ListId> suspectLeftovers(Keyspace& keyspace, std::span<const ListInfo> lists, redis::Node& node) {
    const auto ask = [&](std::span<const ListInfo> some) {
        redis::Command exists{"EXISTS"};
        std::ranges::for_each(some, [&](const ListInfo& list) { addRivalKeys(exists, list, keyspace); });
        return exists;
    };
    const auto clear = [](const Result<redis::Reply>& reply) { return reply.ok() && reply.value().number == 0; };
    const auto allClear = [&] {
        constexpr std::size_t perCommand = 128;
        std::vector<redis::Command> few;
        for (std::size_t first = 0; first < lists.size(); first += perCommand) {
            few.push_back(ask(lists.subspan(first, std::min(perCommand, lists.size() - first))));
        }
        return std::ranges::all_of(node.pipeline(few), clear);
    };
    // Leftovers are rare, so a few commands usually clear them all. A cluster takes only one slot's keys at a time.
    if (lists.empty() || keyspace.config().externalWriters() ||
        (keyspace.client().mode() != redis::Mode::Cluster && allClear())) {
        return {};
    }
    std::vector<redis::Command> questions;
    for (const ListInfo& list : lists) {
        questions.push_back(ask({&list, 1}));
    }
    const auto replies = node.pipeline(questions);
    std::vector<ListId> suspects;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (!clear(replies[i])) {
            suspects.push_back(lists[i].id);
        }
    }
    return suspects;
}

} // namespace unread
