#include "ops/support/csv/csv_reader.h"

#include "redis/text.h"
#include "words/common.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace unread::ops {

CsvReader::CsvReader(LineReader& lines, const HeaderTest& isHeader) : lines_(lines) {
    while (titles_.size() <= mostTitleLines) {
        const auto line = lines_.next();
        if (!line) {
            return;
        }
        for (const char delimiter : {',', ';', '\t', '|'}) {
            CsvRow row(delimiter);
            if (!row.feed(*line) || !row.ended()) {
                continue;
            }
            std::vector<std::string> names;
            for (std::size_t i = 0; i < row.size(); ++i) {
                names.push_back(lowered(trimmed(row.cell(i))));
            }
            if (isHeader(names)) {
                header_ = std::move(names);
                row_ = std::move(row);
                line_ = lines_.number();
                return;
            }
        }
        titles_.emplace_back(*line);
    }
}

std::optional<std::size_t> CsvReader::column(std::string_view name) const {
    if (std::ranges::count(header_, name) > 1) {
        throw error(WORDING("columnTwice", "the header has two columns named %1")(inQuotes(name)));
    }
    const auto found = std::ranges::find(header_, name);
    return found == header_.end() ? std::nullopt : std::optional<std::size_t>(found - header_.begin());
}

std::optional<std::size_t> CsvReader::column(std::span<const std::string_view> names) const {
    const auto name = std::ranges::find_first_of(names, header_);
    return name != names.end() ? column(*name) : std::nullopt;
}

std::string_view CsvReader::cell(std::size_t column) const {
    return column < row_.size() ? row_.cell(column) : std::string_view();
}

bool CsvReader::readRow() {
    line_ = lines_.number() + 1;
    std::size_t length = 0;
    do {
        const auto line = lines_.next();
        if (!line && length == 0) {
            return false;
        }
        if (!line || length > LineReader::longestLine) {
            throw error(WORDING("unclosedCell", "a quoted cell is never closed"));
        }
        if (!row_.feed(*line)) {
            throw error(
                WORDING("strayQuote",
                        "a quote is out of place; put the whole cell in quotes, and double each quote inside it"));
        }
        length += line->size() + 1;
    } while (!row_.ended());
    return true;
}

bool CsvReader::repeatsHeader() const {
    for (std::size_t i = 0; i < header_.size(); ++i) {
        if (cell(i).size() != header_[i].size() || lowered(cell(i)) != header_[i]) {
            return false;
        }
    }
    // With one column, the same word again is a value.
    return header_.size() > 1;
}

bool CsvReader::framesTable() const {
    static const QRegularExpression frame(R"(\A(\+?-+\+[-+]+|\(\d+ rows?\))\z)");
    return row_.size() == 1 && header_.size() > 1 &&
           frame.match(QString::fromUtf8(cell(0).data(), std::ssize(cell(0)))).hasMatch();
}

bool CsvReader::next() {
    while (!header_.empty() && readRow()) {
        if (row_.blank() || repeatsHeader() || framesTable()) {
            continue;
        }
        for (std::size_t i = header_.size(); i < row_.size(); ++i) {
            if (!row_.cell(i).empty()) {
                throw error(
                    WORDING("tooManyCells",
                            "the row has more cells than the header; put a cell that holds the delimiter in quotes"));
            }
        }
        return true;
    }
    return false;
}

void requireUnformatted(std::string_view cell, const words::Wording<0>& noun) {
    const auto digit = [](char c) { return c >= '0' && c <= '9'; };
    if (std::ranges::all_of(cell, digit)) {
        return;
    }
    if (!QByteArrayView(cell.data(), std::ssize(cell)).isValidUtf8()) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("cellNotUtf8", "%1 %2 is not UTF-8; save the file as UTF-8")(noun, inQuotes(cell)));
    }
    // What databases, spreadsheets and data frames write for a value that is missing.
    static const std::set<std::string_view> missing{"NULL",    "null",   "\\N",     "(null)", "<null>",
                                                    "NaN",     "nan",    "<NA>",    "#N/A",   "#REF!",
                                                    "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!",  "#NULL!"};
    if (missing.contains(cell)) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("missingValue",
                            "%1 %2 stands for a missing value; fill it in, or remove the row")(noun, inQuotes(cell)));
    }
    const bool asFormula = cell.size() > 3 && cell.starts_with("=\"") && cell.ends_with('"');
    const std::string_view shielded = asFormula ? cell.substr(2, cell.size() - 3) : cell.substr(1);
    if ((asFormula || cell.front() == '\'') && !shielded.empty() && std::ranges::all_of(shielded, digit)) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("markedAsText", "%1 %2 is a number marked as text for a spreadsheet; remove the marks")(
                        noun, inQuotes(cell)));
    }
    if (!digit(cell.front()) && cell.front() != '-') {
        return;
    }
    // A hex id such as 5e14 has neither the point nor the sign, and 192.168.100.200 is an address.
    static const QRegularExpression formatted(R"(\A-?(\d([.,]\d+[eE]\+?|[eE]\+)\d{1,3}|\d{2,}[.,]0+|)"
                                              R"((?!([12]\d\d\.){3}[12]\d\d\z))"
                                              R"(\d{1,3}(?<gap>[,.'\x{a0}\x{202f}])\d{3}(\k<gap>\d{3})*([.,]0+)?)\z)");
    // An id may be a version such as 1.0, but a user is not.
    const bool smallUser = &noun == &words::theUser && cell.substr(1) == ".0";
    if (smallUser || formatted.match(QString::fromUtf8(cell.data(), std::ssize(cell))).hasMatch()) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("rewrittenNumber",
                            "a spreadsheet has rewritten %1 %2; format the column as text and export it again")(
                        noun, inQuotes(cell)));
    }
}

} // namespace unread::ops
