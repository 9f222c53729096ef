#pragma once

#include "ops/fleet/fleet.h"

#include <QString>

namespace unread::ops {

/// What there is of a user, or what was removed.
struct Erasure {
    bool applied = false;
    std::int64_t lists = 0;
    std::int64_t unread = 0;
    std::int64_t markers = 0;
    bool pinned = false;
    std::int64_t savedCopies = 0; ///< In this journal.
    std::vector<Phrase> warnings{};
};

/// Changes nothing.
[[nodiscard]] Erasure previewErasure(Fleet& fleet, const QString& journalPath, const std::string& user);

/// Removes the user's lists, markers and pin from every shard, and what the journal has of them. It cannot be undone.
/// Throws Busy during a move, and while a running job has any of their lists.
Erasure eraseUser(Fleet& fleet, const QString& journalPath, const std::string& user, const std::string& reason);

} // namespace unread::ops
