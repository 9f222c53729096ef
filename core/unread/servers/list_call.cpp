#include "unread/servers/list_call.h"

#include "unread/schemes/big_endian.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/type_register.h"
#include "words/common.h"

#include <algorithm>
#include <thread>
#include <tuple>

namespace unread {
namespace {

/// The lists of one script call.
struct CallGroup {
    redis::Route route;
    std::string letters;
    std::string firstKey;
    std::vector<std::size_t> members{};
    std::size_t lists = 0;
};

std::string keyLetters(const Config& config, const ListCall& call) {
    std::string letters = config.counters ? "sbn" : "sbcpn";
    if (config.externalWriters()) {
        letters = traitsOf(call.externalScheme).holder == KeyKind::Set ? "s" : "B";
    }
    return call.stagingKey.empty() ? letters : letters + "t";
}

KeyKind kindOfLetter(char letter) {
    return letter == 'B' ? KeyKind::Filter : allKeyKinds.at(std::string_view("sbcpn").find(letter));
}

/// Calls `take` with each of the call's keys, in turn in `key`.
template <class Take>
void eachKey(const KeyLayout& layout, const ListCall& call, std::string_view letters, std::string& key,
             const Take& take) {
    for (std::size_t i = 0; i <= call.moreTypes.size(); ++i) {
        for (const char letter : letters) {
            if (letter != 't') {
                layout.keyInto(key, kindOfLetter(letter), call.list.user,
                               i == 0 ? call.list.type : call.moreTypes[i - 1]);
            }
            take(letter == 't' ? call.stagingKey : key);
        }
    }
}

/// Only a service's own templates can lack a kind of key, or put one into another slot.
void requireKeysTogether(Keyspace& keyspace, const ListCall& call, const CallGroup& group) {
    const bool mayScatter = keyspace.client().mode() == redis::Mode::Cluster;
    std::string buffer;
    eachKey(keyspace.layout(), call, group.letters, buffer, [&](const std::string& key) {
        if (mayScatter && keyspace.client().route(key).place != group.route.place) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("slotsDiffer", "the keys of user %1 lie in different slots; writers = \"scripts\" "
                                               "needs {<user>} in every template")(inQuotes(call.list.user)));
        }
    });
}

/// The settings as one argument, which `lua/lib/arguments.lua` describes.
std::string joinedSettings(Keyspace& keyspace, std::string_view letters, Scheme fallback, bool again) {
    const Settings& settings = keyspace.settings();
    std::string joined = "\1";
    putNumber(joined, 0, 8);
    putNumber(joined, settings.retention.count(), 8);
    putNumber(joined, settings.cap, 4);
    putNumber(joined, settings.bloom.bits, 4);
    putNumber(joined, settings.bloom.hashes, 4);
    for (const std::string_view word :
         {letters, schemeNames(fallback), expiryNames(settings.expiry), bloomHashNames(settings.bloom.hash)}) {
        joined.append(word).push_back('\0');
    }
    return again ? joined.append("again").append(1, '\0') : joined;
}

/// A short path may answer for one list with its count alone, and the counts of one user come without an array around
/// them. This gives such a reply the usual shape.
void expandReply(const redis::Script& script, const CallGroup& group, Result<redis::Reply>& whole) {
    using Kind = redis::Reply::Kind;
    const bool ofOneUser = &script == &scripts().counts && group.members.size() == 1;
    if (!whole.ok() || (whole.value().kind != Kind::Integer && !ofOneUser)) {
        return;
    }
    redis::Reply element = std::move(whole.value());
    if (const std::int64_t count = element.number; &script == &scripts().record) {
        element = {.kind = Kind::Array,
                   .elements = {{Kind::Integer, count > 0 ? 1 : 0}, {Kind::Integer, std::abs(count)}}};
    }
    whole.value() = {.kind = Kind::Array, .elements = {std::move(element)}};
}

