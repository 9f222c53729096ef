#pragma once

#include "ops/fleet/fleet.h"
#include "ops/keys/key_edit.h"

namespace unread::ops {

/// The types that the key tools know, by the names that TYPE gives.
enum class KeyType : std::uint8_t { Missing, Set, SortedSet, String, List, Hash, Stream, Other };
inline constexpr EnumNames<KeyType, 7> keyTypeNames{"type",
                                                    {"none", "set", "zset", "string", "list", "hash", "stream"}};

/// One look at a key. It must not outlive its fleet.
struct KeyFacts {
    KeyAddress address{}; ///< For a missing key, where it would be made.
    std::string instance{};
    KeyType type = KeyType::Missing;
    std::string typeName{"none"};       ///< As the server says it, which may be a module's.
    std::optional<std::int64_t> size{}; ///< Members or entries; for a string, bytes.
    std::optional<std::string> encoding{};
    std::optional<Millis> ttl{}; ///< Empty if it never expires.
    std::optional<std::int64_t> bytes{};
    std::optional<std::string> user{}; ///< Whose unread data it is.

    [[nodiscard]] const std::string& name() const { return address.key; }
    [[nodiscard]] KeyRef ref() const { return {address.key, instance}; }
    [[nodiscard]] bool exists() const { return type != KeyType::Missing; }
    [[nodiscard]] bool hasMembers() const { return type == KeyType::Set || type == KeyType::SortedSet; }
    /// On average, and at least 1.
    [[nodiscard]] std::size_t bytesPerEntry() const;
    /// Throws WrongType unless it is a set or a sorted set, or is missing and so counts as an empty set.
    const KeyFacts& requireMembers() const;

    /// Runs a command where the key lies.
    redis::Reply call(redis::Command command) const { return address.client->call(address.route, std::move(command)); }
};

/// The command that gives the size of a key of that type. Empty if there is none.
[[nodiscard]] std::string_view sizeCommand(KeyType type);

/// Looks at keys, in bounded batches. On a sharded fleet, a key that is not where the ring puts its name is sought on
/// the other shards, since its service may shard by something else. Throws if a server that might have one is silent.
[[nodiscard]] std::vector<KeyFacts> readKeyFacts(Fleet& fleet, std::span<const KeyRef> keys);
[[nodiscard]] KeyFacts readKeyFacts(Fleet& fleet, const KeyRef& key);

} // namespace unread::ops
