#include "cli/output/table.h"

#include "ops/support/format.h"
#include "redis/text.h"

#include <clocale>
#include <cwchar>

namespace unread::cli {
namespace {

/// Output is UTF-8 whatever the locale, so it is measured as such.
std::size_t terminalWidth(const std::string& text) {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    auto* const before = uselocale(utf8);
    std::size_t width = 0;
    for (const wchar_t character : QString::fromStdString(text).toStdWString()) {
        width += static_cast<std::size_t>(std::abs(wcwidth(character)));
    }
    uselocale(before);
    return width;
}

} // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

void Table::add(std::vector<std::string> cells) {
    cells.resize(columns_.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = printable(columns_[i].escaped ? fromPrintable(cells[i]) : cells[i]);
    }
    rows_.push_back(std::move(cells));
}

std::string Table::text() const {
    const bool headed = std::ranges::any_of(columns_, [](const Column& column) { return !column.heading.empty(); });
    std::vector<std::string> lines(rows_.size() + 1);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (std::ranges::all_of(rows_, [&](const auto& row) { return row[index].empty(); })) {
            continue;
        }
        const Column& column = columns_[index];
        const auto cellOf = [&](std::size_t line) -> const std::string& {
            return line == 0 ? column.heading : rows_[line - 1][index];
        };
        std::vector<std::size_t> widths(lines.size());
        for (std::size_t line = 0; line < lines.size(); ++line) {
            widths[line] = terminalWidth(cellOf(line));
        }
        const std::size_t widest = std::ranges::max(widths);
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string padding(widest - widths[line], ' ');
            lines[line] += (column.align == Align::Right ? padding + cellOf(line) : cellOf(line) + padding) + "  ";
        }
    }
    std::string text;
    for (std::size_t line = headed && !rows_.empty() ? 0 : 1; line < lines.size(); ++line) {
        text.append(lines[line], 0, lines[line].find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return ops::formatCount(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string countCell(std::optional<std::int64_t> count) {
    return count ? ops::formatCount(*count) : "-";
}

std::string percentCell(std::optional<double> ratio) {
    return ratio ? ops::formatPercent(*ratio) : "-";
}

} // namespace unread::cli
