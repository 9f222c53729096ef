#include "ops/support/csv/csv_row.h"

#include <algorithm>

namespace unread::ops {

bool CsvRow::feed(std::string_view line) {
    if (!inQuotes_) {
        bytes_.clear();
        ends_.clear();
    }
    const std::string_view blanks = delimiter_ == '\t' ? " " : " \t";
    for (;;) {
        if (!inQuotes_) {
            line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
            inQuotes_ = line.starts_with('"');
            line.remove_prefix(inQuotes_ ? 1 : 0);
        }
        const bool quoted = inQuotes_;
        if (quoted && !readQuoted(line)) {
            return true;
        }
        const std::size_t end = line.find(delimiter_);
        std::string_view bare = line.substr(0, end);
        bare = bare.substr(0, bare.find_last_not_of(blanks) + 1);
        if (quoted ? !bare.empty() : bare.find('"') != std::string_view::npos) {
            return false;
        }
        ends_.push_back(bytes_.append(bare).size());
        if (end == std::string_view::npos) {
            return true;
        }
        line.remove_prefix(end + 1);
    }
}

bool CsvRow::readQuoted(std::string_view& line) {
    while (inQuotes_) {
        const std::size_t quote = line.find('"');
        bytes_ += line.substr(0, quote);
        if (quote == std::string_view::npos) {
            bytes_ += '\n';
            return false;
        }
        // Two quotes stand for one.
        inQuotes_ = line.substr(quote).starts_with("\"\"");
        bytes_.append(inQuotes_ ? 1 : 0, '"');
        line.remove_prefix(quote + (inQuotes_ ? 2 : 1));
    }
    return true;
}

} // namespace unread::ops
