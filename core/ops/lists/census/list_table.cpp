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
/// A multiple of 20, so that the edges of the histogram's buckets are exact.
constexpr double fullFilter = 2e6;

/// A count, a set's size or a fill ratio, and bytes.
using Figures = std::array<std::int64_t, 3>;
using Widths = std::array<unsigned, 3>;
/// A row's own 64 bits start with its lifetime, in seconds plus 1 or else 0. Most rows have their figures after that.
/// The others have the top bit set, more bits for the lifetime, and after it their place in `largeFigures_`.
constexpr Widths smallWidths{11, 11, 15};
constexpr Widths largeWidths{21, 21, 22};
constexpr unsigned smallTtlBits = 26;
constexpr unsigned largeTtlBits = 32;
constexpr std::uint64_t isLarge = std::uint64_t{1} << 63U;

bool fits(std::int64_t figure, unsigned bits) {
    return static_cast<std::uint64_t>(figure) >> bits == 0;
}

std::int64_t lowBits(std::uint64_t bits, unsigned count) {
    return static_cast<std::int64_t>(bits & ((std::uint64_t{1} << count) - 1));
}

/// Empty unless each fits its width.
std::optional<std::uint64_t> joinedFigures(const Figures& figures, const Widths& widths) {
    if (!fits(figures[0], widths[0]) || !fits(figures[1], widths[1]) || !fits(figures[2], widths[2])) {
        return std::nullopt;
    }
    const auto bits = [&](std::size_t i) { return static_cast<std::uint64_t>(figures.at(i)); };
    return (bits(2) << widths[1] | bits(1)) << widths[0] | bits(0);
}

Figures splitFigures(std::uint64_t bits, const Widths& widths) {
    return {lowBits(bits, widths[0]), lowBits(bits >> widths[0], widths[1]),
            lowBits(bits >> (widths[0] + widths[1]), widths[2])};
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

ListTable::Row ListTable::packed(const ListInfo& list, const ListRow& row) {
    const std::uint32_t type = types_.intern(row.type);
    const std::uint32_t place = instances_.intern(row.instance);
    const std::int64_t ttl = row.ttl ? std::chrono::ceil<std::chrono::seconds>(*row.ttl).count() + 1 : 0;
    // A list with neither a set nor a filter has room here for the high bits of its type's number.
    const bool hasFigure = row.setSize || row.fillRatio;
    const std::int64_t figure = hasFigure ? row.setSize.value_or(std::llround(row.fillRatio.value_or(0) * fullFilter))
                                          : type / (lastNameNumber + 1);
    const Figures figures{row.count.value_or(-1), figure, row.estimatedBytes};
    const auto large = joinedFigures(figures, largeWidths);
    Row made{none,
             type & lastNameNumber,
             place & lastNameNumber,
             static_cast<std::uint32_t>(row.scheme) & 15U,
             flagsOf(row) & 255U,
             static_cast<std::uint64_t>(ttl)};
    if (list.problem || !large || (row.ttl && ttl < 1) || !fits(ttl, largeTtlBits) || (row.setSize && row.fillRatio) ||
        std::max(hasFigure ? type : 0, place) > lastNameNumber) {
        auto kept = std::make_shared<Unusual>(Unusual{list, list.instance()});
        kept->list.node = nullptr; // The table may outlive the fleet.
        made.scheme = unusualRow;
        made.figures = unusual_.size();
        unusual_.push_back(std::move(kept));
    } else if (const auto small = joinedFigures(figures, smallWidths); small && fits(ttl, smallTtlBits)) {
        made.figures |= *small << smallTtlBits;
    } else {
        made.figures |= isLarge | std::uint64_t{largeFigures_.size()} << largeTtlBits;
        largeFigures_.add(*large);
    }
    return made;
}

ListRow ListTable::unpacked(const Row& row, Index user) const {
    const auto has = [&](RowFlag flag) { return (row.flags & flag) != 0; };
    if (row.scheme == unusualRow) {
        const Unusual& kept = *unusual_.at(row.figures);
        ListRow whole = rowOf(kept.list);
        whole.instance = kept.instance;
        return whole;
    }
    const bool large = (row.figures & isLarge) != 0;
    const std::int64_t ttl = lowBits(row.figures, large ? largeTtlBits : smallTtlBits);
    const auto [count, figure, bytes] =
        large ? splitFigures(largeFigures_[(row.figures & ~isLarge) >> largeTtlBits], largeWidths)
              : splitFigures(row.figures >> smallTtlBits, smallWidths);
    const std::size_t typeBlock = has(HasSetSize) || has(HasFill) ? 0 : static_cast<std::size_t>(figure);
    return {.user = userName(user),
            .type = types_.texts[row.type + typeBlock * (lastNameNumber + 1)],
            .instance = instances_.texts[row.instance],
            .scheme = static_cast<Scheme>(row.scheme),
            .count = count,
            .setSize = has(HasSetSize) ? std::optional(figure) : std::nullopt,
            .fillRatio = has(HasFill) ? std::optional(static_cast<double>(figure) / fullFilter) : std::nullopt,
            .estimatedBytes = bytes,
            .bytesMeasured = has(BytesMeasured),
            .ttl = ttl > 0 ? std::optional<Millis>(std::chrono::seconds(ttl - 1)) : std::nullopt,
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
    std::int64_t users = 0;
    Index last = none;
    for (Index index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        const bool small = row.scheme != unusualRow && (row.figures & isLarge) == 0;
        const auto count = small ? splitFigures(row.figures >> smallTtlBits, smallWidths)[0] : (*this)[index].count;
        users += count >= least && std::exchange(last, row.link) != row.link ? 1 : 0;
    }
    return users;
}

std::vector<ListTable::Index> ListTable::listsOf(std::string_view user) const {
    std::vector<Index> lists;
    const Index number = userSlots_[slotOf(user)];
    for (Index row = number != none ? users_[number].row : none; row < rows_.size() && userOf(row) == number; ++row) {
        lists.push_back(row);
    }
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

} // namespace unread::ops
