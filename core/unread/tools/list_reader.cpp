#include "unread/list_reader.h"

#include "unread/servers/shard_search.h"
#include "unread/tools/user_probe.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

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
        const bool asked =
            wanted.empty() || (list.id.type.empty() && list.problem) || std::ranges::count(wanted, list.id.type) > 0;
        const bool empty =
            list.count == 0 && !list.holdsIds && !list.lacksLifetime && !list.problem && !list.onlyRemembers();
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
        const auto holders =
            groups.empty() ? std::vector<ShardsWithKeys>() : askEveryShard(keyspace.client(store), groups);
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
        infos.emplace_back(UserInfo{.user = user, .typesSampled = !known.complete});
    }
    const auto read = [&](std::vector<std::pair<std::size_t, UserProbe>> wanted) {
        std::vector<UserProbe> probes;
        probes.reserve(wanted.size());
        for (auto& [position, probe] : wanted) {
            probes.push_back(std::move(probe));
        }
        probeNamed(keyspace_, probes, ProbeDepth::Everything);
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
    return readEach(keyspace_, {&list, 1}, ProbeDepth::Everything).front().value();
}

std::vector<Result<ListInfo>> ListReader::readAll(std::span<const ListId> lists) {
    return readEach(keyspace_, lists, ProbeDepth::Everything);
}

std::vector<Result<ListState>> ListReader::readStates(std::span<const ListId> lists) {
    std::vector<Result<ListState>> states;
    for (const UserProbe& probe : probeEach(keyspace_, lists, ProbeDepth::Everything)) {
        states.push_back(attempt([&] {
            ListState state{interpretOne(keyspace_, probe)};
            state.info.requireCount();
            const bool hasEntries = probe.packed.present() && !probe.packed.problem();
            for (Entry& entry : hasEntries ? probe.packed.entries(keyspace_.now()) : std::vector<Entry>()) {
                if (entry.type.empty()) {
                    state.forAll = entry.timed;
                } else if (entry.type == state.info.id.type) {
                    state.entry = std::move(entry);
                }
            }
            return state;
        }));
    }
    return states;
}

std::vector<Result<ListInfo>> ListReader::readCounts(std::span<const ListId> lists) {
    return readEach(keyspace_, lists, ProbeDepth::Counts);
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

std::optional<Entry> ListReader::entry(const ListId& list, redis::Node* foundOn) {
    KeyProbe probe = probeOf(keyspace_, KeyKind::Packed, list, foundOn);
    Batch kind;
    probe.askValue(kind);
    kind.run();
    probe.collect(kind);
    Batch contents;
    probe.askEntries(contents, list.type);
    contents.run();
    probe.collect(contents);
    std::vector<Entry> entries = probe.entries(keyspace_.now());
    const auto found = std::ranges::find(entries, list.type, &Entry::type);
    return found != entries.end() ? std::optional(std::move(*found)) : std::nullopt;
}

MemberPage ListReader::members(const ListId& list, const std::string& cursor, std::size_t count, redis::Node* foundOn) {
    const KeyAddress set = keyspace_.locate(KeyKind::Set, list, foundOn);
    const redis::Reply page = set.client->call(set.route, {"SSCAN", set.key, cursor, "COUNT", std::to_string(count)});
    const std::string& next = page.at(0).text();
    return {page.at(1).texts(), next == "0" ? std::nullopt : std::optional(next)};
}

} // namespace unread
