#pragma once

#include "ops/lists/census/list_table.h"

namespace unread::ops {

/// Takes lists in any order, each once, and makes a table of them.
class ListTableBuilder {
public:
    /// False if it has that list already, as after a repeated SCAN page or a slot's move.
    bool add(const ListInfo& list);
    /// If it has the list as a set alone, or as a timed list without the leftovers that it has now, puts this in its
    /// place and gives what it had.
    std::optional<ListRow> replaceLone(const ListInfo& list);

    [[nodiscard]] std::size_t size() const { return table_.size(); }
    /// Puts each user's lists together, in place. For millions this takes a second.
    [[nodiscard]] ListTable finish() &&;

private:
    using Index = ListTable::Index;
    static constexpr Index none = ListTable::none;

    /// The user's row for that list, or none.
    [[nodiscard]] Index find(Index user, const ListRow& row);
    Index internUser(std::string_view name);

    ListTable table_;
    Index lastUser_ = none;
};

} // namespace unread::ops
