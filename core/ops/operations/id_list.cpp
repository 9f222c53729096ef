#include "ops/operations/id_list.h"

#include "ops/support/csv/csv_reader.h"
#include "ops/support/format.h"
#include "unread/schemes/config.h"
#include "words/common.h"

#include <QRegularExpression>

#include <unordered_set>

namespace unread::ops {
namespace {

constexpr auto tooManyIdsText = WORDING("tooManyIds", "at most 100,000 ids can be compared at once");

bool matchesText(const QRegularExpression& pattern, std::string_view text) {
    return pattern.match(QString::fromUtf8(text.data(), std::ssize(text))).hasMatch();
}

bool isIdHeading(std::string_view name) {
    static const QRegularExpression heading("^(?!user)(([a-z]+[_ ])*|biz|business|msg|message|order)ids?$");
    return matchesText(heading, name);
}

/// What a database's client prints around the rows, or a ticket around a block of code.
bool isTableFrame(std::string_view line) {
    static const QRegularExpression frame(
        R"(^(\+?-{2,}[-+]*|\(\d+ [^\d,]+\)|\d+ rows? (in set|selected).*|Empty set.*|```\w*)$)");
    return matchesText(frame, trimmed(line));
}

/// The first cell of a row that a spreadsheet or a query has added below the others.
bool isTotal(std::string_view cell) {
    static const QRegularExpression total(R"(^((grand |sub-?)?totals?|sum|count|合计|总计|小计)\s*[:：]?$)",
                                          QRegularExpression::CaseInsensitiveOption);
    return matchesText(total, trimmed(cell));
}

bool hasDigit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

/// Whether it could as well be several ids, or part of a list of them.
bool isAmbiguous(std::string_view item) {
    static const QRegularExpression doubtful(R"([\s,;"|，、；]|^[\[({][^\])}]*$|^[^\[({]*[\])}]$)");
    return matchesText(doubtful, item);
}

/// What a column of users or of types has held so far.
struct NamesMet {
    std::string_view wanted;
    bool found = false;
    std::optional<std::string> other{};

    bool matches(std::string_view name) {
        found = found || name == wanted;
        other = name == wanted ? other : std::string(name);
        return name == wanted;
    }
    [[nodiscard]] bool onlyOthers() const { return !found && other; }
};

class IdCollector {
public:
    explicit IdCollector(const LineReader& lines) : lines_(lines) {}

    void add(std::string_view id, std::int64_t line) {
        try {
            requireUnformatted(id, words::theId);
            validateId(id);
            requireInput(ids_.size() < mostIdsToExplain || seen_.contains(std::string(id)), tooManyIdsText);
        } catch (const Error& error) {
            throw lines_.errorAt(line, error.phrase());
        }
        if (seen_.emplace(id).second) {
            ids_.emplace_back(id);
        }
    }

    /// An item of a list without a header, perhaps in quotes or before a comma.
    void addItem(std::string_view text, std::int64_t line) {
        text = trimmed(text);
        text = trimmed(text.substr(0, text.size() - (text.ends_with(',') ? 1 : 0)));
        const bool quoted = text.size() >= 2 && (text.front() == '"' || text.front() == '\'') &&
                            text.find(text.front(), 1) == text.size() - 1;
        if (!quoted && isAmbiguous(text)) {
            throw lines_.errorAt(line, WORDING("severalIdCells",
                                               "%1 may be several cells; give one id a line, put the id in quotes, or "
                                               "add a header with a column named id")(inQuotes(text)));
        }
        text = quoted ? text.substr(1, text.size() - 2) : text;
        if (!text.empty()) {
            add(text, line);
        }
    }

