#include "ops/lists/census/selection.h"
#include "ops/support/csv/csv_reader.h"
#include "ops/support/csv/csv_writer.h"
#include "words/common.h"

#include <unordered_set>

namespace unread::ops {
namespace {

/// Distinct users, in the order of the file.
class UserCollector {
public:
    explicit UserCollector(const LineReader& lines) : lines_(lines) {}

    /// `user` is what the file's `cell` stands for.
    void add(std::string_view cell, std::string user, std::int64_t line) {
        try {
            requireUnformatted(cell, words::theUser);
            validateUser(user);
        } catch (const Error& error) {
            throw lines_.errorAt(line, error.phrase());
        }
        if (seen_.insert(user).second) {
            users_.push_back(std::move(user));
        }
        if (users_.size() > Selection::mostNames) {
            throw lines_.errorAt(line, WORDING("tooManyUsersInFile", "a file may name at most 1,000,000 users"));
        }
    }

    /// A line of a file that has no header.
    void addLine(std::string_view text, std::int64_t line) {
        text = trimmed(text);
        const bool quoted = text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
        if (!quoted && text.find_first_of(",;\t\"") != std::string_view::npos) {
            throw lines_.errorAt(line, WORDING("severalCells",
                                               "%1 may be several cells; give one user a line, put the name in quotes, "
                                               "or add a header with a column named user")(inQuotes(text)));
        }
        text = quoted ? text.substr(1, text.size() - 2) : text;
        if (!text.empty()) {
            add(text, std::string(text), line);
        }
    }

    /// An empty selection would mean every user, so an empty file is refused.
    std::vector<std::string> take() {
        if (users_.empty()) {
            throw Error(ErrorKind::InvalidInput, WORDING("namesNoUsers", "%1 names no users")(lines_.name()));
        }
        return std::move(users_);
    }

private:
    const LineReader& lines_;
    std::unordered_set<std::string> seen_;
    std::vector<std::string> users_;
};

/// In a plain list, a user who is called "user" must not turn those above into a title.
void requireTitlesAreProse(const CsvReader& csv) {
    for (const std::string& title : csv.titles()) {
        const std::string_view text = trimmed(title);
        if (!text.empty() && text != "\"\"" && text.find_first_of(" =") == std::string_view::npos) {
            throw csv.error(
                WORDING("headerBelowUser",
                        "this looks like a header, but %1 above it looks like a user; make the header the first line")(
                    inQuotes(text)));
        }
    }
}

} // namespace

std::vector<std::string> readUsersFile(const QString& path) {
    LineReader lines(path);
    CsvReader csv(lines, [](std::span<const std::string> names) {
        return std::ranges::find_first_of(names, userHeadings) != names.end();
    });
    UserCollector users(lines);
    if (csv.header().empty()) {
        std::int64_t number = 0;
        for (const std::string& line : csv.titles()) {
            users.addLine(line, ++number);
        }
        while (const auto line = lines.next()) {
            users.addLine(*line, ++number);
        }
        return users.take();
    }
    if (csv.header().size() == 1) {
        requireTitlesAreProse(csv);
    }
    const std::size_t column = csv.column(userHeadings).value_or(0);
    while (csv.next()) {
        users.add(csv.cell(column), CsvWriter::original(csv.cell(column)), csv.line());
    }
    return users.take();
}

} // namespace unread::ops
