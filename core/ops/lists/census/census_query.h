#pragma once

#include "ops/lists/census/census.h"

namespace unread::ops {

enum class ListColumn : std::uint8_t {
    User,
    Type,
    Scheme,
    Count,
    SetSize,
    FillRatio,
    Bytes,
    Ttl,
    Instance,
    Lists,   ///< By user: how many they have.
    Biggest, ///< By user: the bytes of the biggest.
    Unread,  ///< The whole count, past the cap too.
    Idle,
};

enum class Grouping : std::uint8_t { ByList, ByUser };
inline constexpr EnumNames<Grouping, 2> groupingNames{"grouping", {"list", "user"}};

struct ListOrder {
    ListColumn column = ListColumn::Bytes;
    bool descending = true;      ///< Lists without the figure come last either way.
    std::size_t most = SIZE_MAX; ///< Only that many of the first rows are kept. The totals are still of all.
    /// By user, there is a row for each user who has an admitted list, and bytes are the sum of theirs.
    Grouping grouping = Grouping::ByList;
};

struct CensusView {
    Grouping grouping = Grouping::ByList;
    std::vector<ListTable::Index> rows{}; ///< By user: each one's biggest list.
    std::vector<bool> admitted{};         ///< For every list of the census.
    std::int64_t lists = 0;
    std::int64_t users = 0;
    std::int64_t bytes = 0;

    /// How many rows there would be if all were kept.
    [[nodiscard]] std::int64_t matching() const { return grouping == Grouping::ByUser ? users : lists; }
};

/// The lists that the selection admits, in order. For millions this takes seconds: run it on a worker.
/// Throws Cancelled if it is stopped.
[[nodiscard]] CensusView queryCensus(const Census& census, const Selection& selection, ListOrder order,
                                     const std::stop_token& stop = {});

struct UserTotal {
    std::string user{};
    Share share{};
    std::string biggestType{};
    std::int64_t biggestBytes = 0;
    std::string instance{}; ///< Of the biggest list.
};

/// Sums the admitted lists of the user whose biggest that is.
[[nodiscard]] UserTotal totalOf(const Census& census, const CensusView& view, ListTable::Index biggest);

/// The users whose admitted lists take the most bytes, biggest first.
[[nodiscard]] std::vector<UserTotal> biggestUsers(const Census& census, const Selection& selection, std::size_t count);

/// Writes those rows of a view as CSV that a spreadsheet opens as text, replacing the file whole or not at all.
void exportCensus(const Census& census, const CensusView& view, std::span<const ListTable::Index> rows,
                  const QString& path, const std::stop_token& stop = {});

} // namespace unread::ops