    std::vector<std::string> take() { return std::move(ids_); }

private:
    const LineReader& lines_;
    std::unordered_set<std::string> seen_;
    std::vector<std::string> ids_;
};

std::vector<std::string> readBareIds(LineReader& lines, const std::vector<std::string>& first) {
    std::vector<std::pair<std::int64_t, std::string>> filled;
    std::int64_t number = 0;
    const auto keep = [&](std::string_view line) {
        ++number;
        if (filled.size() == 1 && line.starts_with("--") && isTableFrame(line)) {
            filled.clear(); // psql's heading, whatever its name.
        } else if (!trimmed(line).empty() && !isTableFrame(line) && !isTotal(line)) {
            filled.emplace_back(number, trimmed(line));
        }
        if (filled.size() > 10 * mostIdsToExplain) {
            throw lines.errorAt(number, tooManyIdsText);
        }
    };
    std::ranges::for_each(first, keep);
    while (const auto line = lines.next()) {
        keep(*line);
    }
    IdCollector ids(lines);
    for (const std::string_view brackets : {"[]", "()", "{}"}) {
        if (!filled.empty() && filled.front().second.starts_with(brackets[0]) &&
            filled.back().second.ends_with(brackets[1]) &&
            (filled.size() == 1 || !filled.front().second.ends_with(brackets[1]))) {
            filled.front().second.erase(0, 1);
            filled.back().second.pop_back();
        }
    }
    if (filled.size() == 1) {
        auto& [line, text] = filled.front();
        text = QByteArray::fromStdString(text).replace("，", ",").toStdString();
        const bool oneQuoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
        for (const std::string_view item : oneQuoted ? std::vector<std::string_view>{text} : split(text, ',')) {
            ids.addItem(item, line);
        }
        return ids.take();
    }
    for (const auto& [line, text] : filled) {
        ids.addItem(text, line);
    }
    std::vector<std::string> all = ids.take();
    // Taken for an id, a heading would be reported as missing, and could then be recorded.
    if (all.size() > 1 && !hasDigit(all.front()) && std::all_of(all.begin() + 1, all.end(), hasDigit)) {
        throw lines.errorAt(filled.front().first,
                            WORDING("headerOrId",
                                    "%1 is the only one without a digit, so it may be a heading; delete it, or put a "
                                    "line that says id above the ids")(inQuotes(all.front())));
    }
    return all;
}

} // namespace

std::vector<std::string> readIds(LineReader& lines, const ListId& list) {
    CsvReader csv(lines, [](std::span<const std::string> names) { return std::ranges::any_of(names, isIdHeading); });
    if (csv.header().empty()) {
        return readBareIds(lines, csv.titles());
    }
    for (const std::string& title : csv.titles()) {
        if (csv.header().size() == 1 && hasDigit(title) && !isAmbiguous(trimmed(title))) {
            throw csv.error(
                WORDING("headerBelowId",
                        "this looks like a header, but %1 above it looks like an id; make the header the first line")(
                    inQuotes(title)));
        }
    }
    std::vector<std::string> candidates;
    std::ranges::copy_if(csv.header(), std::back_inserter(candidates), isIdHeading);
    // A table's own "id" beside a "biz_id" is most likely not the one that was recorded.
    if (candidates.size() > 1) {
        throw csv.error(WORDING("severalIdColumns",
                                "the columns %1 could each hold the ids; keep only the right one")(someOf(candidates)));
    }
    const std::size_t column = csv.column(candidates.front()).value_or(0);
    constexpr std::array<std::string_view, 5> typeHeadings{"type", "msg_type", "message_type", "biz_type",
                                                           "message type"};
    const std::optional<std::size_t> users = csv.column(userHeadings);
    const std::optional<std::size_t> types = csv.column(typeHeadings);
    NamesMet metUsers{list.user};
    NamesMet metTypes{list.type};
    IdCollector ids(lines);
    while (csv.next()) {
        const std::string_view first = csv.cell(0);
        if (isTableFrame(first) || (isTotal(first) && first != list.user && first != list.type) ||
            isTotal(csv.cell(column))) {
            continue;
        }
        // A user whose name a spreadsheet has rewritten would pass for another.
        if (const auto plain = attempt([&] { requireUnformatted(users ? csv.cell(*users) : "", words::theUser); });
            !plain.ok() && csv.cell(users.value_or(0)) != list.user) {
            throw csv.error(plain.error().phrase());
        }
        const bool ofType = !types || metTypes.matches(csv.cell(*types));
        if ((!users || metUsers.matches(csv.cell(*users))) && ofType) {
            ids.add(csv.cell(column), csv.line());
        }
    }
    // The database may name them otherwise, and then no id must be taken for read.
    requireInput(!metTypes.onlyOthers(),
                 WORDING("noRowOfType", "%1 has no row of the type %2, but has types such as %3; write the fleet's "
                                        "names in that column, or leave it out")(
                     lines.name(), inQuotes(list.type), inQuotes(metTypes.other.value_or(""))));
    requireInput(!metUsers.onlyOthers(),
                 WORDING("noRowOfUser", "%1 has no row of the user %2, but has users such as %3; write the fleet's "
                                        "names in that column, or give an empty list if nothing is unread")(
                     lines.name(), inQuotes(list.user), inQuotes(metUsers.other.value_or(""))));
    return ids.take();
}

} // namespace unread::ops
