#include "ops/lists/census/list_table.h"

#include <algorithm>
#include <cmath>

namespace unread::ops {
namespace {

enum RowFlag : std::uint16_t {
    HasSetSize = 1U << 0U,
    HasFill = 1U << 1U,
    BytesMeasured = 1U << 2U,
    HoldsIds = 1U << 3U,
    HasCounter = 1U << 4U,
    LacksLifetime = 1U << 5U,
    Misplaced = 1U << 6U,
    HasLeftovers = 1U << 7U,
};

constexpr std::uint32_t unusualRow = 15;
constexpr std::uint32_t lastNameNumber = 1023;
constexpr std::size_t nameBlockBytes = UINT16_MAX;
/// A multiple of 20, so that the edges of the histogram's buckets are exact.
constexpr double fullFilter = 2e6;
constexpr std::uint64_t mostIds = (1U << 21U) - 1;
constexpr std::uint64_t mostBytes = (1U << 22U) - 1;

std::uint32_t bitOfType(std::uint32_t type) {
    return 1U << ((type & lastNameNumber) % 12);
}

bool fits(std::int64_t figure, std::uint64_t most) {
    return figure >= 0 && static_cast<std::uint64_t>(figure) <= most;
}

unsigned flagsOf(const ListRow& row) {
    const auto flag = [](bool set, unsigned bit) { return set ? bit : 0U; };
    return flag(row.setSize.has_value(), HasSetSize) | flag(row.fillRatio.has_value(), HasFill) |
           flag(row.bytesMeasured, BytesMeasured) | flag(row.holdsIds, HoldsIds) | flag(row.hasCounter, HasCounter) |
           flag(row.lacksLifetime, LacksLifetime) | flag(row.misplaced, Misplaced) |
           flag(row.hasLeftovers, HasLeftovers);
}

} // namespace

std::uint32_t ListTable::Names::intern(std::string_view text) {
    if (texts.empty() || texts[last] != text) {
        const auto [slot, fresh] = numbers.try_emplace(std::string(text), static_cast<std::uint32_t>(texts.size()));
        if (fresh) {
            texts.emplace_back(text);
        }
        last = slot->second;
    }
    return last;
}

ListTable::Index ListTable::find(Index user, const ListRow& row) {
    const std::uint32_t type = types_.intern(row.type);
    if ((users_[user].typeBits & bitOfType(type)) == 0) {
        return none;
    }
    for (Index other = users_[user].lastRow; other != none; other = rows_[other].previous) {
        if (rows_[other].type == (type & lastNameNumber)) {
            // A copy that the ring no longer looks at is a list of its own.
            const ListRow known = (*this)[other];
            if (known.type == row.type && known.misplaced == row.misplaced &&
                (!row.misplaced || known.instance == row.instance)) {
                return other;
            }
        }
    }
    return none;
}

bool ListTable::add(const ListInfo& list) {
    const ListRow row = rowOf(list);
    const Index user = internUser(row.user);
    if (find(user, row) != none) {
        return false;
    }
    const auto index = static_cast<Index>(rows_.size());
    Row packed = packedRow(list, row, index);
    packed.user = user;
    packed.previous = std::exchange(users_[user].lastRow, index);
    users_[user].typeBits = (users_[user].typeBits | bitOfType(packed.type)) & 0xfffU;
    rows_.add(packed);
    return true;
}

std::optional<ListRow> ListTable::replaceLoneSet(const ListInfo& list) {
    const ListRow row = rowOf(list);
    const Index user = userSlots_[slotOf(row.user)];
    const Index index = user == none ? none : find(user, row);
    if (index == none) {
        return std::nullopt;
    }
    ListRow old = (*this)[index];
    if (old.scheme != Scheme::Set || !old.setSize) {
        return std::nullopt;
    }
    // The texts of an unusual row go with it.
    old.user = userName(user);
    old.type = types_.texts[types_.intern(old.type)];
    old.instance = instances_.texts[instances_.intern(old.instance)];
    unusual_.erase(index);
    Row packed = packedRow(list, row, index);
    packed.user = user;
    packed.previous = rows_[index].previous;
    rows_[index] = packed;
    return old;
}

ListTable::Row ListTable::packedRow(const ListInfo& list, const ListRow& row, Index index) {
    const std::uint32_t type = types_.intern(row.type);
    const std::uint32_t place = instances_.intern(row.instance);
    const std::int64_t ttl = std::chrono::ceil<std::chrono::seconds>(row.ttl.value_or(Millis(0))).count();
    // A list with neither a set nor a filter has room here for the high bits of its type's number.
    const bool hasFigure = row.setSize || row.fillRatio;
    const std::int64_t figure = hasFigure ? row.setSize.value_or(std::llround(row.fillRatio.value_or(0) * fullFilter))
                                          : type / (lastNameNumber + 1);
    const bool usual = !list.problem && fits(row.count.value_or(-1), mostIds) && fits(figure, mostIds) &&
                       fits(ttl, none - 1) && fits(row.estimatedBytes, mostBytes) && !(row.setSize && row.fillRatio) &&
                       std::max(hasFigure ? type : 0, place) <= lastNameNumber;
    if (!usual) {
        auto kept = std::make_shared<Unusual>(Unusual{list, list.instance()});
        kept->list.node = nullptr; // The table may outlive the fleet.
        unusual_.emplace(index, std::move(kept));
    }
    return {none,
            none,
            static_cast<std::uint64_t>(row.count.value_or(0)) & mostIds,
            static_cast<std::uint64_t>(figure) & mostIds,
            static_cast<std::uint64_t>(row.estimatedBytes) & mostBytes,
            row.ttl ? static_cast<std::uint32_t>(ttl) : none,
            type & lastNameNumber,
            place & lastNameNumber,
            (usual ? static_cast<std::uint32_t>(row.scheme) : unusualRow) & 15U,
            flagsOf(row) & 255U};
}

ListRow ListTable::operator[](Index index) const {
    const Row& row = rows_[index];
    const auto has = [&](RowFlag flag) { return (row.flags & flag) != 0; };
    if (row.scheme == unusualRow) {
        const Unusual& kept = *unusual_.at(index);
        ListRow whole = rowOf(kept.list);
        whole.instance = kept.instance;
        return whole;
    }
    return {
        .user = userName(row.user),
        .type =
            types_.texts[row.type + (has(HasSetSize) || has(HasFill) ? 0 : row.setSizeOrFill * (lastNameNumber + 1))],
        .instance = instances_.texts[row.instance],
        .scheme = static_cast<Scheme>(row.scheme),
        .count = row.count,
        .setSize = has(HasSetSize) ? std::optional<std::int64_t>(row.setSizeOrFill) : std::nullopt,
        .fillRatio = has(HasFill) ? std::optional(row.setSizeOrFill / fullFilter) : std::nullopt,
        .estimatedBytes = static_cast<std::int64_t>(row.bytes),
        .bytesMeasured = has(BytesMeasured),
        .ttl = row.ttlSeconds != none ? std::optional<Millis>(std::chrono::seconds(row.ttlSeconds)) : std::nullopt,
        .holdsIds = has(HoldsIds),
        .hasCounter = has(HasCounter),
        .lacksLifetime = has(LacksLifetime),
        .misplaced = has(Misplaced),
        .hasLeftovers = has(HasLeftovers)};
}

std::string_view ListTable::userName(Index user) const {
    const User& entry = users_[user];
    return {nameBlocks_[entry.block].data() + entry.offset, entry.length};
}

std::int64_t ListTable::usersWithCountOf(std::int64_t least) const {
    std::vector<bool> has(users_.size());
    for (Index index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        if (row.scheme == unusualRow ? (*this)[index].count >= least : static_cast<std::int64_t>(row.count) >= least) {
            has[row.user] = true;
        }
    }
    return std::count(has.begin(), has.end(), true);
}

std::vector<ListTable::Index> ListTable::listsOf(std::string_view user) const {
    std::vector<Index> lists;
    if (const Index number = userSlots_[slotOf(user)]; number != none) {
        for (Index row = users_[number].lastRow; row != none; row = rows_[row].previous) {
            lists.push_back(row);
        }
    }
    std::reverse(lists.begin(), lists.end());
    return lists;
}

std::size_t ListTable::slotOf(std::string_view name) const {
    const std::size_t mask = userSlots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>()(name) & mask;
    while (userSlots_[slot] != none && userName(userSlots_[slot]) != name) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

ListTable::Index ListTable::internUser(std::string_view name) {
    name = name.substr(0, nameBlockBytes);
    const std::size_t slot = slotOf(name);
    if (userSlots_[slot] != none) {
        return userSlots_[slot];
    }
    if (nameBlocks_.empty() || nameBlocks_.back().size() + name.size() > nameBlockBytes) {
        nameBlocks_.emplace_back().reserve(nameBlockBytes);
    }
    std::string& block = nameBlocks_.back();
    const auto user = static_cast<Index>(users_.size());
    users_.add({static_cast<std::uint32_t>(nameBlocks_.size() - 1) & 0xfffffU, 0,
                static_cast<std::uint16_t>(block.size()), static_cast<std::uint16_t>(name.size()), none});
    block.append(name);
    userSlots_[slot] = user;
    if (users_.size() * 3 > userSlots_.size() * 2) {
        userSlots_.assign(userSlots_.size() * 2, none);
        for (Index known = 0; known <= user; ++known) {
            userSlots_[slotOf(userName(known))] = known;
        }
    }
    return user;
}

} // namespace unread::ops
