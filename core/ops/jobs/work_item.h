#pragma once

#include "ops/jobs/job.h"
#include "unread/list_editor.h"

#include <variant>

namespace unread::ops {

/// The journal stores these numbers.
enum class ItemState : std::uint8_t {
    Pending = 0,
    InFlight = 1, ///< Its change may have been sent, and no answer is on record.
    Changed = 2,
    Skipped = 3,
    Waiting = 4, ///< Skipped, because its ids cannot be moved now.
    Failed = 5,
    Lost = 6, ///< What the journal had of it is damaged.
};

/// Names an item in the journal.
using ItemKey = std::int64_t;

struct KeyItem {
    std::string key{};
};

struct MemberItem {
    std::string key{};
    std::string member{};
};

/// What an item is about. The job's subject says which it is.
using ItemName = std::variant<ListId, KeyItem, MemberItem>;

/// The two texts by which the journal stores and orders an item.
[[nodiscard]] std::pair<std::string_view, std::string_view> partsOf(const ItemName& name);

/// How far the truth that an audit holds a list against can be trusted.
struct Moment {
    enum class Knows : std::uint8_t {
        Past,    ///< Users may have read since.
        Still,   ///< No list has changed since, as far as anything shows.
        Present, ///< It knows of every read.
    };

    Knows knows = Knows::Past;
    Timestamp horizon{}; ///< It has every message up to then.
    Timestamp claimed{}; ///< It is said to have those up to then.
    Millis lead{0};      ///< It may date a message this much later than the service did.
};

/// One list's, key's or member's part in a job.
struct WorkItem {
    ItemName name{};
    std::string foundOn{}; ///< The instance of a list that lies where the ring does not look.
    Scheme scheme = Scheme::Set;
    Action action = Action::Clear;
    bool alsoRepair = false;
    ItemState state = ItemState::Pending;
    std::int64_t bytesFreed = 0; ///< Estimated, until the server has said.
    std::int64_t bytesPerUser = 0;
    std::int64_t journalBytes =
        0;              ///< What `saved` will take, as `find` estimates it. It also weighs the item in a batch.
    ItemKey origin = 0; ///< For an undo: the item that it undoes.
    std::optional<SavedState> saved{}; ///< What it held before. Only the job's own Reverser reads this and `left`.
    std::optional<ListMark> left{};    ///< What the job left, so that an undo can tell whether it has changed since.
    /// Why it failed or was skipped. On an open item: the passing trouble that it met, for which it is tried again.
    Phrase remark{};
    std::string writtenTo{}; ///< Set by a review: the instance whose memory changes, if not its own. It is not stored.
    Moment moment{};         ///< For a rewrite.
    std::int64_t difference = 0; ///< For a rewrite: a hash of how the list differed from the truth at the last look.
    Timestamp lastRead{};        ///< For a rewrite: the user's, by then. A later one forbids an undo.

    // Each throws for an item of another sort.
    [[nodiscard]] const ListId& list() const { return std::get<ListId>(name); }
    [[nodiscard]] const std::string& key() const;
    [[nodiscard]] const std::string& member() const { return std::get<MemberItem>(name).member; }

    [[nodiscard]] bool open() const { return state == ItemState::Pending || state == ItemState::InFlight; }
    /// Whether it is open, and has met trouble that may pass.
    [[nodiscard]] bool troubled() const { return open() && !remark.empty(); }
    /// Whether work on it may go on in this try.
    [[nodiscard]] bool ready() const { return open() && remark.empty(); }
    [[nodiscard]] JobTotals totals() const;
    [[nodiscard]] ListRemark asRemark(const std::string& instance) const;

    void settle(ItemState outcome, Phrase why = {});
    /// Fails the item, or leaves it open if the trouble may pass. After OutcomeUnknown it is in flight.
    void noteError(const Error& error);
    /// Makes it open again, and in flight if it may have been changed.
    void reopen();
};

using Items = std::span<WorkItem* const>;

[[nodiscard]] std::vector<WorkItem*> itemsWhere(Items items, const std::function<bool(const WorkItem&)>& keep);
[[nodiscard]] std::vector<ListId> listsOf(Items items);
[[nodiscard]] JobTotals totalsOf(std::span<const WorkItem> items);

/// Some items of one instance: the unit in which a job is stored and worked on. Several can be worked on as one.
struct Chunk {
    static constexpr std::int64_t mostItems = 512;

    std::int64_t id = 0;
    std::string instance{};
    std::vector<WorkItem> items{};
    /// The ids of the chunks that were appended to it, each with the position of its first item.
    std::vector<std::pair<std::int64_t, std::size_t>> appended{};

    void append(Chunk other);
    /// Each stored chunk's id and items.
    [[nodiscard]] std::vector<std::pair<std::int64_t, std::span<const WorkItem>>> parts() const;
    [[nodiscard]] ItemKey keyOf(const WorkItem& item) const;
    [[nodiscard]] JobTotals totals() const { return totalsOf(items); }
    [[nodiscard]] std::vector<WorkItem*> openItems();
};

// The journal's binary forms. Decoding throws Storage for bytes that are damaged.
[[nodiscard]] std::string encodeItems(std::span<const WorkItem> items);
[[nodiscard]] std::vector<WorkItem> decodeItems(std::string_view bytes, JobSubject subject);
[[nodiscard]] std::string encodeTexts(std::span<const std::string> texts);
[[nodiscard]] std::vector<std::string> decodeTexts(std::string_view bytes);

/// A chunk's items, each with a checksum of its own. Their names are kept apart, to tell which ones are lost.
struct StoredItems {
    std::optional<std::string> names{}; ///< Empty in a chunk of format 1, which has no checksums.
    std::string items{};
};

[[nodiscard]] StoredItems storedItems(std::span<const WorkItem> items);
/// Gives all `count` items. Those that are damaged are Lost.
[[nodiscard]] std::vector<WorkItem> salvageItems(const StoredItems& stored, std::int64_t count, std::int64_t chunk,
                                                 JobSubject subject);

} // namespace unread::ops
