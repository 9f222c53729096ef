#include "unread/list_reader.h"
#include "unread/tools/leftovers.h"
#include "unread/tools/lone_keys.h"
#include "unread/tools/shape_readers.h"
#include "unread/tools/user_probe.h"

#include <algorithm>

// Reads the lists of keys that a scan has met.
namespace unread {
namespace {

/// The first questions about a key that a scan met. What is nearly sure to exist is measured at once.
UserProbe probeFound(Keyspace& keyspace, const ParsedKey& key, redis::Node& node, Batch& batch) {
    const ListId id{key.user, key.type};
    const bool together = keyspace.config().keysLieTogether();
    const auto probe = [&](KeyKind kind) {
        return probeOf(keyspace, kind, id, together || kind == key.kind ? &node : nullptr);
    };
    const auto askAll = [&](KeyProbe& target, KeyKind kind) {
        target = probe(kind);
        target.askValue(batch);
        target.askLifetimeAndBytes(batch);
    };
    UserProbe found{key.user};
    if (key.kind == KeyKind::Packed) {
        askAll(found.packed, KeyKind::Packed);
        return found;
    }
    ListProbe& list = found.lists.emplace_back(ListProbe{id});
    if (key.kind == KeyKind::Filter) {
        askAll(list.filter, KeyKind::Filter);
        askAll(list.counter, KeyKind::Counter);
    } else {
        askAll(list.set, KeyKind::Set);
        list.counter = probe(KeyKind::Counter);
    }
    return found;
}

/// Asks for the counters beside sets. Where a few commands can say that none of them exists, those go first, and the
/// tickets for their answers are given instead.
std::vector<Batch::Ticket> askForCounters(Keyspace& keyspace, std::span<UserProbe> probes, redis::Node& node,
                                          Batch& batch) {
    const bool onOneServer = keyspace.config().keysLieTogether() && keyspace.client().mode() != redis::Mode::Cluster;
    std::vector<std::string_view> counters;
    for (UserProbe& probe : probes) {
        for (ListProbe& list : probe.lists) {
            if (!onOneServer) {
                list.counter.askValue(batch);
            } else if (list.set.usable() && list.counter.usable()) {
                counters.push_back(list.counter.address().key);
            }
        }
    }
    std::vector<Batch::Ticket> tickets;
    for (std::size_t first = 0; first < counters.size(); first += listsPerExists) {
        redis::Command exists{"EXISTS"};
        exists.addAll(std::span(counters).subspan(first, std::min(listsPerExists, counters.size() - first)));
        tickets.push_back(batch.add(keyspace.client(), {0, &node}, std::move(exists)));
    }
    return tickets;
}

/// Asks whether a counter has ids beside it, in which case their key stands for the list.
std::vector<Batch::Ticket> askForIds(Keyspace& keyspace, const ParsedKey& key, redis::Node& node, Batch& batch) {
    const ListId id{key.user, key.type};
    // A slot in migration answers for one key at a time only.
    if (keyspace.config().atomic() && keyspace.client().mode() != redis::Mode::Cluster) {
        const KeyAddress set = keyspace.locate(KeyKind::Set, id, &node);
        return {batch.add("EXISTS", set, {keyspace.layout().key(KeyKind::Filter, id.user, id.type)})};
    }
    const bool together = keyspace.config().keysLieTogether();
    std::vector<Batch::Ticket> tickets;
    for (const KeyKind kind : {KeyKind::Set, KeyKind::Filter}) {
        if (keyspace.layout().has(kind)) {
            tickets.push_back(batch.add("EXISTS", keyspace.locate(kind, id, together ? &node : nullptr)));
        }
    }
    return tickets;
}

/// Reads again, with all their keys, the lists that may have leftovers. Such a list is kept only where it came from
/// its entry or filter, so that a scan gives it once.
void takeInLeftovers(Keyspace& keyspace, std::vector<ListInfo>& lists, redis::Node& node) {
    const std::vector<ListId> suspects = suspectLeftovers(keyspace, lists, node);
    const auto whole = readEach(keyspace, suspects, ProbeDepth::Everything, &node);
    auto list = lists.begin();
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        list = std::ranges::find(list, lists.end(), suspects[i], &ListInfo::id);
        if (const ListInfo& merged = whole[i].value(); merged.leftoverBytes) {
            const bool fromHolder = merged.dayLength ? list->dayLength.has_value() : list->geometry.has_value();
            *list = fromHolder ? merged : ListInfo();
        }
        ++list;
    }
    std::erase_if(lists, [](const ListInfo& kept) { return !kept.exists; });
}

/// For keys of any kind, and in any state.
std::vector<ListInfo> readAnyKeys(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node,
                                  StoreKind store) {
    Batch first;
    std::vector<UserProbe> probes;
    probes.reserve(keys.size());
    std::vector<std::pair<const ParsedKey*, std::vector<Batch::Ticket>>> counters;
    for (const ParsedKey& key : keys) {
        if (keyspace.storeOf(key.kind) != store || key.kind == KeyKind::Pin) {
            continue;
        }
        if (key.kind == KeyKind::Counter) {
            counters.emplace_back(&key, askForIds(keyspace, key, node, first));
        } else {
            probes.push_back(probeFound(keyspace, key, node, first));
        }
    }
    const auto anyCounter = askForCounters(keyspace, probes, node, first);
    first.run();

    Batch second;
    const bool countersDue = std::ranges::any_of(anyCounter, [&](const Batch::Ticket& ticket) {
        return !first[ticket].ok() || first[ticket].value().integer() > 0;
    });
    for (UserProbe& probe : probes) {
        probe.eachKey([&](KeyProbe& key) { key.collect(first); });
        // The key went away after the scan saw it. Whatever replaced it is another key's to report.
        std::erase_if(probe.lists, [](const ListProbe& list) { return !list.set.present() && !list.filter.present(); });
        for (ListProbe& list : probe.lists) {
            if (countersDue) {
                list.counter.askValue(second);
                list.counter.askLifetimeAndBytes(second);
            }
        }
        probe.packed.askEntries(second);
        measurePresentKeys(probe, second);
    }
    for (const auto& [key, tickets] : counters) {
        if (std::all_of(tickets.begin(), tickets.end(),
                        [&](const auto& t) { return first[t].value().integer() == 0; })) {
            const ListId id{key->user, key->type};
            UserProbe& probe = probes.emplace_back(UserProbe{key->user, {{id}}});
            probe.lists[0].counter = probeOf(keyspace, KeyKind::Counter, id, &node);
            probe.lists[0].counter.askValue(second);
            probe.lists[0].counter.askLifetimeAndBytes(second);
            probe.pin = probeOf(keyspace, KeyKind::Pin, id, store == StoreKind::Main ? &node : nullptr);
            probe.pin.askValue(second);
        }
    }
    second.run();

    std::vector<ListInfo> lists;
    lists.reserve(probes.size());
    for (UserProbe& probe : probes) {
        probe.eachKey([&](KeyProbe& key) { key.collect(second); });
        for (ListInfo& list : interpretUser(keyspace, probe)) {
            if (list.exists) {
                lists.push_back(std::move(list));
            }
        }
    }
    if (store == StoreKind::Main) {
        takeInLeftovers(keyspace, lists, node);
    }
    return lists;
}

std::vector<ListInfo> readShapedKeys(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node) {
    std::vector<ShapeQuestion> questions;
    for (const ParsedKey& key : keys) {
        const ListId list{key.user, key.type};
        questions.push_back({list, keyspace.locate(key.kind, list, &node), keyspace.settings().cap});
    }
    std::vector<ListInfo> lists;
    for (auto& held : readShapes(keyspace, questions)) {
        for (ShapedList& list : held.value()) {
            lists.push_back(std::move(list.info));
        }
    }
    return lists;
}

/// The kinds of key that would make a set's list more than that set.
std::vector<KeyKind> kindsBesideSet(const Keyspace& keyspace) {
    if (!keyspace.config().externalWriters()) {
        return {KeyKind::Counter, KeyKind::Filter, KeyKind::Packed};
    }
    return keyspace.layout().has(KeyKind::Counter) ? std::vector{KeyKind::Counter} : std::vector<KeyKind>();
}

} // namespace

