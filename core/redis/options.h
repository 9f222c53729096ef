#pragma once

#include "redis/endpoint.h"
#include "redis/names.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace unread {

using Millis = std::chrono::milliseconds;
using SteadyClock = std::chrono::steady_clock;

} // namespace unread

namespace unread::redis {

using Deadline = SteadyClock::time_point;

enum class Mode { Single, Sharded, Cluster, Sentinel };
inline constexpr EnumNames<Mode, 4> modeNames{"mode", {"single", "sharded", "cluster", "sentinel"}};

/// What the ring of a sharded fleet hashes.
enum class ShardBy { User, Key };
inline constexpr EnumNames<ShardBy, 2> shardByNames{"shard_by", {"user", "key"}};

/// The rule by which a sharded fleet picks a shard.
enum class RingNaming {
    Jedis29,  ///< ShardedJedis up to 2.9, which puts the weight into the names of a named shard's points.
    Jedis210, ///< ShardedJedis from 2.10.
    JedisMd5, ///< The same with its MD5 hashing.
    Crc32,    ///< zlib's CRC-32, modulo the number of shards.
    Modulo,   ///< The user as a decimal number, modulo the number of shards.
    Ketama,   ///< twemproxy's, with its default hash.
    Search,   ///< Not known, so every shard is asked.
};
inline constexpr EnumNames<RingNaming, 7> ringNamingNames{
    "ring", {"jedis-2.9", "jedis-2.10", "jedis-md5", "crc32", "modulo", "ketama", "search"}};

/// Applies to `rediss://` URLs. The certificate and the host name are always verified.
struct TlsOptions {
    std::string caFile{};     ///< Empty for the system's authorities.
    std::string certFile{};   ///< A client certificate.
    std::string keyFile{};    ///< Its key, unless certFile holds it.
    std::string serverName{}; ///< The name to verify instead of each address's host.

    bool operator==(const TlsOptions&) const = default;
};

struct SshOptions {
    std::string destination{}; ///< As `ssh` takes it: an alias, `user@host` or `ssh://user@host:port`.
    std::string configFile{};  ///< Empty for the user's own.

    bool operator==(const SshOptions&) const = default;
};

/// One group of servers, and how to reach it.
struct ServerOptions {
    std::optional<Mode> mode{};        ///< Detected on first use when empty.
    std::vector<Endpoint> endpoints{}; ///< The shards in ring order, some cluster nodes, or the sentinels.
    ShardBy shardBy = ShardBy::User;
    std::vector<std::string> shardNames{}; ///< None, or one for each endpoint.
    std::vector<int> shardWeights{};       ///< None, or one for each endpoint.
    RingNaming ringNaming = RingNaming::Jedis210;
    Millis timeout{300};       ///< For connecting, and for each reply.
    Millis retryFor{2000};     ///< How long a call that did not run waits for a failover or a moving slot.
    Credentials credentials{}; ///< For data servers whose URL has none.
    std::string masterName{};  ///< May be empty if the sentinels watch only one primary.
    Credentials sentinelCredentials{};
    TlsOptions tls{};
    std::optional<SshOptions> ssh{};
    /// Set by a Keyspace: its keys hold the user with `%`, `{` and `}` escaped, and that is what twemproxy hashes.
    bool escapesUsers = false;

    /// Throws InvalidInput if the options contradict each other.
    void validate() const;

    bool operator==(const ServerOptions&) const = default;
};

enum class Access { ReadWrite, ReadOnly };

} // namespace unread::redis
