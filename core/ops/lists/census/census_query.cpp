#include "ops/lists/census/census_query.h"

#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace unread::ops {
namespace {

using Index = ListTable::Index;

constexpr std::size_t rowsPerBlock = 1024;

/// Calls `visit(index, row)` for the rows that are marked, in the blocks of rows that are `wanted`.
template <class Visit>
void eachMarked(const ListTable& table, const std::vector<bool>& marked, const std::stop_token& stop,
                const Visit& visit, const std::function<bool(std::size_t block)>& wanted = {}) {
    for (std::size_t first = 0; first < table.size(); first += rowsPerBlock) {
        if (stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
        if (wanted && !wanted(first / rowsPerBlock)) {
            continue;
        }
        for (auto index = static_cast<Index>(first); index < std::min(table.size(), first + rowsPerBlock); ++index) {
            if (marked[index]) {
                visit(index, table[index]);
            }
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

void keepFirst(std::vector<Index>& rows, std::size_t most) {
    rows.resize(std::min(rows.size(), most));
    rows.shrink_to_fit();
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
        : table_(census.table), column_(column), retention_(census.settings.retention) {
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

    /// Few keys are as large as this.
    [[nodiscard]] std::size_t bucketCount() const {
        const bool isTime = column_ == ListColumn::Ttl || column_ == ListColumn::Idle;
        const auto seconds = static_cast<std::size_t>(isTime ? 2 * retention_ / std::chrono::seconds(1) : 0);
        return column_ == ListColumn::User
                   ? table_.userCount()
                   : std::min(table_.size(), std::clamp<std::size_t>(seconds, 1U << 20U, 1U << 22U));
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
        case ListColumn::Idle:
            return row.ttl ? std::optional(std::max<std::int64_t>(0, (retention_ - *row.ttl) / std::chrono::seconds(1)))
                           : std::nullopt;
        case ListColumn::Count:
        case ListColumn::Unread:
            return row.count;
        case ListColumn::SetSize:
            return row.setSize;
        case ListColumn::FillRatio:
            return row.fillRatio ? std::optional<std::int64_t>(std::llround(*row.fillRatio * BloomGeometry::mostBits))
                                 : std::nullopt;
        case ListColumn::Ttl:
            return row.ttl ? std::optional(std::chrono::ceil<std::chrono::seconds>(*row.ttl).count()) : std::nullopt;
        case ListColumn::Bytes:
        case ListColumn::Lists:
        case ListColumn::Biggest:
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
    Millis retention_;
    std::vector<Index> userRanks_;
    std::map<std::string_view, std::int64_t> nameRanks_;
};

// A counting sort: it reads the table in order and needs little more memory than its result. The few keys that are
// too large for a bucket of their own share the top one, which is then sorted by comparison.
CensusView queryLists(const Census& census, const Selection& selection, ListOrder order, const std::stop_token& stop) {
    const ListTable& table = census.table;
    CensusView view{.admitted = markAdmitted(census, selection, stop)};
    const std::vector<bool>& marked = view.admitted;
    const ColumnKeys keyOf(census, order.column, marked, stop);
    const std::size_t top = keyOf.bucketCount();
    const std::size_t topBucket = order.descending ? 0 : top;
    const auto bucketOf = [&](Index index, const ListRow& row) {
        const auto key = keyOf(index, row);
        const std::size_t bucket = std::min(top, static_cast<std::size_t>(key.value_or(0)));
        return !key ? top + 1 : order.descending ? top - bucket : bucket;
    };

    std::vector<Index> starts(top + 3);
    std::vector<bool> userSeen(table.userCount());
    std::vector<std::size_t> firstBucketOfBlock(table.size() / rowsPerBlock + 1, top + 2);
    eachMarked(table, marked, stop, [&](Index index, const ListRow& row) {
        const std::size_t bucket = bucketOf(index, row);
        ++starts[bucket + 1];
        firstBucketOfBlock[index / rowsPerBlock] = std::min(firstBucketOfBlock[index / rowsPerBlock], bucket);
        view.bytes += row.estimatedBytes;
        userSeen[table.userOf(index)] = true;
    });
    view.users = std::count(userSeen.begin(), userSeen.end(), true);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    view.lists = starts.back();
    // The top bucket is sorted whole or not at all.
    const bool reachesTop = starts[topBucket] < order.most;
    const std::size_t kept = std::min<std::size_t>(starts.back(), order.most);
    view.rows.resize(reachesTop ? std::max<std::size_t>(kept, starts[topBucket + 1]) : kept);
    const auto large = reachesTop
                           ? std::span(view.rows).subspan(starts[topBucket], starts[topBucket + 1] - starts[topBucket])
                           : std::span<Index>();
    const auto putInPlace = [&](Index index, const ListRow& row) {
        if (const Index place = starts[bucketOf(index, row)]++; place < view.rows.size()) {
            view.rows[place] = index;
        }
    };
    const auto hasRowToKeep = [&](std::size_t block) { return starts[firstBucketOfBlock[block]] < view.rows.size(); };
    eachMarked(table, marked, stop, putInPlace, hasRowToKeep);

    std::vector<std::pair<std::int64_t, Index>> keyed;
    keyed.reserve(large.size());
    for (const Index index : large) {
        keyed.emplace_back(keyOf(index, table[index]).value_or(0) * (order.descending ? -1 : 1), index);
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, large.begin(), [](const auto& entry) { return entry.second; });
    keepFirst(view.rows, order.most);
    return view;
}

// It takes eight bytes a user while it sorts.
CensusView queryUsers(const Census& census, const Selection& selection, ListOrder order, const std::stop_token& stop) {
    const ListTable& table = census.table;
    CensusView view{Grouping::ByUser, std::vector<Index>(table.userCount(), UINT32_MAX),
                    markAdmitted(census, selection, stop)};
    std::vector<std::uint32_t> keys(table.userCount());
    std::map<std::string_view, std::uint32_t> instanceRanks;
    eachMarked(table, view.admitted, stop, [&](Index index, const ListRow& row) {
        const Index user = table.userOf(index);
        const bool biggest =
            view.rows[user] == UINT32_MAX || row.estimatedBytes > table[view.rows[user]].estimatedBytes;
        view.rows[user] = biggest ? index : view.rows[user];
        const std::int64_t key = order.column == ListColumn::Lists ? keys[user] + 1
                                 : order.column == ListColumn::Biggest
                                     ? std::max<std::int64_t>(keys[user], row.estimatedBytes)
                                     : keys[user] + row.estimatedBytes;
        keys[user] = static_cast<std::uint32_t>(std::min<std::int64_t>(key, UINT32_MAX));
        if (order.column == ListColumn::Instance) {
            instanceRanks.try_emplace(row.instance);
        }
        ++view.lists;
        view.bytes += row.estimatedBytes;
    });
    std::erase(view.rows, UINT32_MAX);
    view.users = std::ssize(view.rows);
    if (order.column == ListColumn::Instance) {
        std::uint32_t next = 0;
        std::ranges::for_each(instanceRanks, [&](auto& entry) { entry.second = next++; });
        for (const Index index : view.rows) {
            keys[table.userOf(index)] = instanceRanks.at(table[index].instance);
        }
    }
    std::ranges::sort(view.rows, [&](Index first, Index second) {
        const Index a = table.userOf(order.descending ? second : first);
        const Index b = table.userOf(order.descending ? first : second);
        if (order.column == ListColumn::User) {
            return userComesFirst(table.userName(a), table.userName(b));
        }
        return std::pair(keys[a], first) < std::pair(keys[b], second);
    });
    keepFirst(view.rows, order.most);
    return view;
}

} // namespace

CensusView queryCensus(const Census& census, const Selection& selection, ListOrder order, const std::stop_token& stop) {
    return (order.grouping == Grouping::ByUser ? queryUsers : queryLists)(census, selection, order, stop);
}

UserTotal totalOf(const Census& census, const CensusView& view, Index biggest) {
    const ListRow list = census.table[biggest];
    UserTotal total{
        std::string(list.user), {}, std::string(list.type), list.estimatedBytes, std::string(list.instance)};
    for (const Index index : census.table.listsOf(list.user)) {
        if (view.admitted[index]) {
            ++total.share.lists;
            total.share.bytes += census.table[index].estimatedBytes;
        }
    }
    return total;
}

std::vector<UserTotal> biggestUsers(const Census& census, const Selection& selection, std::size_t count) {
    const CensusView view = queryCensus(census, selection, {.most = count, .grouping = Grouping::ByUser});
    std::vector<UserTotal> totals;
    for (const Index biggest : view.rows) {
        totals.push_back(totalOf(census, view, biggest));
    }
    return totals;
}

} // namespace unread::ops
