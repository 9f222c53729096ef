#include "unread/servers/list_call.h"

#include "unread/schemes/scripts.h"
#include "unread/servers/type_register.h"
#include "words/common.h"

#include <algorithm>
#include <tuple>

namespace unread {
namespace {

/// The lists of one script call.
struct CallGroup {
    redis::Route route;
    std::string letters;
    std::vector<std::size_t> members{};
    std::vector<std::string> keys{};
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

void appendKeys(Keyspace& keyspace, const ListCall& call, CallGroup& group) {
    std::vector<std::string> keys;
    for (const char letter : group.letters) {
        keys.push_back(letter == 't' ? call.stagingKey
                                     : keyspace.layout().key(kindOfLetter(letter), call.list.user, call.list.type));
        const bool mayScatter = keyspace.config().keys && keyspace.client().mode() == redis::Mode::Cluster;
        if (mayScatter && keyspace.client().route(keys.back()).place != group.route.place) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("slotsDiffer", "the keys of user %1 lie in different slots; writers = \"scripts\" "
                                               "needs {<user>} in every template")(inQuotes(call.list.user)));
        }
    }
    std::move(keys.begin(), keys.end(), std::back_inserter(group.keys));
}

/// The settings as one argument, which `lua/lib/arguments.lua` describes.
std::string joinedSettings(Keyspace& keyspace, std::string_view letters, Scheme fallback) {
    const Settings& settings = keyspace.settings();
    std::string joined = "\1";
    const auto addNumber = [&](std::int64_t number, int bytes) {
        while (bytes-- > 0) {
            joined += static_cast<char>(number >> (8 * bytes));
        }
    };
    addNumber(0, 8);
    addNumber(settings.retention.count(), 8);
    addNumber(settings.cap, 4);
    addNumber(settings.bloom.bits, 4);
    addNumber(settings.bloom.hashes, 4);
    for (const std::string_view word :
         {letters, schemeNames(fallback), expiryNames(settings.expiry), bloomHashNames(settings.bloom.hash)}) {
        joined.append(word).push_back('\0');
    }
    return joined;
}

/// A short path may answer for one list with its count alone. This gives that reply the usual shape.
void expandCount(const redis::Script& script, Result<redis::Reply>& whole) {
    using Kind = redis::Reply::Kind;
    if (!whole.ok() || whole.value().kind != Kind::Integer) {
        return;
    }
    redis::Reply element = whole.value();
    if (const std::int64_t count = element.number; &script == &scripts().record) {
        element = {.kind = Kind::Array,
                   .elements = {{Kind::Integer, count > 0 ? 1 : 0}, {Kind::Integer, std::abs(count)}}};
    }
    whole.value() = {.kind = Kind::Array, .elements = {std::move(element)}};
}

redis::Command buildCall(Keyspace& keyspace, const redis::Script& script, const CallGroup& group, Scheme fallback,
                         std::span<const ListCall> calls) {
    redis::Command command(script, group.keys.size());
    command.addAll(group.keys).add(joinedSettings(keyspace, group.letters, fallback));
    for (const std::size_t member : group.members) {
        command.add(calls[member].list.type).addAll(calls[member].arguments);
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

std::vector<Result<redis::Reply>> callInGroups(Keyspace& keyspace, const redis::Script& script,
                                               std::span<const ListCall> calls, std::size_t listsPerCall) {
    if (calls.empty()) {
        return {};
    }
    redis::Client& client = keyspace.client();
    const auto apart = attempt([&] { return keepsUsersApart(keyspace); });
    if (!apart.ok()) {
        return {calls.size(), apart.error()};
    }
    const bool external = keyspace.config().externalWriters();
    std::vector<Result<redis::Reply>> results(calls.size(), redis::Reply());
    std::vector<CallGroup> groups;
    // A job may give keys of its own to a list that was packed.
    const bool givesKeys = !external && (&script == &scripts().change || &script == &scripts().restore);
    std::set<std::pair<redis::Place, std::string>> started;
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
            if (keyspace.typeRegister() != nullptr && (call.creates || givesKeys)) {
                started.emplace(route.place, call.list.type);
            }
            const std::string_view owner = external ? ids.key : call.list.user;
            auto [slot, fresh] = open.try_emplace({route.place, route.fixed, scheme, call.stagingKey.empty(),
                                                   call.group, std::string(apart.value() ? owner : "")});
            if (fresh || groups[slot->second].members.size() >= listsPerCall) {
                slot->second = groups.size();
                groups.push_back({route, keyLetters(keyspace.config(), call)});
            }
            appendKeys(keyspace, call, groups[slot->second]);
            groups[slot->second].members.push_back(i);
        } catch (const Error& error) {
            results[i] = error;
        }
    }
    std::erase_if(groups, [](const CallGroup& group) { return group.members.empty(); });
    if (!started.empty()) {
        keyspace.typeRegister()->note(started);
    }

    std::vector<redis::Route> routes;
    routes.reserve(groups.size());
    for (const auto& group : groups) {
        routes.push_back(group.route);
    }
    const std::vector<Scheme> defaults = keyspace.defaultSchemes(routes);
    std::vector<redis::Request> requests;
    requests.reserve(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Scheme fallback = external ? calls[groups[i].members.front()].externalScheme : defaults[i];
        requests.push_back({routes[i], buildCall(keyspace, script, groups[i], fallback, calls)});
    }
    auto replies = client.run(requests);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        expandCount(script, replies[i]);
        for (std::size_t position = 0; position < groups[i].members.size(); ++position) {
            results[groups[i].members[position]] = replyOfMember(replies[i], position, client, routes[i]);
        }
    }
    return results;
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

redis::Reply callUserScript(Keyspace& keyspace, const redis::Script& script, std::span<const ListCall> calls) {
    (void)keepsUsersApart(keyspace); // It refuses a proxy that scatters a user's keys.
    CallGroup group{locateIds(keyspace, calls.front().list, Scheme::Set).route,
                    keyLetters(keyspace.config(), calls.front())};
    for (const ListCall& call : calls) {
        appendKeys(keyspace, call, group);
        group.members.push_back(group.members.size());
    }
    const Scheme fallback = keyspace.defaultSchemes({&group.route, 1}).front();
    Result<redis::Reply> reply =
        keyspace.client().call(group.route, buildCall(keyspace, script, group, fallback, calls));
    expandCount(script, reply);
    return std::move(reply.value());
}

std::vector<Result<redis::Reply>> callListScript(Keyspace& keyspace, const redis::Script& script,
                                                 std::span<const ListCall> calls, std::size_t listsPerCall) {
    auto results = callInGroups(keyspace, script, calls, listsPerCall);
    // A call that was refused for its slots did not run, and has taught us to keep users apart.
    std::vector<ListCall> again;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        if (!results[i].ok() && results[i].error().cause() == Cause::CrossSlot) {
            again.push_back(calls[i]);
            positions.push_back(i);
        }
    }
    auto second = callInGroups(keyspace, script, again, listsPerCall);
    for (std::size_t i = 0; i < again.size(); ++i) {
        results[positions[i]] = std::move(second[i]);
    }
    return results;
}

} // namespace unread
