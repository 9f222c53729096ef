#pragma once

#include "unread/schemes/user_key.h"
#include "unread/tools/list_info.h"

namespace unread {

struct UserInfo {
    std::string user{};
    std::optional<Scheme> pin{};
    std::vector<ListInfo> lists{}; ///< Empty lists are left out, unless they keep a marker or a retraction.
    bool typesSampled = false;
    std::optional<Error> unsearched{}; ///< The user was looked for on every shard, and this one did not say.
};

/// A list with all that tells when it has changed.
struct ListState {
    ListInfo info{};
    std::optional<Entry> entry{};       ///< If it is packed or timed.
    std::optional<TimedEntry> forAll{}; ///< The marker and the last read that hold for all of the user's types.

    [[nodiscard]] std::optional<Timestamp> marker() const {
        return std::max(info.marker, forAll ? forAll->marker : std::nullopt);
    }
    /// The later of that marker and the last read of all types.
    [[nodiscard]] std::optional<Timestamp> lastRead() const {
        return std::max(marker(), forAll ? forAll->lastRead : std::nullopt);
    }
};

struct MemberPage {
    std::vector<std::string> members{};
    std::optional<std::string> next{}; ///< The cursor of the following page.
};

/// Reads lists with plain, bounded commands: no scripts, and nothing that changes data. Thread-safe.
///
/// A key of the wrong type or a damaged value becomes the list's `problem`. A server's failure throws.
class ListReader {
public:
    explicit ListReader(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Every known type of one user, without a scan once the types are known. A user who has nothing where the ring
    /// says is looked for on the other shards.
    UserInfo readUser(std::string_view user);
    /// The same for many users at once. `types` narrows the lists; empty means all.
    std::vector<Result<UserInfo>> readUsers(std::span<const std::string> users,
                                            std::span<const std::string> types = {});
    /// One list, whether or not it exists.
    ListInfo read(const ListId& list);
    std::vector<Result<ListInfo>> readAll(std::span<const ListId> lists);
    std::vector<Result<ListState>> readStates(std::span<const ListId> lists);
    /// Lists with their schemes and counts only.
    std::vector<Result<ListInfo>> readCounts(std::span<const ListId> lists);

    /// Whether to ask for the keys that could lie beside a set or a user's hash, when only one such kind is given.
    enum class OtherKeys : std::uint8_t { Ask, AssumeNone };

    /// The lists of keys that a scan of `node` gave. Each list comes from one of its keys only, its set or filter if
    /// it has one, so pages need no merging.
    std::vector<ListInfo> readFound(std::span<const ParsedKey> keys, redis::Node& node, StoreKind store,
                                    OtherKeys otherKeys = OtherKeys::Ask);

    /// The list's filter, if it has one.
    std::optional<BloomFilter> filter(const ListId& list, redis::Node* foundOn = nullptr);
    /// The list's part of its user's key, if it is packed or timed.
    std::optional<Entry> entry(const ListId& list, redis::Node* foundOn = nullptr);
    /// About `count` members of the list's set, or of the sorted set or list that a service keeps instead.
    MemberPage members(const ListId& list, const std::string& cursor = "0", std::size_t count = 200,
                       redis::Node* foundOn = nullptr);
    /// A few members of each, in one round trip. One that has none, or cannot be read, gives none.
    std::vector<std::vector<std::string>> someMembers(std::span<const ListInfo> lists);

private:
    Keyspace& keyspace_;
};

} // namespace unread
