#include "ops/support/csv/csv_writer.h"

#include "redis/error.h"
#include "redis/text.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// Apostrophes before the sign are passed over, so that a guard can always be told from the cell's own text.
/// A tab or CR, which some spreadsheets skip before a formula, has been escaped by now.
bool needsGuard(std::string_view cell) {
    const auto first = cell.find_first_not_of("' ");
    return first != std::string_view::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
}

} // namespace

CsvWriter::CsvWriter(const QString& path) : file_(path) {
    require(file_.open(QIODevice::WriteOnly));
}

void CsvWriter::require(bool succeeded) const {
    if (!succeeded) {
        throw Error(ErrorKind::Storage,
                    words::cannotWrite(printable(file_.fileName().toStdString()), file_.errorString().toStdString()));
    }
}

void CsvWriter::startCell() {
    if (std::exchange(rowStarted_, true)) {
        row_ += ',';
    }
}

CsvWriter& CsvWriter::text(std::string_view bytes) {
    startCell();
    std::string cell = printable(bytes);
    if (needsGuard(cell)) {
        cell.insert(cell.begin(), '\'');
    }
    // Outside quotes, a reader drops blanks at a cell's ends and a byte-order mark at its start.
    const bool fragile = trimmed(cell).size() != cell.size() || cell.starts_with("\xEF\xBB\xBF");
    if (!fragile && cell.find_first_of(",;|\"") == std::string::npos) {
        row_ += cell;
    } else {
        row_ += '"';
        row_ += QByteArray::fromStdString(cell).replace('"', "\"\"").toStdString();
        row_ += '"';
    }
    return *this;
}

CsvWriter& CsvWriter::number(std::string_view digits) {
    if (digits.find_first_not_of("0123456789.e+-") != std::string_view::npos) {
        return text(digits);
    }
    startCell();
    row_ += digits;
    return *this;
}

void CsvWriter::endRow() {
    row_ += "\r\n";
    require(file_.write(row_.data(), std::ssize(row_)) >= 0);
    row_.clear();
    rowStarted_ = false;
}

void CsvWriter::row(std::span<const std::string> cells) {
    for (const std::string& cell : cells) {
        text(cell);
    }
    endRow();
}

void CsvWriter::row(std::initializer_list<std::string_view> cells) {
    for (const std::string_view cell : cells) {
        text(cell);
    }
    endRow();
}

void CsvWriter::commit() {
    require(file_.commit());
}

std::string CsvWriter::original(std::string_view cell) {
    return fromPrintable(cell.starts_with('\'') && needsGuard(cell) ? cell.substr(1) : cell);
}

} // namespace unread::ops
