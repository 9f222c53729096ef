#pragma once

#include "unread/schemes/user_key.h"
#include "unread/servers/keyspace.h"

namespace unread {

/// What a list holds, as `lua/contents.lua` gives it.
struct ListContents {
    std::int64_t count = 0;
    std::int64_t setSize = 0;
    std::vector<std::string> ids{};
    std::string filter{};
    std::string entry{};                           ///< A packed entry's body, or a timed list's field.
    std::int64_t dayLength = 0;                    ///< 0 unless it is packed.
    Millis ttl{0};                                 ///< 0 if it never expires.
    std::vector<std::optional<Timestamp>> times{}; ///< Of the ids, if they come from a sorted set.

    /// Leaves the lifetime out.
    [[nodiscard]] bool sameAs(const ListContents& other) const {
        return count == other.count && setSize == other.setSize && ids == other.ids && filter == other.filter &&
               entry == other.entry;
    }
    [[nodiscard]] bool isPacked() const { return !entry.empty() && dayLength > 0; }
    [[nodiscard]] bool isTimed() const { return !entry.empty() && dayLength == 0; }
};

/// Reads lists from one fleet, and compares or writes them in another. Each call is bounded. Thread-safe.
class ListTransfer {
public:
    /// Repair writes only a list that differs, and Raise only a higher count. Both merge one timed list into another.
    enum class Mode : std::uint8_t { Check, Repair, Write, Raise };
    /// After Started, the list is a set that still needs addPage(). After Merged, it has more than it was given.
    enum class MirrorOutcome : std::uint8_t { Same, Differs, Written, Started, Merged };
    struct Order {
        ListId list{};
        ListContents contents{};
        Mode mode = Mode::Check;
    };
    struct Mirrored {
        MirrorOutcome outcome = MirrorOutcome::Same;
        std::int64_t count = 0; ///< What the list had in the second fleet.
    };

    ListTransfer(Keyspace& from, Keyspace& to) : from_(from), to_(to) {}

    std::vector<Result<ListContents>> read(std::span<const ListId> lists);
    std::vector<Result<Mirrored>> mirror(std::span<const Order> orders);
    /// Adds members, as the first fleet stores them, to the list's set.
    void addPage(const ListId& list, std::span<const std::string> members, Millis ttl);

    /// Whether a list in that scheme would arrive with its ids, in the second fleet's `target`.
    [[nodiscard]] bool carriesIds(Scheme scheme, Scheme target) const;
    /// A member of a set of the first fleet, as the second stores it.
    [[nodiscard]] std::string recoded(const std::string& member) const;

private:
    [[nodiscard]] bool hashesAlike(Scheme scheme) const;
    std::vector<Result<ListContents>> readShaped(Scheme shape, std::span<const ListId> lists);

    Keyspace& from_;
    Keyspace& to_;
};

} // namespace unread
