#pragma once

#include "ops/lists/census/census.h"

namespace unread::ops {

enum class ListColumn : std::uint8_t { User, Type, Scheme, Count, SetSize, FillRatio, Bytes, Ttl, Instance };

struct ListOrder {
    ListColumn column = ListColumn::Bytes;
    bool descending = true; ///< Lists without the figure come last either way.
};

struct CensusView {
    std::vector<ListTable::Index> rows{};
    std::int64_t users = 0;
    std::int64_t bytes = 0;
};

/// The lists that the selection admits, in order. For millions this takes seconds: run it on a worker.
/// Throws Cancelled if it is stopped.
[[nodiscard]] CensusView queryCensus(const Census& census, const Selection& selection, ListOrder order,
                                     const std::stop_token& stop = {});

struct UserTotal {
    std::string user{};
    Share share{};
};

/// The users whose admitted lists take the most bytes, biggest first.
[[nodiscard]] std::vector<UserTotal> biggestUsers(const Census& census, const Selection& selection, std::size_t count);

/// Writes those lists as CSV that a spreadsheet opens as text, replacing the file whole or not at all.
void exportCensus(const Census& census, std::span<const ListTable::Index> rows, const QString& path,
                  const std::stop_token& stop = {});

} // namespace unread::ops
