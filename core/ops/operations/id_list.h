#pragma once

#include "ops/support/csv/line_reader.h"
#include "unread/servers/keyspace.h"

namespace unread::ops {

inline constexpr std::size_t mostIdsToExplain = 100'000;

/// The distinct ids in a file or a paste, which may have none: one a line, on one line between commas, or in the id
/// column of a CSV or of a table as psql and mysql print it. Where a table has a column of users or of types, only
/// that list's rows count. Throws InvalidInput, naming the line.
[[nodiscard]] std::vector<std::string> readIds(LineReader& lines, const ListId& list);

} // namespace unread::ops
