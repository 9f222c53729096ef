#include "unread/list_reader.h"

#include "unread/servers/shard_search.h"
#include "unread/tools/user_probe.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

UserProbe userProbe(const std::string& user, std::span<const std::string> types) {
    UserProbe probe{.user = user, .everyType = true};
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

/// Pages through the key that lists a fleet's ids. In a sorted set or a list, newest first, the cursor is a position.
struct MemberPager {
    MemberPager(const Keyspace& keyspace, std::size_t pageSize)
        : kind(traitsOf(keyspace.config().shape().value_or(Scheme::Set)).holder), size(pageSize) {}

    [[nodiscard]] redis::Command command(const KeyAddress& address, const std::string& cursor) const {
        if (kind == KeyKind::Set) {
            return {"SSCAN", address.key, cursor, "COUNT", std::to_string(size)};
        }
        const std::string last = std::to_string(after(cursor) - 1);
        return kind == KeyKind::List ? redis::Command{"LRANGE", address.key, cursor, last}
                                     : redis::Command{"ZRANGE", address.key, cursor, last, "REV"};
    }

    [[nodiscard]] MemberPage pageOf(const redis::Reply& reply, const std::string& cursor) const {
        if (kind == KeyKind::Set) {
            const std::string& next = reply.at(0).text();
            return {reply.at(1).texts(), next == "0" ? std::nullopt : std::optional(next)};
        }
        return {reply.texts(),
                reply.array().size() < size ? std::nullopt : std::optional(std::to_string(after(cursor)))};
    }

    [[nodiscard]] std::size_t after(const std::string& cursor) const {
        return parseNumber<std::size_t>(cursor).value_or(0) + size;
    }

    KeyKind kind;
    std::size_t size;
};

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
    const MemberPager pager(keyspace_, count);
    const KeyAddress key = keyspace_.locate(pager.kind, list, foundOn);
    return pager.pageOf(key.client->call(key.route, pager.command(key, cursor)), cursor);
}

std::vector<std::vector<std::string>> ListReader::someMembers(std::span<const ListInfo> lists) {
    const MemberPager pager(keyspace_, 3);
    Batch batch;
    std::vector<std::optional<Batch::Ticket>> tickets(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        (void)attempt([&] {
            if (lists[i].setSize > 0) {
                const KeyAddress key = keyspace_.locate(pager.kind, lists[i].id, lists[i].node);
                tickets[i] = batch.add(*key.client, key.route, pager.command(key, "0"));
            }
        });
    }
    batch.run();
    std::vector<std::vector<std::string>> members(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (const auto& ticket = tickets[i]; ticket && batch[*ticket].ok()) {
            members[i] = pager.pageOf(batch[*ticket].value(), "0").members;
        }
    }
    return members;
}

} // namespace unread