redis::Command buildCall(Keyspace& keyspace, const redis::Script& script, const CallGroup& group, Scheme fallback,
                         std::span<const ListCall> calls, bool again, bool byModule) {
    const std::size_t keys = group.lists * group.letters.size();
    redis::Command command =
        byModule ? redis::Command{moduleCommandFor(script), std::to_string(keys)} : redis::Command(script, keys);
    constexpr std::size_t usualArgumentBytes = 64;
    command.reserve(keys * (group.firstKey.size() + 8) + (group.lists + 1) * usualArgumentBytes);
    std::string buffer;
    for (const std::size_t member : group.members) {
        eachKey(keyspace.layout(), calls[member], group.letters, buffer, [&](const auto& key) { command.add(key); });
    }
    command.add(joinedSettings(keyspace, group.letters, fallback, again));
    for (const std::size_t member : group.members) {
        command.add(calls[member].list.type).addAll(calls[member].arguments).addAll(calls[member].moreTypes);
    }
    return command;
}

Result<redis::Reply> replyOfMember(Result<redis::Reply>& whole, std::size_t position, redis::Client& client,
                                   const redis::Route& route) {
    if (!whole.ok()) {
        return whole.error();
    }
    auto& elements = whole.value().elements;
    if (position >= elements.size()) {
        return Error(ErrorKind::Protocol,
                     WORDING("tooFewAnswers", "unexpected reply: a script answered for too few lists"));
    }
    if (elements[position].isFailure()) {
        const auto address = attempt([&] { return client.node(route).address(); });
        return errorFromReply(address.ok() ? address.value() : "the cluster", elements[position].bytes);
    }
    return std::move(elements[position]);
}

/// Sorts the calls into script calls. One that cannot be made gets its error in `results`.
std::vector<CallGroup> groupsOf(Keyspace& keyspace, std::span<const ListCall> calls, std::size_t listsPerCall,
                                bool usersApart, std::span<Result<redis::Reply>> results) {
    const bool external = keyspace.config().externalWriters();
    std::vector<CallGroup> groups;
    std::map<std::tuple<redis::Place, redis::Node*, Scheme, bool, int, std::string>, std::size_t> open;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const ListCall& call = calls[i];
        try {
            const Scheme scheme = external ? call.externalScheme : Scheme::Set;
            const KeyAddress ids = locateIds(keyspace, call.list, scheme, call.foundOn);
            if (call.creates) {
                ids.requireHome(call.list.user);
            }
            const redis::Route& route = ids.route;
            const std::string_view owner = external ? ids.key : call.list.user;
            auto [slot, fresh] = open.try_emplace({route.place, route.fixed, scheme, call.stagingKey.empty(),
                                                   call.group, std::string(usersApart ? owner : "")});
            if (fresh || groups[slot->second].lists >= listsPerCall) {
                slot->second = groups.size();
                groups.push_back({route, keyLetters(keyspace.config(), call), ids.key});
            }
            CallGroup& group = groups[slot->second];
            if (keyspace.config().keys) {
                requireKeysTogether(keyspace, call, group);
            }
            group.members.push_back(i);
            group.lists += 1 + call.moreTypes.size();
        } catch (const Error& error) {
            results[i] = error;
        }
    }
    std::erase_if(groups, [](const CallGroup& group) { return group.members.empty(); });
    return groups;
}

/// Registers the types of the calls for which `needed(group, member)` holds.
template <class Needed>
void registerTypes(Keyspace& keyspace, std::span<const CallGroup> groups, std::span<const ListCall> calls,
                   const Needed& needed) {
    std::set<std::pair<redis::Place, std::string>> lists;
    for (std::size_t i = 0; i < groups.size() && keyspace.typeRegister() != nullptr; ++i) {
        for (const std::size_t member : groups[i].members) {
            if (needed(i, member) && !calls[member].list.type.empty()) {
                lists.emplace(groups[i].route.place, calls[member].list.type);
            }
        }
    }
    if (!lists.empty()) {
        keyspace.typeRegister()->note(lists);
    }
}

/// Whether the module has left a whole call to the scripts. A full server refuses more of its calls than of theirs.
bool leftToScripts(const Result<redis::Reply>& reply) {
    return reply.ok() ? reply.value().isNil()
                      : reply.error().kind() == ErrorKind::Denied || reply.error().kind() == ErrorKind::OutOfMemory;
}

