#include "unread/tools/user_probe.h"

#include "unread/tools/leftovers.h"
#include "unread/tools/shape_readers.h"

#include <algorithm>

namespace unread {
namespace {

bool canExist(const Keyspace& keyspace, KeyKind kind) {
    return keyspace.layout().has(kind) && (kind != KeyKind::Packed || keyspace.supports(Scheme::Packed));
}

KeyProbe probeOfUser(Keyspace& keyspace, KeyKind kind, const ListId& list, const UserProbe& user) {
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

/// Gives each probe a list for each that it names, and then the others that were found.
void probeShapes(Keyspace& keyspace, Scheme shape, std::vector<UserProbe>& probes) {
    std::vector<ShapeQuestion> questions;
    std::vector<UserProbe*> askers;
    for (UserProbe& probe : probes) {
        const auto ask = [&](const ListId& list) {
            const KeyProbe key = probeOfUser(keyspace, traitsOf(shape).holder, list, probe);
            questions.push_back({list, key.address(), keyspace.settings().cap});
            askers.push_back(&probe);
        };
        const auto asked = attempt([&] {
            const bool wholeHash = shape == Scheme::Hash && probe.everyType;
            for (const ListProbe& list : probe.lists) {
                probe.shaped.push_back({.id = list.id, .scheme = shape, .count = 0});
                if (!wholeHash && !list.id.type.empty()) {
                    ask(list.id);
                }
            }
            if (wholeHash) {
                ask({probe.user});
            }
        });
        probe.failure = asked.ok() ? probe.failure : asked.error();
    }
    auto answers = readShapes(keyspace, questions);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        UserProbe& probe = *askers[i];
        if (!answers[i].ok()) {
            probe.failure = answers[i].error();
            continue;
        }
        for (ShapedList& list : answers[i].value()) {
            const auto named = std::ranges::find(probe.lists, list.info.id, &ListProbe::id);
            const auto position = static_cast<std::size_t>(named - probe.lists.begin());
            (named != probe.lists.end() ? probe.shaped[position] : probe.shaped.emplace_back()) = std::move(list.info);
        }
    }
}

Scheme nextSchemeOf(Keyspace& keyspace, const UserProbe& probe) {
    if (const auto pin = pinOf(probe)) {
        return keyspace.nearestSupported(*pin);
    }
    return keyspace.defaultSchemes({&probe.pin.address().route, 1}).front();
}

} // namespace

KeyProbe probeOf(Keyspace& keyspace, KeyKind kind, const ListId& list, redis::Node* foundOn) {
    return canExist(keyspace, kind) ? KeyProbe(kind, keyspace.locate(kind, list, foundOn)) : KeyProbe();
}

void measurePresentKeys(UserProbe& probe, Batch& batch) {
    probe.eachKey([&](KeyProbe& key) {
        if (key.present() && &key != &probe.pin) {
            key.askLifetimeAndBytes(batch);
        }
    });
    for (ListProbe& list : probe.lists) {
        list.set.askLifetimeAfter(list.counter, batch);
    }
}

void probeNamed(Keyspace& keyspace, std::vector<UserProbe>& probes, ProbeDepth depth) {
    if (probes.empty()) {
        return;
    }
    // Finding the servers fails once for all, not once for each user.
    for (const StoreKind store : keyspace.stores()) {
        if (const auto mode = attempt([&] { return keyspace.client(store).mode(); }); !mode.ok()) {
            std::ranges::for_each(probes, [&](UserProbe& probe) { probe.failure = mode.error(); });
        }
    }
    if (const auto shape = keyspace.config().shape()) {
        return probeShapes(keyspace, *shape, probes);
    }
    askRound(probes, [&](UserProbe& probe, Batch& batch) {
        for (ListProbe& list : probe.lists) {
            if (list.id.type.empty()) {
                continue; // The marker for all types has no keys of its own.
            }
            list.set = probeOfUser(keyspace, KeyKind::Set, list.id, probe);
            list.filter = probeOfUser(keyspace, KeyKind::Filter, list.id, probe);
            list.counter = probeOfUser(keyspace, KeyKind::Counter, list.id, probe);
        }
        probe.packed = probeOfUser(keyspace, KeyKind::Packed, {probe.user}, probe);
        probe.pin = probeOfUser(keyspace, KeyKind::Pin, {probe.user}, probe);
        probe.eachKey([&](KeyProbe& key) { key.askValue(batch); });
    });
    askRound(probes, [&](UserProbe& probe, Batch& batch) {
        const bool oneCount = depth == ProbeDepth::Counts && probe.lists.size() == 1;
        probe.packed.askEntries(batch, oneCount ? std::optional(probe.lists.front().id.type) : std::nullopt);
        bool measures = depth == ProbeDepth::Everything;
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

std::vector<ListInfo> interpretUser(Keyspace& keyspace, const UserProbe& probe) {
    if (probe.failure) {
        throw Error(*probe.failure);
    }
    if (keyspace.config().shape()) {
        return probe.shaped;
    }
    const bool needsNext = std::any_of(probe.lists.begin(), probe.lists.end(), [](const ListProbe& list) {
        return !list.set.present() && !list.filter.present();
    });
    const Scheme next = needsNext ? nextSchemeOf(keyspace, probe) : Scheme::Set;
    std::vector<ListInfo> lists;
    for (const ListProbe& list : probe.lists) {
        addSetToFilter(lists.emplace_back(interpretList(list, next, keyspace)), list, keyspace);
        addSetToCounter(lists.back(), list, keyspace);
    }
    for (ListInfo& entry : interpretEntries(probe.user, probe.packed, keyspace)) {
        const auto askedEnd = lists.begin() + std::ssize(probe.lists);
        const auto asked = std::ranges::find(lists.begin(), askedEnd, entry.id, &ListInfo::id);
        if (asked == askedEnd) {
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

std::vector<UserProbe> probeEach(Keyspace& keyspace, std::span<const ListId> lists, ProbeDepth depth,
                                 redis::Node* foundOn) {
    std::vector<UserProbe> probes;
    for (const ListId& list : lists) {
        probes.push_back({.user = list.user, .lists = {{list}}, .foundOn = foundOn});
    }
    probeNamed(keyspace, probes, depth);
    return probes;
}

ListInfo interpretOne(Keyspace& keyspace, const UserProbe& probe) {
    std::vector<ListInfo> found = interpretUser(keyspace, probe);
    if (!found.front().exists && found.back().problem && found.back().id.type.empty()) {
        // The list may be in a user's key that cannot be read.
        found.back().id = found.front().id;
        return found.back();
    }
    return found.front();
}

std::vector<Result<ListInfo>> readEach(Keyspace& keyspace, std::span<const ListId> lists, ProbeDepth depth,
                                       redis::Node* foundOn) {
    std::vector<Result<ListInfo>> results;
    for (const UserProbe& probe : probeEach(keyspace, lists, depth, foundOn)) {
        results.push_back(attempt([&] { return interpretOne(keyspace, probe); }));
    }
    return results;
}

} // namespace unread
