#pragma once

#include "unread/tools/list_probe.h"

// A writer with older code may start a set beside an entry, a filter or a counter. These read such a list as one,
// by the same rules as `lua/lib/list.lua`.
namespace unread {

/// Whether the list's count may depend on the members of its set, which must then be asked for.
[[nodiscard]] bool needsMembers(const ListProbe& probe, const KeyProbe& packed, const Keyspace& keyspace);

/// Adds a set that lies beside the list's filter, if there is one, to `list`.
void addSetToFilter(ListInfo& list, const ListProbe& probe, const Keyspace& keyspace);

/// Adds a set that a writer of plain sets has started beside a counter alone, if there is one, to `list`.
void addSetToCounter(ListInfo& list, const ListProbe& probe, Keyspace& keyspace);

/// Adds `own`, which is what the list's own keys hold, to its `entry` in the user's key, `packed`.
[[nodiscard]] ListInfo addKeysToEntry(ListInfo entry, const ListInfo& own, const ListProbe& probe,
                                      const KeyProbe& packed, const Keyspace& keyspace);

/// Which of the lists, all found on `node`, may have another key than they were read from. One or two round trips.
[[nodiscard]] std::vector<ListId> suspectLeftovers(Keyspace& keyspace, std::span<const ListInfo> lists,
                                                   redis::Node& node);

} // namespace unread