std::vector<ListInfo> ListReader::readFound(std::span<const ParsedKey> keys, redis::Node& node, StoreKind store,
                                            OtherKeys otherKeys) {
    if (keys.empty()) {
        return {};
    }
    if (keyspace_.config().shape()) {
        return readShapedKeys(keyspace_, keys, node);
    }
    const auto besides = otherKeys == OtherKeys::Ask ? kindsBesideSet(keyspace_) : std::vector<KeyKind>();
    const auto allAre = [&](KeyKind kind) {
        return keyspace_.config().keysLieTogether() && std::ranges::all_of(keys, [kind](const ParsedKey& key) {
                   return key.kind == kind || key.kind == KeyKind::Pin;
               });
    };
    std::vector<ListInfo> lists;
    std::vector<ParsedKey> others;
    // A cluster takes only one slot's keys in a command.
    if (allAre(KeyKind::Set) && (besides.empty() || keyspace_.client().mode() != redis::Mode::Cluster)) {
        others = readLoneSets(keyspace_, keys, node, besides, lists);
    } else if (otherKeys == OtherKeys::AssumeNone && allAre(KeyKind::Packed)) {
        others = readLoneHashes(keyspace_, keys, node, lists);
    } else {
        return readAnyKeys(keyspace_, keys, node, store);
    }
    std::ranges::move(readAnyKeys(keyspace_, others, node, store), std::back_inserter(lists));
    return lists;
}

} // namespace unread
