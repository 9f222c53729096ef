#pragma once

#include "ops/support/csv/csv_row.h"
#include "ops/support/csv/line_reader.h"
#include "words/common.h"

#include <functional>
#include <span>
#include <vector>

namespace unread::ops {

/// Streams the rows of a table as people save it: with commas, semicolons, tabs or bars, titles above the header, blank
/// rows, and columns in any order and case. Blanks around a cell count only inside quotes.
class CsvReader {
public:
    static constexpr std::size_t mostTitleLines = 100;

    /// Is given a line's cells in lower case.
    using HeaderTest = std::function<bool(std::span<const std::string> names)>;

    /// Reads up to the first line that, with one of the delimiters, passes for the header.
    CsvReader(LineReader& lines, const HeaderTest& isHeader);
    CsvReader(const CsvReader&) = delete;
    CsvReader& operator=(const CsvReader&) = delete;

    /// In lower case. Empty if none was found, and then there are no rows.
    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
    /// The lines above the header, or all that were searched for it.
    [[nodiscard]] const std::vector<std::string>& titles() const { return titles_; }
    /// Throws InvalidInput if the header has that name twice.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
    /// The column with the first of those names that the header has.
    [[nodiscard]] std::optional<std::size_t> column(std::span<const std::string_view> names) const;

    /// Moves to the next row that is not blank, a repeat of the header, or a database client's rule or row count.
    /// Throws InvalidInput for bad quoting, and for a row with more cells than the header.
    bool next();
    /// Empty for a cell that the row lacks.
    [[nodiscard]] std::string_view cell(std::size_t column) const;
    /// Where the row starts.
    [[nodiscard]] std::int64_t line() const { return line_; }
    [[nodiscard]] Error error(const Phrase& what) const { return lines_.errorAt(line_, what); }

private:
    bool readRow();
    [[nodiscard]] bool repeatsHeader() const;
    [[nodiscard]] bool framesTable() const;

    LineReader& lines_;
    CsvRow row_{','};
    std::vector<std::string> header_;
    std::vector<std::string> titles_;
    std::int64_t line_ = 0;
};

/// The names that pass for a column of users, best first.
inline constexpr std::array<std::string_view, 5> userHeadings{"user", "user_id", "user id", "userid", "users"};

/// Throws InvalidInput if the cell, a `noun` such as "the id", is a number that a spreadsheet has rewritten:
/// `5.288E+14`, `123,456`, `1001.0`, `'123` or `="123"`, or is text in another encoding than UTF-8. As a name
/// it would silently be another one.
void requireUnformatted(std::string_view cell, const words::Wording<0>& noun);

} // namespace unread::ops
