#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace unread::cli {

enum class Align : std::uint8_t { Left, Right };

/// Columns that line up in a terminal, wide characters included. Cells may hold any bytes: they are escaped here.
class Table {
public:
    struct Column {
        std::string heading{};
        Align align = Align::Left;
        bool escaped = false; ///< Its cells are messages, whose bytes have been escaped already.
    };

    [[nodiscard]] static Column messages(std::string heading) { return {std::move(heading), Align::Left, true}; }

    /// If no column has a heading, there is no line of headings.
    explicit Table(std::vector<Column> columns);

    void add(std::vector<std::string> cells);
    /// Its lines. A column whose cells are all empty is left out, and a table without rows gives nothing.
    [[nodiscard]] std::string text() const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<std::string>> rows_;
};

/// The cell for a figure, or a dash if it does not apply or is not known.
template <class Value, class Format>
[[nodiscard]] std::string orDash(const std::optional<Value>& value, const Format& format) {
    return value ? std::string(format(*value)) : "-";
}
/// "1 list", "70,000 lists".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);
[[nodiscard]] std::string countCell(std::optional<std::int64_t> count);
[[nodiscard]] std::string percentCell(std::optional<double> ratio);

} // namespace unread::cli
