#pragma once

#include "ops/fleet/status/status.h"
#include "unread/list_reader.h"

namespace unread::ops {

struct UserReport {
    UserInfo user{};
    std::vector<Phrase> warnings{}; ///< How the lists contradict the settings, or why some may be missing.
    bool mayBeElsewhere = false;    ///< None was found, only a search could find one, and a shard did not answer.
};

[[nodiscard]] UserReport inspectUser(Fleet& fleet, std::string_view user);

/// The user's lists, biggest first, and then an empty one for each other type, so that it can be sent a message.
[[nodiscard]] UserInfo readEveryType(Fleet& fleet, const std::string& user);

/// Where a user's lists belong, and whether that server can have lost them.
struct UserHome {
    Phrase text{};
    bool mayHaveLost = false; ///< It has evicted keys, or has started within the retention.
};

/// Empty if no one shard is theirs, as when each key is placed by itself.
[[nodiscard]] std::optional<UserHome> homeOfUser(Fleet& fleet, const std::string& user);

struct IdAnswer {
    bool remembered = false;
    Phrase explanation{};
};

/// Whether the list would take a message with that id for a repeat.
[[nodiscard]] IdAnswer checkId(Fleet& fleet, const ListId& list, const std::string& id);

void setDefaultScheme(Fleet& fleet, Scheme scheme);
/// Whether there was a pin.
bool unpinUser(Fleet& fleet, std::string_view user);

} // namespace unread::ops
