#pragma once

#include <QSaveFile>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace unread::ops {

/// Writes CSV in UTF-8 that a spreadsheet can open safely, and that loses no byte. A cell that would start a formula
/// gets a leading apostrophe, and bytes that are not text are escaped as by printable().
///
/// The file is replaced whole by `commit`, or not at all. Failures throw Storage.
class CsvWriter {
public:
    explicit CsvWriter(const QString& path);

    /// Adds a cell of text to the row.
    CsvWriter& text(std::string_view bytes);
    /// Adds a number that we or a server spelled, which may start with a minus.
    CsvWriter& number(std::string_view digits);
    void endRow();
    /// A whole row of text.
    void row(std::span<const std::string> cells);
    void row(std::initializer_list<std::string_view> cells);

    void commit();

    /// The bytes that were given for a cell of text.
    [[nodiscard]] static std::string original(std::string_view cell);

private:
    void startCell();
    void require(bool succeeded) const;

    QSaveFile file_;
    std::string row_;
    bool rowStarted_ = false;
};

} // namespace unread::ops
