#pragma once

#include "unread/tools/list_info.h"

// The short ways, in one round trip, to read keys that a scan of `node` has met. They take only sound keys that lie
// where they belong. Each adds those keys' lists to `lists`, and gives the keys that turn out to be anything else.
namespace unread {

/// Keeps a command that asks about the keys of many lists short.
inline constexpr std::size_t listsPerExists = 128;

/// For sets that have no key of the kinds `besides` beside them.
std::vector<ParsedKey> readLoneSets(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node,
                                    std::span<const KeyKind> besides, std::vector<ListInfo>& lists);

/// For users' hashes. It does not look for leftovers.
std::vector<ParsedKey> readLoneHashes(Keyspace& keyspace, std::span<const ParsedKey> keys, redis::Node& node,
                                      std::vector<ListInfo>& lists);

} // namespace unread
