#pragma once

#include "unread/tools/list_info.h"

namespace unread {

enum class Action : std::uint8_t {
    Clear,  ///< Forget the ids and keep the count.
    Shrink, ///< Clear; or where another service's plain set gives the count, cut the set to `cap` ids.
    Repair, ///< Give keys the lifetime that they lack, and drop a filter whose counter is gone.
    Migrate,
    Rewrite, ///< For saving and restoring a list that ListEditor::rewrite changes.
};

/// What to do to a list. Only a rewrite changes a badge, or lowers a lifetime.
struct Change {
    Action action = Action::Clear;
    Scheme target = usualScheme; ///< For Migrate.
    bool forgetIds = false;      ///< Migrate at once even a list whose ids cannot be listed.

    /// Whether a set in the list would be dropped or cut, so that its members must be saved for an undo.
    [[nodiscard]] bool dropsSet() const;
};

enum class ChangeOutcome : std::uint8_t {
    Changed,
    Unchanged, ///< There is nothing to do.
    Waits,     ///< It cannot convert now, and changes scheme only after it is read or expires.
};

struct Forecast {
    ChangeOutcome outcome = ChangeOutcome::Unchanged;
    std::int64_t bytesFreed = 0;   ///< Negative if memory is added.
    std::int64_t bytesPerUser = 0; ///< Added once for each user who has such a list.
    std::int64_t journalBytes = 0;
};

/// About how many members a list has whose Forecast has those `journalBytes`, if it is a set.
[[nodiscard]] std::int64_t membersSaved(const ListId& list, std::int64_t journalBytes);

/// Throws Unsupported if the fleet cannot take that change at all.
void requirePossible(const Change& change, const Keyspace& keyspace);

/// What `lua/change.lua` would do to the list as it was read. Throws the list's problem, or Unsupported, if the
/// change would fail on it.
[[nodiscard]] Forecast forecast(const ListInfo& list, const Change& change, const Keyspace& keyspace);

} // namespace unread
