#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace unread::ops {

/// Splits one row after another into cells, by RFC 4180. Spaces and tabs around a cell count only inside its quotes.
class CsvRow {
public:
    explicit CsvRow(char delimiter) : delimiter_(delimiter) {}

    /// Takes a line without its end. It starts a new row unless the last one is unfinished. False if a quote is out of
    /// place.
    [[nodiscard]] bool feed(std::string_view line);

    /// False while a quoted cell runs on to the next line.
    [[nodiscard]] bool ended() const { return !inQuotes_; }
    [[nodiscard]] bool blank() const { return bytes_.empty(); }
    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::string_view cell(std::size_t index) const {
        const std::size_t start = index == 0 ? 0 : ends_[index - 1];
        return {bytes_.data() + start, ends_[index] - start};
    }

private:
    /// Takes a quoted cell's text and its closing quote off the line. False if the line ends first.
    bool readQuoted(std::string_view& line);

    char delimiter_;
    std::string bytes_; ///< The cells, end to end.
    std::vector<std::size_t> ends_;
    bool inQuotes_ = false;
};

} // namespace unread::ops
