#pragma once

#include "unread/schemes/timed.h"
#include "unread/tools/change.h"

#include <functional>

namespace unread {

/// Tells whether a list has moved on.
struct ListMark {
    std::int64_t count = 0;
    std::int64_t expiresAt = 0; ///< Unix milliseconds, or 0 for never.
    std::string digest{};       ///< Of what it holds. Empty if that is not known.
};

/// What a list held.
struct SavedState {
    ListMark mark{};
    std::string image{};        ///< Opaque here; `lua/lib/image.lua` has the format.
    std::int64_t pagedSize = 0; ///< The size of a set too big for the image. Save it with ListReader::members.
};

/// A list to work on, as a scan or a look-up found it.
struct Target {
    ListId id{};
    Scheme scheme = Scheme::Set;
    redis::Node* node = nullptr; ///< Where a misplaced list was found. Null for where it belongs.
};

struct Edit {
    Target target{};
    Change change{};
    bool shrinks = true;               ///< Lets it go ahead on a server that is past maxmemory.
    const SavedState* saved = nullptr; ///< What the journal holds, if there is one.
};

struct Edited {
    ChangeOutcome outcome = ChangeOutcome::Unchanged;
    bool stale = false; ///< Nothing was done, because the list has changed since it was saved.
    std::optional<std::int64_t> bytesFreed{};
    ListMark left{};
    std::optional<std::string> newerImage{}; ///< Replaces the saved state's. Its pages stay.
};

struct Restoration {
    Target target{};
    Change change{}; ///< The one to undo.
    SavedState saved{};
    std::optional<ListMark> left{}; ///< Empty if the job was killed before it could note that.
    /// Gives the next page of a big set, and nothing after the last.
    std::function<std::vector<std::string>()> nextPage{};
    std::string owner{};  ///< Of its staging key.
    Timestamp lastRead{}; ///< For a rewrite: as ListState::lastRead gave it then.
};

/// A message, or a count of messages whose ids are not held.
struct NewItem {
    TimedItem item{};
    std::string id{}; ///< Empty for a count, and for a message that a timed list holds already.
    bool isCount = false;
};

struct Rewrite {
    Target target{};
    ListMark expected{};                 ///< As save() gave it.
    std::optional<Timestamp> lastRead{}; ///< As ListState::lastRead() gave it.
    std::vector<NewItem> items{};        ///< Oldest first.
    bool onlyLosesIds = false;           ///< It stays Unchanged if it would gain one.
};

enum class RestoreOutcome { Restored, MovedOn, Expired };

struct Restored {
    RestoreOutcome outcome = RestoreOutcome::MovedOn;
    std::optional<std::int64_t> bytesFreed{};
};

/// Changes lists, and puts them back. Each list's change is atomic and bounded. Thread-safe.
///
/// A change can be asked for twice without harm: the second time it finds nothing to do, or forgets a few more ids.
class ListEditor {
public:
    explicit ListEditor(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Changes one list where it belongs, without a journal.
    Edited apply(const ListId& list, const Change& change);

    std::vector<Result<SavedState>> save(std::span<const Edit> edits);
    std::vector<Result<Edited>> apply(std::span<const Edit> edits);
    /// Replaces each list's messages. One that is not as expected is `stale`. A counter that no script reaches is
    /// written a moment after the ids.
    std::vector<Result<Edited>> rewrite(std::span<const Rewrite> rewrites);
    /// Restores each list unless it has moved on since the change.
    std::vector<Result<Restored>> restore(std::span<const Restoration> restorations);

private:
    Keyspace& keyspace_;
};

} // namespace unread