/// How calls are sent.
struct Sending {
    std::size_t listsPerCall = 1;
    bool mayUseModule = false;
    /// For calls whose first try may have been applied: the time that is left for them.
    std::optional<Millis> againFor{};
};

/// A call that the module has left to the scripts gets nil.
std::vector<Result<redis::Reply>> callInGroups(Keyspace& keyspace, const redis::Script& script,
                                               std::span<const ListCall> calls, const Sending& how) {
    if (calls.empty()) {
        return {};
    }
    const auto apart = attempt([&] { return keepsUsersApart(keyspace); });
    if (!apart.ok()) {
        return {calls.size(), apart.error()};
    }
    std::vector<Result<redis::Reply>> results(calls.size(), redis::Reply());
    const std::vector<CallGroup> groups = groupsOf(keyspace, calls, how.listsPerCall, apart.value(), results);
    std::vector<redis::Route> routes;
    std::ranges::transform(groups, std::back_inserter(routes), &CallGroup::route);
    const std::vector<Scheme> defaults = keyspace.defaultSchemes(routes);
    // Timed lists are found without the register. Under that default, a list that gets keys of its own says so.
    registerTypes(keyspace, groups, calls, [&](std::size_t group, std::size_t member) {
        return calls[member].givesKeys || (calls[member].creates && defaults[group] != Scheme::Timed);
    });
    std::vector<ModuleFinder::Target> targets;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool suitsModule = how.mayUseModule && defaults[i] == Scheme::Timed && groups[i].letters == "sbcpn";
        targets.push_back({routes[i], suitsModule ? std::string_view(groups[i].firstKey) : ""});
    }
    ModuleFinder::Questions questions;
    const std::vector<bool> byModule = keyspace.modules().find(targets, questions);

    const bool external = keyspace.config().externalWriters();
    std::vector<redis::Request> requests;
    requests.reserve(groups.size() + questions.requests.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Scheme fallback = external ? calls[groups[i].members.front()].externalScheme : defaults[i];
        requests.push_back({routes[i], buildCall(keyspace, script, groups[i], fallback, calls, how.againFor.has_value(),
                                                 byModule[i])});
    }
    std::ranges::move(questions.requests, std::back_inserter(requests));
    redis::Client& client = keyspace.client();
    auto replies = client.run(requests, how.againFor);
    keyspace.modules().takeAnswers(questions, std::span(replies).subspan(groups.size()));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (byModule[i] && leftToScripts(replies[i])) {
            if (!replies[i].ok() && replies[i].error().kind() == ErrorKind::Denied) {
                keyspace.modules().forget(routes[i]);
            }
            continue;
        }
        expandReply(script, groups[i], replies[i]);
        for (std::size_t position = 0; position < groups[i].members.size(); ++position) {
            results[groups[i].members[position]] = replyOfMember(replies[i], position, client, routes[i]);
        }
    }
    registerTypes(keyspace, groups, calls, [&](std::size_t /*group*/, std::size_t member) {
        const Result<redis::Reply>& reply = results[member];
        return calls[member].creates && reply.ok() && reply.value().elements.size() == 3 &&
               reply.value().elements.back().bytes == "keys";
    });
    return results;
}

std::vector<ListCall> callsAt(std::span<const ListCall> calls, std::span<const std::size_t> positions) {
    std::vector<ListCall> some;
    std::ranges::transform(positions, std::back_inserter(some), [&](std::size_t i) { return calls[i]; });
    return some;
}

/// Sends dated calls again until a server answers or `retry_for` has passed. Where the script refuses one, as it does
/// unless a second try is harmless, the outcome stays unknown.
void settleUnknown(Keyspace& keyspace, const redis::Script& script, std::span<const ListCall> calls,
                   std::size_t listsPerCall, std::span<Result<redis::Reply>> results) {
    const auto failedAs = [](const Result<redis::Reply>& one, ErrorKind kind) {
        return !one.ok() && one.error().kind() == kind;
    };
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        if (calls[i].dated && failedAs(results[i], ErrorKind::OutcomeUnknown)) {
            open.push_back(i);
        }
    }
    const auto deadline = SteadyClock::now() + keyspace.config().servers.retryFor;
    for (Millis pause(0); !open.empty() && SteadyClock::now() + pause < deadline;
         pause = std::min(Millis(200), 2 * pause + Millis(10))) {
        std::this_thread::sleep_for(pause);
        const auto left = std::max(Millis(0), std::chrono::floor<Millis>(deadline - SteadyClock::now()));
        auto replies = callInGroups(keyspace, script, callsAt(calls, open), {listsPerCall, false, left});
        const std::vector<std::size_t> sent = std::exchange(open, {});
        for (std::size_t i = 0; i < sent.size(); ++i) {
            if (replies[i].ok()) {
                results[sent[i]] = std::move(replies[i]);
            } else if (failedAs(replies[i], ErrorKind::OutcomeUnknown) ||
                       failedAs(replies[i], ErrorKind::Unreachable)) {
                open.push_back(sent[i]);
            }
        }
    }
}

