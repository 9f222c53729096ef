#pragma once

#include "redis/client.h"
#include "unread/clock.h"
#include "unread/key_layout.h"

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
    bool sampled = false;       ///< They were not configured, so a rare type may be missing.
    bool likelyPartial = false; ///< The sample suggests that some are.
};

/// A fleet's servers, settings and key names: what every operation starts from. Thread-safe.
class Keyspace {
public:
    /// Validates the configuration. Sends nothing.
    explicit Keyspace(Config config, Clock clock = systemTime);

    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const Settings& settings() const { return config_.settings; }
    [[nodiscard]] const KeyLayout& layout() const { return layout_; }
    [[nodiscard]] Timestamp now() const { return clock_(); }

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

    /// Throws Unsupported if `proxy` sends one user's keys to different servers, where no script can reach them all.
    void requireProxyKeepsUsersTogether(redis::Node& proxy);

    /// Whether lists of this fleet can be in that scheme.
    [[nodiscard]] bool supports(Scheme scheme) const;
    /// That scheme, or the nearest one that the fleet supports.
    [[nodiscard]] Scheme nearestSupported(Scheme scheme) const;
    /// Throws ReadOnly on a read-only fleet.
    void requireWritable() const;

    /// For each route of the main store, the default scheme as last read there. Reads it again where it is due.
    /// A server that fails to say keeps its last word, or the configured scheme: any scheme counts correctly.
    std::vector<Scheme> defaultSchemes(std::span<const redis::Route> routes);
    /// Makes the next call read the default again.
    void forgetDefaultScheme();

    /// The configured types. Without any: those of one bounded sample, and all that were noted since.
    /// Throws Unsupported if they are more than `mostSampledTypes`.
    KnownTypes types();
    /// The same for a service's request path. Only the first call waits for a sample; a thread then keeps it fresh.
    KnownTypes typesAtOnce();
    void noteType(std::string_view type);
    /// Throws InvalidInput for a bad name, or for a type that the configuration leaves out.
    void validate(const ListId& list) const;
    void validateKnownType(std::string_view type) const;

private:
    struct CachedDefault {
        std::optional<Scheme> scheme{};
        SteadyClock::time_point due{};
    };

    void sampleTypesIfDue();
    KnownTypes seenTypes();

    Config config_;
    Clock clock_;
    KeyLayout layout_;
    redis::Client main_;
    std::optional<redis::Client> counters_;

    std::mutex mutex_;
    std::map<redis::Place, CachedDefault> defaults_;
    std::set<std::string, std::less<>> seenTypes_;
    std::mutex sampling_;
    SteadyClock::time_point sampleDue_;
    std::atomic<bool> proxyChecked_ = false;
    std::atomic<bool> samplePartial_ = false;
    std::atomic<bool> keepsSampling_ = false;
    std::jthread sampler_;
};

} // namespace unread
