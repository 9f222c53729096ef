#include "ops/lists/census/list_table_builder.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t nameBlockBytes = UINT16_MAX;

std::uint32_t bitOfType(std::uint32_t type) {
    return 1U << (type % 12);
}

} // namespace

ListTable::Index ListTableBuilder::find(Index user, const ListRow& row) {
    const std::uint32_t type = table_.types_.intern(row.type) & ListTable::lastNameNumber;
    if ((table_.users_[user].typeBits & bitOfType(type)) == 0) {
        return none;
    }
    for (Index other = table_.users_[user].row; other != none; other = table_.rows_[other].link) {
        if (table_.rows_[other].type == type) {
            // A copy that the ring no longer looks at is a list of its own.
            const ListRow known = table_.unpacked(table_.rows_[other], user);
            if (known.type == row.type && known.misplaced == row.misplaced &&
                (!row.misplaced || known.instance == row.instance)) {
                return other;
            }
        }
    }
    return none;
}

bool ListTableBuilder::add(const ListInfo& list) {
    const ListRow row = rowOf(list);
    const Index user = internUser(row.user);
    if (find(user, row) != none) {
        return false;
    }
    ListTable::User& owner = table_.users_[user];
    ListTable::Row packed = table_.packed(list, row);
    packed.link = std::exchange(owner.row, static_cast<Index>(size()));
    owner.typeBits = (owner.typeBits | bitOfType(packed.type)) & 0xfffU;
    table_.rows_.add(packed);
    return true;
}

std::optional<ListRow> ListTableBuilder::replaceLone(const ListInfo& list) {
    const ListRow row = rowOf(list);
    const Index user = table_.userSlots_[table_.slotOf(row.user)];
    const Index index = user == none ? none : find(user, row);
    if (index == none) {
        return std::nullopt;
    }
    const ListRow old = table_.unpacked(table_.rows_[index], user);
    const bool loneEntry = old.scheme == Scheme::Timed && old.problem.empty() && !old.hasLeftovers && row.hasLeftovers;
    if (!loneEntry && (old.scheme != Scheme::Set || !old.setSize)) {
        return std::nullopt;
    }
    const Index link = table_.rows_[index].link;
    table_.rows_[index] = table_.packed(list, row);
    table_.rows_[index].link = link;
    return old;
}

ListTable ListTableBuilder::finish() && {
    auto& rows = table_.rows_;
    auto& users = table_.users_;
    // Each row's link first becomes the place where it belongs, and then its user.
    auto place = static_cast<Index>(rows.size());
    for (std::size_t user = users.size(); user-- > 0;) {
        for (Index row = users[user].row; row != none;) {
            row = std::exchange(rows[row].link, --place);
        }
        users[user].row = place;
    }
    for (Index index = 0, user = 0; index < rows.size(); ++index) {
        while (rows[index].link != index) {
            std::swap(rows[index], rows[rows[index].link]);
        }
        user += user + 1 < users.size() && users[user + 1].row == index ? 1U : 0U;
        rows[index].link = user;
    }
    return std::move(table_);
}

ListTable::Index ListTableBuilder::internUser(std::string_view name) {
    name = name.substr(0, nameBlockBytes);
    // The lists in a user's key come together.
    if (lastUser_ != none && table_.userName(lastUser_) == name) {
        return lastUser_;
    }
    auto& slots = table_.userSlots_;
    const std::size_t slot = table_.slotOf(name);
    if (slots[slot] != none) {
        return lastUser_ = slots[slot];
    }
    auto& blocks = table_.nameBlocks_;
    if (blocks.empty() || blocks.back().size() + name.size() > nameBlockBytes) {
        blocks.emplace_back().reserve(nameBlockBytes);
    }
    lastUser_ = slots[slot] = static_cast<Index>(table_.userCount());
    table_.users_.add({static_cast<std::uint32_t>(blocks.size() - 1) & 0xfffffU, 0,
                       static_cast<std::uint16_t>(blocks.back().size()), static_cast<std::uint16_t>(name.size()),
                       none});
    blocks.back().append(name);
    if (table_.userCount() * 3 > slots.size() * 2) {
        slots.assign(slots.size() * 2, none);
        for (Index known = 0; known <= lastUser_; ++known) {
            slots[table_.slotOf(table_.userName(known))] = known;
        }
    }
    return lastUser_;
}

} // namespace unread::ops
