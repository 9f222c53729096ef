#include "unread/list_reader.h"

#include "unread/leftovers.h"
#include "unread/list_probe.h"
#include "unread/shard_search.h"
#include "words/lists.h"

#include <algorithm>

namespace unread {
namespace {

enum class Depth { Counts, Everything };

/// Lists of one user, with the keys that they share.
struct UserProbe {
    std::string user{};
    std::vector<ListProbe> lists{};
    KeyProbe packed{};
    KeyProbe pin{};
    std::optional<Error> failure{};
    redis::Node* foundOn = nullptr; ///< Where to look instead of where the ring says.
    bool scattered = false;         ///< Each key is to be searched for on its own.

    template <class Visit>
    void eachKey(const Visit& visit) {
        for (ListProbe& list : lists) {
            std::ranges::for_each(list.keys(), [&](KeyProbe* key) { visit(*key); });
        }
        visit(packed);
        visit(pin);
    }
};

bool canExist(const Keyspace& keyspace, KeyKind kind) {
    return keyspace.layout().has(kind) && (kind != KeyKind::Packed || keyspace.supports(Scheme::Packed));
}

KeyProbe probeOf(Keyspace& keyspace, KeyKind kind, const ListId& list, redis::Node* foundOn = nullptr) {
    return canExist(keyspace, kind) ? KeyProbe(kind, keyspace.locate(kind, list, foundOn)) : KeyProbe();
}

KeyProbe probeOf(Keyspace& keyspace, KeyKind kind, const ListId& list, const UserProbe& user) {
    if (user.scattered && canExist(keyspace, kind)) {
        return {kind, keyspace.search(kind, list)};
    }
    return probeOf(keyspace, kind, list, keyspace.storeOf(kind) == StoreKind::Main ? user.foundOn : nullptr);
}

/// One round trip: `ask` queues each user's questions, and a server's failure is noted with the user that it hit.
template <class Ask>
void askRound(std::vector<UserProbe>& probes, const Ask& ask) {
    const auto guarded = [&](const auto& step) {
        for (UserProbe& probe : probes) {
            try {
                if (!probe.failure) {
                    step(probe);
                }
            } catch (const Error& error) {
                probe.failure = error;
            }
        }
    };
    Batch batch;
    guarded([&](UserProbe& probe) { ask(probe, batch); });
    batch.run();
    guarded([&](UserProbe& probe) { probe.eachKey([&](KeyProbe& key) { key.collect(batch); }); });
}

void measurePresentKeys(UserProbe& probe, Batch& batch) {
    probe.eachKey([&](KeyProbe& key) {
        if (key.present() && &key != &probe.pin) {
            key.askLifetimeAndBytes(batch);
        }
    });
}

/// `probes` name the users, and their lists' ids.
void probeNamed(Keyspace& keyspace, std::vector<UserProbe>& probes, Depth depth) {
    if (probes.empty()) {
        return;
    }
    // Finding the servers fails once for all, not once for each user.
    for (const StoreKind store : keyspace.stores()) {
        if (const auto mode = attempt([&] { return keyspace.client(store).mode(); }); !mode.ok()) {
            std::ranges::for_each(probes, [&](UserProbe& probe) { probe.failure = mode.error(); });
        }
    }
    askRound(probes, [&](UserProbe& probe, Batch& batch) {
        for (ListProbe& list : probe.lists) {
            list.set = probeOf(keyspace, KeyKind::Set, list.id, probe);
            list.filter = probeOf(keyspace, KeyKind::Filter, list.id, probe);
            list.counter = probeOf(keyspace, KeyKind::Counter, list.id, probe);
        }
        probe.packed = probeOf(keyspace, KeyKind::Packed, {probe.user}, probe);
        probe.pin = probeOf(keyspace, KeyKind::Pin, {probe.user}, probe);
        probe.eachKey([&](KeyProbe& key) { key.askValue(batch); });
    });
    askRound(probes, [&](UserProbe& probe, Batch& batch) {
        bool measures = depth == Depth::Everything;
        for (ListProbe& list : probe.lists) {
            if (needsMembers(list, probe.packed, keyspace)) {
                list.set.askMembers(batch, keyspace.settings().cap + 1);
                measures = true;
            }
        }
        if (measures) {
            measurePresentKeys(probe, batch);
        }
    });
}

std::optional<Scheme> pinOf(const UserProbe& probe) {
    return probe.pin.present() ? schemeNames.find(probe.pin.value().bytes) : std::nullopt;
}

Scheme nextSchemeOf(Keyspace& keyspace, const UserProbe& probe) {
    if (const auto pin = pinOf(probe)) {
        return keyspace.nearestSupported(*pin);
    }
    return keyspace.defaultSchemes({&probe.pin.address().route, 1}).front();
}

/// One ListInfo for each list asked for, then the packed lists that were not.
std::vector<ListInfo> interpretUser(Keyspace& keyspace, const UserProbe& probe) {
    if (probe.failure) {
        throw Error(*probe.failure);
    }
    const bool needsNext = std::any_of(probe.lists.begin(), probe.lists.end(), [](const ListProbe& list) {
        return !list.set.present() && !list.filter.present();
    });
    const Scheme next = needsNext ? nextSchemeOf(keyspace, probe) : Scheme::Set;
    std::vector<ListInfo> lists;
    for (const ListProbe& list : probe.lists) {
        addSetToFilter(lists.emplace_back(interpretList(list, next, keyspace)), list, keyspace);
    }
    for (ListInfo& entry : interpretPacked(probe.user, probe.packed, keyspace)) {
        const auto asked =
            std::find_if(lists.begin(), lists.end(), [&](const ListInfo& l) { return l.id == entry.id; });
        if (asked == lists.end()) {
            lists.push_back(std::move(entry));
        } else if (!asked->exists) {
            *asked = std::move(entry);
        } else if (!entry.problem) {
            const ListProbe& own = probe.lists.at(static_cast<std::size_t>(asked - lists.begin()));
            *asked = addKeysToEntry(std::move(entry), *asked, own, probe.packed, keyspace);
        }
    }
    return lists;
}

std::vector<Result<ListInfo>> readEach(Keyspace& keyspace, std::span<const ListId> lists, Depth depth,
                                       redis::Node* foundOn = nullptr) {
    std::vector<UserProbe> probes;
    for (const ListId& list : lists) {
        probes.push_back({.user = list.user, .lists = {{list}}, .foundOn = foundOn});
    }
    probeNamed(keyspace, probes, depth);
    std::vector<Result<ListInfo>> results;
    for (const UserProbe& probe : probes) {
        results.push_back(attempt([&] {
            std::vector<ListInfo> found = interpretUser(keyspace, probe);
            if (!found.front().exists && found.back().problem) {
                // The list may be in the packed value that cannot be read.
                found.back().id = found.front().id;
                return found.back();
            }
            return found.front();
        }));
    }
    return results;
}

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

/// Asks for the counters beside sets. Where one command can say that none of them exists, it goes first, and the
/// ticket for its answer is given instead.
std::optional<Batch::Ticket> askForCounters(Keyspace& keyspace, std::span<UserProbe> probes, redis::Node& node,
                                            Batch& batch) {
    const bool onOneServer = keyspace.config().keysLieTogether() && keyspace.client().mode() != redis::Mode::Cluster;
    redis::Command exists{"EXISTS"};
    std::optional<redis::Route> route;
    for (UserProbe& probe : probes) {
        for (ListProbe& list : probe.lists) {
            if (!onOneServer) {
                list.counter.askValue(batch);
            } else if (list.set.usable() && list.counter.usable()) {
                exists.add(list.counter.address().key);
                route = {0, &node};
            }
        }
    }
    return route ? std::optional(batch.add(keyspace.client(), *route, std::move(exists))) : std::nullopt;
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
/// its packed entry or filter, so that a scan gives it once.
void takeInLeftovers(Keyspace& keyspace, std::vector<ListInfo>& lists, redis::Node& node) {
    const std::vector<ListId> suspects = suspectLeftovers(keyspace, lists, node);
    const auto whole = readEach(keyspace, suspects, Depth::Everything, &node);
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

UserProbe userProbe(const std::string& user, std::span<const std::string> types) {
    UserProbe probe{user};
    for (const auto& type : types) {
        probe.lists.push_back({{user, type}});
    }
    return probe;
}

/// Adds what the probe found to `info`. `wanted` narrows the lists; empty means all.
void addLists(UserInfo& info, Keyspace& keyspace, const UserProbe& probe, std::span<const std::string> wanted) {
    for (ListInfo& list : interpretUser(keyspace, probe)) {
        const bool asked = wanted.empty() || list.id.type.empty() || std::ranges::count(wanted, list.id.type) > 0;
        const bool empty = list.count == 0 && !list.holdsIds && !list.lacksLifetime && !list.problem;
        if (list.exists && asked && !empty) {
            info.lists.push_back(std::move(list));
        }
    }
    info.pin = info.pin ? info.pin : pinOf(probe);
}

/// Probes for the users in `infos` who have no list so far, on the shards that hold any key of theirs.
std::vector<std::pair<std::size_t, UserProbe>> probeOtherShards(Keyspace& keyspace, std::span<Result<UserInfo>> infos,
                                                                std::span<const std::string> types) {
    std::vector<std::pair<std::size_t, UserProbe>> probes;
    std::set<std::size_t> scattered;
    for (const StoreKind store : keyspace.stores()) {
        std::vector<std::size_t> positions;
        std::vector<std::vector<std::string>> groups;
        for (std::size_t i = 0; i < infos.size(); ++i) {
            if (infos[i].ok() && infos[i].value().lists.empty() &&
                keyspace.client(store).mode() == redis::Mode::Sharded) {
                if (auto keys = keyspace.keysOf(store, infos[i].value().user, types); !keys.empty()) {
                    positions.push_back(i);
                    groups.push_back(std::move(keys));
                }
            }
        }
        const auto holders = groups.empty() ? std::vector<Holders>() : askEveryShard(keyspace.client(store), groups);
        for (std::size_t i = 0; i < holders.size(); ++i) {
            UserInfo& info = infos[positions[i]].value();
            info.unsearched = info.unsearched ? info.unsearched : holders[i].unreached;
            for (redis::Node* node : holders[i].nodes) {
                UserProbe probe = userProbe(info.user, types);
                probe.foundOn = node;
                probe.scattered = !keyspace.config().keysLieTogether();
                if (!probe.scattered || scattered.insert(positions[i]).second) {
                    probes.emplace_back(positions[i], std::move(probe));
                }
            }
        }
    }
    return probes;
}

} // namespace

UserInfo ListReader::readUser(std::string_view user) {
    const std::string name(user);
    return std::move(readUsers({&name, 1}).front()).value();
}

std::vector<Result<UserInfo>> ListReader::readUsers(std::span<const std::string> users,
                                                    std::span<const std::string> types) {
    std::ranges::for_each(users, validateUser);
    const KnownTypes known = types.empty() ? keyspace_.types() : KnownTypes{{types.begin(), types.end()}};
    std::vector<Result<UserInfo>> infos;
    std::vector<std::pair<std::size_t, UserProbe>> atHome;
    for (const auto& user : users) {
        const auto placed = attempt([&] { return keyspace_.client().places(user, user); });
        if (!placed.ok() || placed.value()) {
            atHome.emplace_back(infos.size(), userProbe(user, known.names));
        }
        infos.emplace_back(UserInfo{.user = user, .typesSampled = known.sampled});
    }
    const auto read = [&](std::vector<std::pair<std::size_t, UserProbe>> wanted) {
        std::vector<UserProbe> probes;
        probes.reserve(wanted.size());
        for (auto& [position, probe] : wanted) {
            probes.push_back(std::move(probe));
        }
        probeNamed(keyspace_, probes, Depth::Everything);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            Result<UserInfo>& info = infos[wanted[i].first];
            try {
                addLists(info.value(), keyspace_, probes[i], types);
            } catch (const Error& error) {
                info = error;
            }
        }
    };
    read(std::move(atHome));
    read(probeOtherShards(keyspace_, infos, known.names));
    return infos;
}

ListInfo ListReader::read(const ListId& list) {
    return readEach(keyspace_, {&list, 1}, Depth::Everything).front().value();
}

std::vector<Result<ListInfo>> ListReader::readAll(std::span<const ListId> lists) {
    return readEach(keyspace_, lists, Depth::Everything);
}

std::vector<Result<ListInfo>> ListReader::readCounts(std::span<const ListId> lists) {
    return readEach(keyspace_, lists, Depth::Counts);
}

std::vector<ListInfo> ListReader::readFound(std::span<const ParsedKey> keys, redis::Node& node, StoreKind store) {
    Batch first;
    std::vector<UserProbe> probes;
    probes.reserve(keys.size());
    std::vector<std::pair<const ParsedKey*, std::vector<Batch::Ticket>>> counters;
    for (const ParsedKey& key : keys) {
        if (keyspace_.storeOf(key.kind) != store || key.kind == KeyKind::Pin) {
            continue;
        }
        if (key.kind == KeyKind::Counter) {
            counters.emplace_back(&key, askForIds(keyspace_, key, node, first));
        } else {
            probes.push_back(probeFound(keyspace_, key, node, first));
        }
    }
    const auto anyCounter = askForCounters(keyspace_, probes, node, first);
    first.run();

    Batch second;
    const bool countersDue = anyCounter && (!first[*anyCounter].ok() || first[*anyCounter].value().integer() > 0);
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
        measurePresentKeys(probe, second);
    }
    for (const auto& [key, tickets] : counters) {
        if (std::all_of(tickets.begin(), tickets.end(),
                        [&](const auto& t) { return first[t].value().integer() == 0; })) {
            const ListId id{key->user, key->type};
            UserProbe& probe = probes.emplace_back(UserProbe{key->user, {{id}}});
            probe.lists[0].counter = probeOf(keyspace_, KeyKind::Counter, id, &node);
            probe.lists[0].counter.askValue(second);
            probe.lists[0].counter.askLifetimeAndBytes(second);
            probe.pin = probeOf(keyspace_, KeyKind::Pin, id, store == StoreKind::Main ? &node : nullptr);
            probe.pin.askValue(second);
        }
    }
    second.run();

