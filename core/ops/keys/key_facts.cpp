#include "ops/keys/key_facts.h"

#include "unread/servers/batch.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr std::size_t keysPerLook = 100;

/// A key's name says where it belongs, unless the reference knows better.
KeyFacts placeKey(Fleet& fleet, const KeyRef& key) {
    Keyspace& keyspace = fleet.keyspace();
    const auto parsed = keyspace.layout().parse(key.name);
    const std::string& owner = parsed ? parsed->user : key.name;
    redis::Client* client = &keyspace.client(parsed ? keyspace.storeOf(parsed->kind) : StoreKind::Main);
    redis::Node* found = nullptr;
    // Where servers move keys or fail over, an address goes out of date, and the name is enough.
    const bool sharded = client->mode() == redis::Mode::Sharded;
    if (!key.instance.empty() && (sharded || fleet.config().counters)) {
        const auto named = attempt([&] { return &fleet.instance(key.instance); });
        if (named.ok() || sharded || !parsed) {
            found = named.value();
            const auto main = keyspace.client().topology();
            const bool inMain = std::ranges::count(main->instances, found, &redis::Instance::node) > 0;
            client = &keyspace.client(inMain ? StoreKind::Main : StoreKind::Counters);
        }
    }
    const auto route =
        found != nullptr ? client->routeAsFound(key.name, owner, *found) : client->route(key.name, owner);
    return {.address = {client, route, key.name}, .user = parsed ? std::optional(owner) : std::nullopt};
}

void readTypes(std::span<KeyFacts> keys) {
    Batch batch;
    std::vector<Batch::Ticket> tickets;
    for (const KeyFacts& key : keys) {
        tickets.push_back(batch.add("TYPE", key.address));
    }
    batch.run();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        KeyFacts& key = keys[i];
        key.typeName = batch[tickets[i]].value().text();
        key.type = keyTypeNames.find(key.typeName).value_or(KeyType::Other);
        key.instance = key.address.client->node(key.address.route).address();
    }
}

void seekOnOtherShards(std::span<KeyFacts> keys, std::span<const KeyRef> references) {
    std::vector<KeyFacts> elsewhere;
    std::vector<KeyFacts*> sought;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        redis::Client& client = *keys[i].address.client;
        if (keys[i].exists() || !references[i].instance.empty() || client.mode() != redis::Mode::Sharded) {
            continue;
        }
        for (const redis::Route& route : client.routesOfShared(keys[i].name())) {
            if (route != keys[i].address.route) {
                elsewhere.emplace_back(keys[i]).address.route = route;
                sought.push_back(&keys[i]);
            }
        }
    }
    readTypes(elsewhere);
    for (std::size_t i = 0; i < elsewhere.size(); ++i) {
        if (elsewhere[i].exists() && sought[i]->exists()) {
            throw Error(ErrorKind::InvalidInput,
                        WORDING("keyOnTwoShards", "key %1 is on both %2 and %3; say which instance is meant")(
                            inQuotes(sought[i]->name()), sought[i]->instance, elsewhere[i].instance));
        }
        if (elsewhere[i].exists()) {
            *sought[i] = elsewhere[i];
        }
    }
}

void readFigures(std::span<KeyFacts> keys) {
    Batch batch;
    std::vector<std::array<Batch::Ticket, 4>> tickets(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const KeyAddress& at = keys[i].address; keys[i].exists()) {
            const std::string_view size = sizeCommand(keys[i].type);
            tickets[i] = {batch.add(size.empty() ? "EXISTS" : size, at), batch.add("PTTL", at),
                          batch.add(*at.client, at.route, {"OBJECT", "ENCODING", at.key}),
                          batch.add(*at.client, at.route, {"MEMORY", "USAGE", at.key})};
        }
    }
    batch.run();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        KeyFacts& key = keys[i];
        if (!key.exists()) {
            key.size = 0;
            continue;
        }
        const auto& [size, ttl, encoding, bytes] = tickets[i];
        const std::int64_t left = batch[ttl].value().integer();
        key.ttl = left >= 0 ? std::optional(Millis(left)) : std::nullopt;
        // A hosted service may deny any of these.
        key.size =
            batch[size].ok() && key.type != KeyType::Other ? batch[size].value().optionalInteger() : std::nullopt;
        key.encoding = batch[encoding].ok() ? batch[encoding].value().optionalText() : std::nullopt;
        key.bytes = batch[bytes].ok() ? batch[bytes].value().optionalInteger() : std::nullopt;
    }
}

} // namespace

const KeyFacts& KeyFacts::requireMembers() const {
    if (exists() && !hasMembers()) {
        throw Error(ErrorKind::WrongType,
                    WORDING("hasNoMembers", "%1: key %2 holds the wrong type: a %3, not a set or a sorted set")(
                        instance, inQuotes(name()), printable(typeName)));
    }
    return *this;
}

std::size_t KeyFacts::bytesPerEntry() const {
    return static_cast<std::size_t>(bytes.value_or(0) / std::max<std::int64_t>(size.value_or(1), 1) + 1);
}

std::string_view sizeCommand(KeyType type) {
    switch (type) {
    case KeyType::Set:
        return "SCARD";
    case KeyType::SortedSet:
        return "ZCARD";
    case KeyType::String:
        return "STRLEN";
    case KeyType::List:
        return "LLEN";
    case KeyType::Hash:
        return "HLEN";
    case KeyType::Stream:
        return "XLEN";
    case KeyType::Missing:
    case KeyType::Other:
        break;
    }
    return "";
}

std::vector<KeyFacts> readKeyFacts(Fleet& fleet, std::span<const KeyRef> keys) {
    std::vector<KeyFacts> facts;
    facts.reserve(keys.size());
    for (const KeyRef& key : keys) {
        facts.push_back(placeKey(fleet, key));
    }
    for (std::size_t first = 0; first < keys.size(); first += keysPerLook) {
        const auto some = std::span(facts).subspan(first, std::min(keysPerLook, keys.size() - first));
        readTypes(some);
        seekOnOtherShards(some, keys.subspan(first));
        readFigures(some);
    }
    return facts;
}

KeyFacts readKeyFacts(Fleet& fleet, const KeyRef& key) {
    return readKeyFacts(fleet, std::span(&key, 1)).front();
}

} // namespace unread::ops
