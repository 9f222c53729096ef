#pragma once

#include "unread/servers/keyspace.h"

namespace unread {

/// One list's part in a call to a list script. `lua/lib/arguments.lua` has the convention.
struct ListCall {
    ListId list{};
    std::vector<std::string> arguments{}; ///< Those after the type.
    redis::Node* foundOn = nullptr;
    /// For another service's keys, which are worked on one at a time: the list's scheme picks the key.
    Scheme externalScheme = Scheme::Set;
    std::string stagingKey{};
    /// Never shares a script call with a list that has another value here.
    int group = 0;
    bool creates = false; ///< It may start the list, so the list must have a place.
    /// It gives the list keys of its own whatever the default scheme, so the register of types must have the type.
    bool givesKeys = false;
    bool dated = false; ///< It has a time, so it is sent again if its outcome is unknown.
    /// For a script that answers for each user: the user's further lists.
    std::span<const std::string> moreTypes{};
};

/// Calls `script` for the lists, up to `listsPerCall` in one call where they lie together, and keeps their order on
/// each server. Gives each list's own reply or error. Where a server has the module, that is asked first.
std::vector<Result<redis::Reply>> callListScript(Keyspace& keyspace, const redis::Script& script,
                                                 std::span<const ListCall> calls, std::size_t listsPerCall);

/// Whether each user needs a call of their own, because a proxy stands before several servers.
[[nodiscard]] bool keepsUsersApart(Keyspace& keyspace);

/// An id as the scripts take it for a list in that scheme. Another service encodes only the members of its sets.
[[nodiscard]] std::string storedId(const Config& config, Scheme scheme, std::string_view id);

/// The key that holds the ids of a list in that scheme.
[[nodiscard]] KeyAddress locateIds(Keyspace& keyspace, const ListId& list, Scheme scheme,
                                   redis::Node* foundOn = nullptr);

} // namespace unread
