#pragma once

#include "module/server.h"

namespace unread::module {

/// Whether the caller may read the hash with HMGET, or write it with HSET, as a script would. A module's commands are
/// in no ACL category, so the server lets a user with `+@all -@write` run those that write.
[[nodiscard]] bool callerMay(const Server& server, Hash::Access access, Word key, Timestamp now);

} // namespace unread::module
