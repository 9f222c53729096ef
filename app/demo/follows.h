#pragma once

#include "redis/client.h"

namespace unread::demo {

/// Gives the population's first users a synthetic follow graph: the sets `follows:<user>` and `fans:<user>`, and the
/// sorted set `most-followed`.
void loadFollowGraph(redis::Client& client);

} // namespace unread::demo
