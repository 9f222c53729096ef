#pragma once

#include "redis/client.h"
#include "unread/schemes/key_layout.h"
#include "unread/servers/default_schemes.h"
#include "unread/servers/module_finder.h"
#include "unread/servers/server_time.h"
#include "unread/servers/set_sizes.h"

#include <set>

namespace unread {

/// Which of a fleet's two groups of servers.
enum class StoreKind : std::uint8_t { Main, Counters };
inline constexpr EnumNames<StoreKind, 2> storeKindNames{"store", {"main", "counters"}};

/// Names one list.
struct ListId {
    std::string user{};
    std::string type{};

    bool operator==(const ListId&) const = default;
};

/// A key, and where it lies.
struct KeyAddress {
    redis::Client* client = nullptr;
    redis::Route route{};
    std::string key{};

    /// Throws Unsupported if this key of `user` cannot be created: the ring cannot place it, and no shard has it.
    void requireHome(std::string_view user) const;
};

struct KnownTypes {
    std::vector<std::string> names{};
    bool complete = true; ///< False if they are not configured, and a scan for them has yet to end.
};

class TypeRegister;

/// A fleet's servers, settings and key names: what every operation starts from. Thread-safe.
class Keyspace {
public:
    /// Validates the configuration. Sends nothing.
    explicit Keyspace(Config config, Clock clock = systemTime);
    Keyspace(const Keyspace&) = delete;
    Keyspace& operator=(const Keyspace&) = delete;
    ~Keyspace();

    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const Settings& settings() const { return config_.settings; }
    [[nodiscard]] const KeyLayout& layout() const { return layout_; }
    /// By the servers' clock.
    [[nodiscard]] Timestamp now() const { return time_.now(); }

    [[nodiscard]] SetSizes& setSizes() const { return setSizes_; }

    /// Main, and Counters if the fleet has that store.
    [[nodiscard]] std::vector<StoreKind> stores() const;
    /// Without a counter store, both kinds give the one client.
    redis::Client& client(StoreKind store = StoreKind::Main);
    [[nodiscard]] StoreKind storeOf(KeyKind kind) const;
    /// Where a key belongs. If a scan met the list on `foundOn`, keys that lie together are sought there.
    /// Where the sharding rule cannot say, this asks every shard.
    KeyAddress locate(KeyKind kind, const ListId& list, redis::Node* foundOn = nullptr);
    /// Where the rule puts a key, or else the first shard. Asks no shard.
    KeyAddress locateByRule(KeyKind kind, const ListId& list);
    /// Where a key lies, whatever the rule says. Throws if no shard has it and one does not answer.
    KeyAddress search(KeyKind kind, const ListId& list);
    /// Every key that a user's lists of those types can have in that store.
    [[nodiscard]] std::vector<std::string> keysOf(StoreKind store, std::string_view user,
                                                  std::span<const std::string> types) const;

    std::atomic<bool> proxyChecked = false; ///< The proxy before the servers is known to keep a user's keys together.

    /// Whether lists of this fleet can be in that scheme.
    [[nodiscard]] bool supports(Scheme scheme) const;
    /// That scheme, or the nearest one that the fleet supports.
    [[nodiscard]] Scheme nearestSupported(Scheme scheme) const;
    /// Throws ReadOnly on a read-only fleet.
    void requireWritable() const;
    /// Throws Unsupported if the lists are in a shape, which we do not change.
    void requireOurSchemes() const;

    /// For each route of the main store: the default scheme as last read there, or else the configured one.
    std::vector<Scheme> defaultSchemes(std::span<const redis::Route> routes);
    /// Makes the next call read the default again.
    void forgetDefaultScheme() { defaults_.forget(); }
    ModuleFinder& modules() { return modules_; }

    /// For an operator: the configured types, or else those that are found. Throws Unsupported if they are too many.
    KnownTypes types();
    /// Null if the types are configured, or each user's hash names its own.
    TypeRegister* typeRegister() { return typeRegister_.get(); }
    /// Adds to types() one that an operator has named or come across.
    void noteType(const std::string& type);
    /// Throws InvalidInput for a bad name, or for a type that the configuration leaves out.
    void validate(const ListId& list) const;
    void validateKnownType(std::string_view type) const;

private:
    Config config_;
    KeyLayout layout_;
    redis::Client main_;
    std::optional<redis::Client> counters_;
    mutable ServerTime time_;
    DefaultSchemes defaults_{main_, config_.settings.defaultRefresh};
    ModuleFinder modules_{main_};
    std::unique_ptr<TypeRegister> typeRegister_;
    mutable SetSizes setSizes_;
};

} // namespace unread
