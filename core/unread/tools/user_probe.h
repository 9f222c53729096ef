#pragma once

#include "unread/tools/list_probe.h"

#include <algorithm>

// The steps that ListReader's ways of reading share.
namespace unread {

enum class ProbeDepth { Counts, Everything };

/// Lists of one user, with the keys that they share.
struct UserProbe {
    std::string user{};
    std::vector<ListProbe> lists{};
    KeyProbe packed{};
    KeyProbe pin{};
    std::optional<Error> failure{};
    redis::Node* foundOn = nullptr; ///< Where to look instead of where the ring says.
    bool scattered = false;         ///< Each key is to be searched for on its own.
    bool everyType = false;         ///< Where a user's key names their types, those not in `lists` are wanted too.
    std::vector<ListInfo> shaped{}; ///< What was found, if the fleet is in a shape. The keys above are then not used.

    template <class Visit>
    void eachKey(const Visit& visit) {
        for (ListProbe& list : lists) {
            std::ranges::for_each(list.keys(), [&](KeyProbe* key) { visit(*key); });
        }
        visit(packed);
        visit(pin);
    }
};

/// One that asks nothing if the fleet has no such keys.
[[nodiscard]] KeyProbe probeOf(Keyspace& keyspace, KeyKind kind, const ListId& list, redis::Node* foundOn = nullptr);
void measurePresentKeys(UserProbe& probe, Batch& batch);
/// Asks about all keys of the users and lists that `probes` name, in two round trips.
void probeNamed(Keyspace& keyspace, std::vector<UserProbe>& probes, ProbeDepth depth);

[[nodiscard]] std::optional<Scheme> pinOf(const UserProbe& probe);
/// One ListInfo for each list asked for, then the entries of the user's key that were not.
[[nodiscard]] std::vector<ListInfo> interpretUser(Keyspace& keyspace, const UserProbe& probe);

/// A probe of its own for each list.
[[nodiscard]] std::vector<UserProbe> probeEach(Keyspace& keyspace, std::span<const ListId> lists, ProbeDepth depth,
                                               redis::Node* foundOn = nullptr);
/// The list that such a probe asked about.
[[nodiscard]] ListInfo interpretOne(Keyspace& keyspace, const UserProbe& probe);
/// Probes and interprets each list.
[[nodiscard]] std::vector<Result<ListInfo>> readEach(Keyspace& keyspace, std::span<const ListId> lists,
                                                     ProbeDepth depth, redis::Node* foundOn = nullptr);

} // namespace unread
