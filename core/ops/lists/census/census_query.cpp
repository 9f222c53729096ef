#include "ops/lists/census/census_query.h"

#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace unread::ops {
namespace {

using Index = ListTable::Index;

/// Calls `visit(index, row)` for the rows that are marked.
template <class Visit>
void eachMarked(const ListTable& table, const std::vector<bool>& marked, const std::stop_token& stop,
                const Visit& visit) {
    for (Index index = 0; index < table.size(); ++index) {
        if (index % 4096 == 0 && stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
        if (marked[index]) {
            visit(index, table[index]);
        }
    }
}

std::vector<bool> markAdmitted(const Census& census, const Selection& selection, const std::stop_token& stop) {
    const ListTable& table = census.table;
    std::vector<bool> marked(table.size(), selection.needsScan());
    for (const std::string& user : selection.users) {
        std::ranges::for_each(table.listsOf(user), [&](Index index) { marked[index] = true; });
    }
    for (const ListId& list : selection.lists) {
        for (const Index index : table.listsOf(list.user)) {
            marked[index] = marked[index] || table[index].type == list.type;
        }
    }
    if (selection.narrowed()) {
        eachMarked(table, marked, stop,
                   [&](Index index, const ListRow& row) { marked[index] = selection.admits(row, census.settings); });
    }
    return marked;
}

/// Users that are plain numbers come first, by value.
bool userComesFirst(std::string_view a, std::string_view b) {
    const auto length = [](std::string_view name) {
        return std::ranges::all_of(name, [](char c) { return c >= '0' && c <= '9'; }) ? name.size() : SIZE_MAX;
    };
    return std::pair(length(a), a) < std::pair(length(b), b);
}

/// Turns a column into numbers that are in the same order.
class ColumnKeys {
public:
    ColumnKeys(const Census& census, ListColumn column, const std::vector<bool>& marked, const std::stop_token& stop)
        : table_(census.table), column_(column) {
        if (column == ListColumn::User) {
            std::vector<Index> users(table_.userCount());
            std::iota(users.begin(), users.end(), 0);
            std::ranges::sort(users, userComesFirst, [&](Index user) { return table_.userName(user); });
            userRanks_.resize(users.size());
            for (Index rank = 0; rank < users.size(); ++rank) {
                userRanks_[users[rank]] = rank;
            }
        } else if (column == ListColumn::Type || column == ListColumn::Instance) {
            eachMarked(table_, marked, stop, [&](Index, const ListRow& row) { nameRanks_.try_emplace(nameOf(row)); });
            std::int64_t next = 0;
            std::ranges::for_each(nameRanks_, [&](auto& entry) { entry.second = next++; });
        }
    }

    std::optional<std::int64_t> operator()(Index index, const ListRow& row) const {
        switch (column_) {
        case ListColumn::User:
            return userRanks_[table_.userOf(index)];
        case ListColumn::Type:
        case ListColumn::Instance:
            return nameRanks_.at(nameOf(row));
        case ListColumn::Scheme:
            return static_cast<std::int64_t>(row.scheme);
        case ListColumn::Count:
            return row.count;
        case ListColumn::SetSize:
            return row.setSize;
        case ListColumn::FillRatio:
            return row.fillRatio ? std::optional<std::int64_t>(std::llround(*row.fillRatio * BloomGeometry::mostBits))
                                 : std::nullopt;
        case ListColumn::Ttl:
            return row.ttl ? std::optional(std::chrono::ceil<std::chrono::seconds>(*row.ttl).count()) : std::nullopt;
        case ListColumn::Bytes:
            break;
        }
        return row.estimatedBytes;
    }

private:
    [[nodiscard]] std::string_view nameOf(const ListRow& row) const {
        return column_ == ListColumn::Type ? row.type : row.instance;
    }

    const ListTable& table_;
    ListColumn column_;
    std::vector<Index> userRanks_;
    std::map<std::string_view, std::int64_t> nameRanks_;
};

} // namespace

// A counting sort: it reads the table in order and needs little more memory than its result. The few keys that are
// too large for a bucket of their own share the top one, which is then sorted by comparison.
CensusView queryCensus(const Census& census, const Selection& selection, ListOrder order, const std::stop_token& stop) {
    const ListTable& table = census.table;
    const std::vector<bool> marked = markAdmitted(census, selection, stop);
    const ColumnKeys keyOf(census, order.column, marked, stop);
    const std::size_t top =
        order.column == ListColumn::User ? table.userCount() : std::min<std::size_t>(table.size(), 1U << 22U);
    const std::size_t topBucket = order.descending ? 0 : top;
    const auto bucketOf = [&](Index index, const ListRow& row) {
        const auto key = keyOf(index, row);
        const std::size_t bucket = std::min(top, static_cast<std::size_t>(key.value_or(0)));
        return !key ? top + 1 : order.descending ? top - bucket : bucket;
    };

    CensusView view;
    std::vector<Index> starts(top + 3);
    std::vector<bool> userSeen(table.userCount());
    eachMarked(table, marked, stop, [&](Index index, const ListRow& row) {
        ++starts[bucketOf(index, row) + 1];
        view.bytes += row.estimatedBytes;
        userSeen[table.userOf(index)] = true;
    });
    view.users = std::count(userSeen.begin(), userSeen.end(), true);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    view.rows.resize(starts.back());
    const std::span large(view.rows.begin() + starts[topBucket], view.rows.begin() + starts[topBucket + 1]);
    eachMarked(table, marked, stop,
               [&](Index index, const ListRow& row) { view.rows[starts[bucketOf(index, row)]++] = index; });

    std::vector<std::pair<std::int64_t, Index>> keyed;
    keyed.reserve(large.size());
    for (const Index index : large) {
        keyed.emplace_back(keyOf(index, table[index]).value_or(0) * (order.descending ? -1 : 1), index);
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, large.begin(), [](const auto& entry) { return entry.second; });
    return view;
}

std::vector<UserTotal> biggestUsers(const Census& census, const Selection& selection, std::size_t count) {
    const ListTable& table = census.table;
    const std::vector<bool> marked = markAdmitted(census, selection, {});
    std::vector<std::int64_t> bytes(table.userCount());
    eachMarked(table, marked, {}, [&](Index index, const ListRow& row) {
        bytes[table.userOf(index)] += std::max<std::int64_t>(1, row.estimatedBytes);
    });
    std::set<std::pair<std::int64_t, Index>> biggest;
    for (Index user = 0; user < bytes.size(); ++user) {
        if (bytes[user] > 0 && biggest.emplace(-bytes[user], user).second && biggest.size() > count) {
            biggest.erase(std::prev(biggest.end()));
        }
    }
    std::vector<UserTotal> totals;
    for (const auto& [rank, user] : biggest) {
        UserTotal& total = totals.emplace_back(UserTotal{std::string(table.userName(user))});
        for (const Index index : table.listsOf(total.user)) {
            total.share.lists += marked[index] ? 1 : 0;
            total.share.bytes += marked[index] ? table[index].estimatedBytes : 0;
        }
    }
    return totals;
}

} // namespace unread::ops
