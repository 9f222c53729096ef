#include "unread/keyspace.h"

#include "redis/info.h"
#include "unread/scripts.h"
#include "unread/shard_search.h"
#include "unread/type_register.h"
#include "words/lists.h"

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

/// The rights to watch a fleet do not include TIME, and some users are denied INFO.
Timestamp timeOf(redis::Node& node) {
    const auto info = attempt([&] { return redis::Info(node.call({"INFO", "server"}).text()); });
    if (info.ok() || info.error().kind() == ErrorKind::Unreachable) {
        if (const auto micros = info.value().number("server_time_usec")) {
            return Timestamp(Millis(*micros / 1000));
        }
    }
    const redis::Reply time = node.call({"TIME"});
    const auto part = [&](std::size_t i) { return parseNumber<std::int64_t>(time.at(i).text()).value_or(0); };
    return Timestamp(Millis(part(0) * 1000 + part(1) / 1000));
}

redis::Access accessOf(const Config& config) {
    return config.readOnly ? redis::Access::ReadOnly : redis::Access::ReadWrite;
}

} // namespace

Keyspace::Keyspace(Config config, Clock clock)
    : config_(validated(std::move(config))), clock_(std::move(clock)), layout_(config_.keys, config_.settings.types),
      main_(serversOf(config_, config_.servers), accessOf(config_)),
      typeRegister_(config_.settings.types.empty() ? std::make_unique<TypeRegister>(*this) : nullptr) {
    if (config_.counters) {
        counters_.emplace(serversOf(config_, *config_.counters), accessOf(config_));
    }
}

Keyspace::~Keyspace() = default;

Timestamp Keyspace::now() const {
    const std::lock_guard lock(askingTime_);
    if (SteadyClock::now() >= timeDue_) {
        const auto nodes = attempt([&] { return main_.primaries(); });
        for (std::size_t i = 0; nodes.ok() && i < std::min<std::size_t>(2, nodes.value().size()); ++i) {
            const Timestamp before = clock_();
            if (const auto theirs = attempt([&] { return timeOf(*nodes.value()[i]); }); theirs.ok()) {
                // As much of the difference as the way there and back cannot explain.
                serverLead_ = theirs.value() - std::clamp(theirs.value(), before, std::max(before, clock_()));
                break;
            }
        }
        timeDue_ = SteadyClock::now() + std::chrono::minutes(1);
    }
    return clock_() + serverLead_;
}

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
        throw Error(ErrorKind::Unsupported, words::noHome(inQuotes(key)));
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
    const Holders holders = askEveryShard(*address.client, {&keys, 1}).front();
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

void Keyspace::requireProxyKeepsUsersTogether(redis::Node& proxy) {
    // A proxy that hashes whole keys would have to agree with itself by chance for all of these.
    constexpr int users = 8;
    const std::array<std::string, 2> types{"first", "second"};
    for (int user = 0; user < users && !proxyChecked_; ++user) {
        std::vector<redis::Command> questions;
        for (const std::string& key : keysOf(StoreKind::Main, std::to_string(user), types)) {
            questions.emplace_back(scripts().identify, 1).add(key);
        }
        std::set<std::string> servers;
        for (const auto& answer : proxy.pipeline(questions)) {
            servers.insert(answer.value().text());
        }
        if (servers.size() > 1) {
            throw Error(ErrorKind::Unsupported, words::proxyScatters(proxy.address()), Cause::Proxy);
        }
    }
    proxyChecked_ = true;
}

bool Keyspace::supports(Scheme scheme) const {
    return layout_.supports(scheme, counters_.has_value());
}

Scheme Keyspace::nearestSupported(Scheme scheme) const {
    for (const Scheme candidate : {scheme, Scheme::SetCounter, Scheme::Bloom}) {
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

std::vector<Scheme> Keyspace::defaultSchemes(std::span<const redis::Route> routes) {
    std::vector<Scheme> schemes(routes.size(), nearestSupported(settings().scheme));
    if (config_.externalWriters() || routes.empty()) {
        return schemes;
    }
    // Each shard has its own copy, so that a dead shard holds up nobody else's users.
    const std::optional<redis::Place> onlyCopy =
        main_.mode() == redis::Mode::Sharded ? std::nullopt : std::optional(main_.route(defaultSchemeKey).place);
    std::vector<redis::Request> due;
    std::unique_lock lock(mutex_);
    const auto now = SteadyClock::now();
    for (const auto& route : routes) {
        const redis::Place place = onlyCopy.value_or(route.place);
        const auto cached = defaults_.find(place);
        const auto asked = [&](const redis::Request& request) { return request.route.place == place; };
        if ((cached == defaults_.end() || cached->second.due <= now) && std::ranges::none_of(due, asked)) {
            due.push_back({{place}, {"GET", defaultSchemeKey}});
        }
    }
    if (!due.empty()) {
        lock.unlock();
        const auto replies = main_.run(due, Millis(0));
        lock.lock();
        for (std::size_t i = 0; i < due.size(); ++i) {
            CachedDefault& cached = defaults_[due[i].route.place];
            cached.due = now + settings().defaultRefresh;
            if (replies[i].ok()) {
                cached.scheme = schemeNames.find(replies[i].value().bytes);
            }
        }
    }
    for (std::size_t i = 0; i < routes.size(); ++i) {
        const auto cached = defaults_.find(onlyCopy.value_or(routes[i].place));
        if (const auto stored = cached == defaults_.end() ? std::nullopt : cached->second.scheme) {
            schemes[i] = nearestSupported(*stored);
        }
    }
    return schemes;
}

void Keyspace::forgetDefaultScheme() {
    const std::lock_guard lock(mutex_);
    for (auto& [place, cached] : defaults_) {
        cached.due = {};
    }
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
