#include "unread/servers/keyspace.h"

#include "unread/servers/shard_search.h"
#include "unread/servers/type_register.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

Config validated(Config config) {
    config.validate();
    return config;
}

redis::ServerOptions serversOf(const Config& config, redis::ServerOptions servers) {
    servers.escapesUsers = !config.keys || config.keys->patterns.empty();
    return servers;
}

redis::Access accessOf(const Config& config) {
    return config.readOnly ? redis::Access::ReadOnly : redis::Access::ReadWrite;
}

} // namespace

Keyspace::Keyspace(Config config, Clock clock)
    : config_(validated(std::move(config))), layout_(config_.keys, config_.settings.types),
      main_(serversOf(config_, config_.servers), accessOf(config_)), time_(main_, std::move(clock)),
      typeRegister_(config_.settings.types.empty() && config_.shape() != Scheme::Hash
                        ? std::make_unique<TypeRegister>(*this)
                        : nullptr) {
    if (config_.counters) {
        counters_.emplace(serversOf(config_, *config_.counters), accessOf(config_));
    }
}

Keyspace::~Keyspace() = default;

std::vector<StoreKind> Keyspace::stores() const {
    return counters_ ? std::vector{StoreKind::Main, StoreKind::Counters} : std::vector{StoreKind::Main};
}

redis::Client& Keyspace::client(StoreKind store) {
    return store == StoreKind::Counters && counters_ ? *counters_ : main_;
}

StoreKind Keyspace::storeOf(KeyKind kind) const {
    return kind == KeyKind::Counter && counters_ ? StoreKind::Counters : StoreKind::Main;
}

void KeyAddress::requireHome(std::string_view user) const {
    if (route.fixed == nullptr && !client->places(key, user)) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("noHome", "no shard has key %1, and the fleet's ring cannot say where it belongs; only "
                                      "lists that exist can be changed")(inQuotes(key)));
    }
}

KeyAddress Keyspace::locateByRule(KeyKind kind, const ListId& list) {
    KeyAddress address{&client(storeOf(kind)), {}, layout_.key(kind, list.user, list.type)};
    address.route = address.client->route(address.key, list.user);
    return address;
}

KeyAddress Keyspace::locate(KeyKind kind, const ListId& list, redis::Node* foundOn) {
    KeyAddress address{&client(storeOf(kind)), {}, layout_.key(kind, list.user, list.type)};
    if (foundOn == nullptr && !address.client->places(address.key, list.user)) {
        return search(kind, list);
    }
    address.route = foundOn != nullptr ? address.client->routeAsFound(address.key, list.user, *foundOn)
                                       : address.client->route(address.key, list.user);
    return address;
}

KeyAddress Keyspace::search(KeyKind kind, const ListId& list) {
    KeyAddress address = locateByRule(kind, list);
    std::vector<std::string> keys{address.key};
    if (address.client->options().shardBy == redis::ShardBy::User) {
        keys = keysOf(storeOf(kind), list.user, list.type.empty() ? types().names : std::vector{list.type});
    }
    const ShardsWithKeys holders = askEveryShard(*address.client, {&keys, 1}).front();
    if (!holders.nodes.empty()) {
        address.route = address.client->routeAsFound(address.key, list.user, *holders.nodes.front());
    } else if (holders.unreached) {
        throw Error(*holders.unreached);
    }
    return address;
}

std::vector<std::string> Keyspace::keysOf(StoreKind store, std::string_view user,
                                          std::span<const std::string> types) const {
    std::vector<std::string> keys;
    for (const KeyKind kind : allKeyKinds) {
        if (!layout_.has(kind) || storeOf(kind) != store) {
            continue;
        }
        if (isPerUser(kind)) {
            keys.push_back(layout_.key(kind, user));
            continue;
        }
        for (const std::string& type : types) {
            keys.push_back(layout_.key(kind, user, type));
        }
    }
    return keys;
}

bool Keyspace::supports(Scheme scheme) const {
    return layout_.supports(scheme, counters_.has_value());
}

Scheme Keyspace::nearestSupported(Scheme scheme) const {
    for (const Scheme candidate : {config_.shape().value_or(scheme), Scheme::SetCounter, Scheme::Bloom}) {
        if (supports(candidate)) {
            return candidate;
        }
    }
    return Scheme::Set;
}

void Keyspace::requireWritable() const {
    if (config_.readOnly) {
        throw Error(ErrorKind::ReadOnly, words::fleetReadOnly);
    }
}

void Keyspace::requireOurSchemes() const {
    if (const auto shape = config_.shape()) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("shapeIsNotWritten",
                            "only the service's own code changes its %1 keys. They can be inspected, audited, and "
                            "moved to a fleet in one of our schemes")(storedSchemeNames(*shape)));
    }
}

std::vector<Scheme> Keyspace::defaultSchemes(std::span<const redis::Route> routes) {
    std::vector<Scheme> schemes(routes.size(), nearestSupported(config_.scheme()));
    if (!config_.externalWriters() && !routes.empty()) {
        std::ranges::transform(defaults_.of(routes), schemes.begin(), [&](const std::optional<Scheme>& stored) {
            return nearestSupported(stored.value_or(config_.scheme()));
        });
    }
    return schemes;
}

KnownTypes Keyspace::types() {
    return typeRegister_ ? typeRegister_->look() : KnownTypes{settings().types};
}

void Keyspace::noteType(const std::string& type) {
    if (typeRegister_) {
        typeRegister_->remember({&type, 1});
    }
}

void Keyspace::validate(const ListId& list) const {
    validateUser(list.user);
    validateKnownType(list.type);
}

void Keyspace::validateKnownType(std::string_view type) const {
    settings().validateKnownType(type);
}

} // namespace unread