/// Throws Unsupported if `proxy` sends one user's keys to different servers, where no script can reach them all.
void requireProxyKeepsUsersTogether(Keyspace& keyspace, redis::Node& proxy) {
    // A proxy that hashes whole keys would have to agree with itself by chance for all of these.
    constexpr int users = 8;
    const std::array<std::string, 2> types{"first", "second"};
    for (int user = 0; user < users && !keyspace.proxyChecked; ++user) {
        std::vector<redis::Command> questions;
        for (const std::string& key : keyspace.keysOf(StoreKind::Main, std::to_string(user), types)) {
            questions.emplace_back(scripts().identify, 1).add(key);
        }
        std::set<std::string> servers;
        for (const auto& answer : proxy.pipeline(questions)) {
            servers.insert(answer.value().text());
        }
        if (servers.size() > 1) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("proxyScatters",
                                "%1: this proxy sends one user's keys to different servers, which would lose badges; "
                                "give it hash_tag \"{}\", or list the servers behind it in urls")(proxy.address()),
                        Cause::Proxy);
        }
    }
    keyspace.proxyChecked = true;
}

} // namespace

bool keepsUsersApart(Keyspace& keyspace) {
    redis::Client& client = keyspace.client();
    if (client.mode() != redis::Mode::Single) {
        return client.mode() == redis::Mode::Sharded &&
               std::ranges::any_of(client.topology()->owners, &redis::Node::checksSlots);
    }
    redis::Node& node = client.node({});
    if (node.isProxy() && !keyspace.config().externalWriters()) {
        requireProxyKeepsUsersTogether(keyspace, node);
    }
    return node.isProxy() || node.checksSlots();
}

KeyAddress locateIds(Keyspace& keyspace, const ListId& list, Scheme scheme, redis::Node* foundOn) {
    return keyspace.locate(traitsOf(scheme).holder, list, foundOn);
}

std::string storedId(const Config& config, Scheme scheme, std::string_view id) {
    const bool hashedPlain = config.externalWriters() && !traitsOf(scheme).listsIds;
    return encoded(hashedPlain ? Encoding::Plain : config.idEncoding(), id);
}

std::vector<Result<redis::Reply>> callListScript(Keyspace& keyspace, const redis::Script& script,
                                                 std::span<const ListCall> calls, std::size_t listsPerCall) {
    keyspace.requireOurSchemes();
    const bool hasCommand = !moduleCommandFor(script).empty();
    auto results = callInGroups(keyspace, script, calls, {listsPerCall, hasCommand});
    const auto sendAgain = [&](bool mayUseModule, const auto& didNotRun) {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < calls.size(); ++i) {
            if (didNotRun(results[i])) {
                open.push_back(i);
            }
        }
        auto replies = callInGroups(keyspace, script, callsAt(calls, open), {listsPerCall, mayUseModule});
        for (std::size_t i = 0; i < open.size(); ++i) {
            results[open[i]] = std::move(replies[i]);
        }
    };
    // A call that was refused for its slots has taught us to keep users apart.
    sendAgain(hasCommand, [](const auto& one) { return !one.ok() && one.error().cause() == Cause::CrossSlot; });
    sendAgain(false, [&](const auto& one) { return hasCommand && one.ok() && one.value().isNil(); });
    settleUnknown(keyspace, script, calls, listsPerCall, results);
    return results;
}

} // namespace unread
