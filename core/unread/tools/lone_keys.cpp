#include "unread/tools/lone_keys.h"

#include "unread/tools/footprint.h"
#include "unread/tools/list_probe.h"

#include <algorithm>

namespace unread {
namespace {

/// HRANDFIELD gives all of a hash that has fewer, at half the cost of HSCAN, and unlike HGETALL never more.
constexpr std::size_t fieldsAsked = 200;

bool belongsOn(const redis::Node& node, const redis::Topology& topology, redis::Client& client, std::string_view key,
               std::string_view user) {
    return client.places(key, user) && topology.owners.at(client.route(key, user).place) == &node;
}

/// The long way would only wait as long again.
void requireNoTimeout(const Result<redis::Reply>& reply) {
    if (!reply.ok() && reply.error().cause() == Cause::Timeout) {
        throw Error(reply.error());
    }
}

/// From the replies to SCARD, PTTL and MEMORY USAGE: what interpretList() makes of a set alone.
void describeLoneSet(ListInfo& list, std::size_t keyLength, std::span<const Result<redis::Reply>> replies,
                     SetSizes& sizes) {
    const std::int64_t size = replies[0].value().integer();
    const std::int64_t ttl = replies[1].value().integer();
    list.count = list.setSize = size;
    list.ttl = ttl >= 0 ? std::optional(Millis(ttl)) : std::nullopt;
    list.lacksLifetime = ttl == -1;
    if (replies[2].ok() && !replies[2].value().isNil()) {
        list.bytes =
            sizes.bytesOf(*list.node, size, replies[2].value().integer()) + (list.ttl ? footprint::lifetimeEntry : 0);
    }
    list.estimatedBytes = list.idBytes = list.bytes ? *list.bytes : footprint::setKey(keyLength, size);
    list.exists = list.holdsIds = true;
}

/// From the replies to HRANDFIELD, PTTL and MEMORY USAGE. Gives false, and adds no list, unless they show the whole of
/// a sound hash of timed lists.
bool addListsOfHash(std::vector<ListInfo>& lists, ListInfo& whole, std::span<Result<redis::Reply>> replies,
                    Timestamp now, const Settings& settings) {
    if (!std::ranges::all_of(replies, &Result<redis::Reply>::ok) ||
        replies[0].value().array().size() >= 2 * fieldsAsked || replies[2].value().isNil()) {
        return false;
    }
    std::vector<std::string> fields;
    fields.reserve(replies[0].value().elements.size());
    for (redis::Reply& part : replies[0].value().elements) {
        fields.push_back(std::move(part.bytes));
    }
    const std::vector<Entry> entries = entriesOfHash(fields, now);
    if (std::ranges::any_of(entries, [](const Entry& entry) { return entry.problem || entry.packed; })) {
        return false;
    }
    const std::int64_t ttl = replies[1].value().integer();
    whole.lacksLifetime = ttl == -1;
    whole.bytes = whole.estimatedBytes = replies[2].value().integer() + (ttl >= 0 ? footprint::lifetimeEntry : 0);
    addEntries(lists, whole, entries, now, settings);
    return true;
}

} // namespace

std::vector<ParsedKey> readLoneSets(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node,
                                    std::span<const KeyKind> besides, std::vector<ListInfo>& lists) {
    const auto topology = keyspace.client().topology();
    std::vector<ParsedKey> others;
    std::vector<std::pair<const ParsedKey*, std::size_t>> sets; // With the lengths of their names.
    std::vector<redis::Command> questions;
    questions.reserve(keys.size() * 3 + keys.size() / listsPerExists + 1);
    const auto askAboutGroup = [&](std::size_t count) {
        redis::Command& exists = questions.emplace_back(redis::Command{"EXISTS"});
        for (const auto& [key, length] : std::span(sets).last(count)) {
            for (const KeyKind kind : besides) {
                exists.add(keyspace.layout().key(kind, key->user, key->type));
            }
        }
    };
    for (const ParsedKey& key : keys) {
        const std::string name = keyspace.layout().key(KeyKind::Set, key.user, key.type);
        if (key.kind != KeyKind::Set || !belongsOn(node, *topology, keyspace.client(), name, key.user)) {
            others.push_back(key);
            continue;
        }
        sets.emplace_back(&key, name.size());
        questions.push_back({"SCARD", name});
        questions.push_back({"PTTL", name});
        questions.push_back({"MEMORY", "USAGE", name});
        if (!besides.empty() && sets.size() % listsPerExists == 0) {
            askAboutGroup(listsPerExists);
        }
    }
    if (!besides.empty() && sets.size() % listsPerExists != 0) {
        askAboutGroup(sets.size() % listsPerExists);
    }

    const auto replies = node.pipeline(questions);
    lists.reserve(sets.size());
    std::span answers(replies);
    for (std::size_t first = 0; first < sets.size(); first += listsPerExists) {
        const auto group = std::span(sets).subspan(first, std::min(listsPerExists, sets.size() - first));
        const std::size_t last = 3 * group.size();
        const bool alone = besides.empty() || (answers[last].ok() && answers[last].value().number == 0);
        for (const auto& [key, length] : group) {
            requireNoTimeout(answers[0]);
            if (!alone || !answers[0].ok() || !answers[1].ok()) {
                others.push_back(*key);
            } else if (answers[0].value().integer() > 0) {
                ListInfo& list = lists.emplace_back();
                list.id = {key->user, key->type};
                list.node = &node;
                describeLoneSet(list, length, answers, keyspace.setSizes());
            }
            answers = answers.subspan(3);
        }
        answers = answers.subspan(besides.empty() ? 0 : 1);
    }
    return others;
}

std::vector<ParsedKey> readLoneHashes(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node,
                                      std::vector<ListInfo>& lists) {
    const auto topology = keyspace.client().topology();
    std::vector<ParsedKey> others;
    std::vector<const ParsedKey*> hashes;
    std::vector<redis::Command> questions;
    questions.reserve(keys.size() * 3);
    for (const ParsedKey& key : keys) {
        const std::string name = keyspace.layout().key(KeyKind::Packed, key.user);
        if (key.kind != KeyKind::Packed || !belongsOn(node, *topology, keyspace.client(), name, key.user)) {
            others.push_back(key);
            continue;
        }
        hashes.push_back(&key);
        questions.push_back({"HRANDFIELD", name, std::to_string(fieldsAsked), "WITHVALUES"});
        questions.push_back({"PTTL", name});
        questions.push_back(memoryUsageCommand(KeyKind::Packed, name));
    }

    auto replies = node.pipeline(questions);
    std::size_t fields = 0;
    for (std::size_t i = 0; i < replies.size(); i += 3) {
        requireNoTimeout(replies[i]);
        fields += replies[i].ok() ? replies[i].value().elements.size() / 2 : 0;
    }
    lists.reserve(fields);
    const Timestamp now = keyspace.now();
    ListInfo whole{.exists = true, .node = &node};
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        whole.id.user = hashes[i]->user;
        if (!addListsOfHash(lists, whole, std::span(replies).subspan(3 * i, 3), now, keyspace.settings())) {
            others.push_back(*hashes[i]);
        }
    }
    return others;
}

} // namespace unread