    std::vector<ListInfo> lists;
    lists.reserve(probes.size());
    for (UserProbe& probe : probes) {
        probe.eachKey([&](KeyProbe& key) { key.collect(second); });
        for (ListInfo& list : interpretUser(keyspace_, probe)) {
            if (list.exists) {
                lists.push_back(std::move(list));
            }
        }
    }
    if (store == StoreKind::Main) {
        takeInLeftovers(keyspace_, lists, node);
    }
    return lists;
}

std::optional<BloomFilter> ListReader::filter(const ListId& list, redis::Node* foundOn) {
    KeyProbe probe = probeOf(keyspace_, KeyKind::Filter, list, foundOn);
    Batch batch;
    probe.askValue(batch);
    batch.run();
    probe.collect(batch);
    if (const auto& problem = probe.problem()) {
        throw Error(*problem);
    }
    if (!probe.present()) {
        return std::nullopt;
    }
    try {
        return BloomFilter::decode(probe.value().bytes, keyspace_.settings().bloom);
    } catch (const Error& error) {
        throw probe.blame(error.kind(), error.phrase().about(words::filterNamed(inQuotes(probe.address().key))));
    }
}

MemberPage ListReader::members(const ListId& list, const std::string& cursor, std::size_t count, redis::Node* foundOn) {
    const KeyAddress set = keyspace_.locate(KeyKind::Set, list, foundOn);
    const redis::Reply page = set.client->call(set.route, {"SSCAN", set.key, cursor, "COUNT", std::to_string(count)});
    const std::string& next = page.at(0).text();
    return {page.at(1).texts(), next == "0" ? std::nullopt : std::optional(next)};
}

} // namespace unread
