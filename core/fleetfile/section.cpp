#include "fleetfile/section.h"

#include "words/common.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace unread {
namespace {

[[noreturn]] void failAtLine(const std::filesystem::path& file, std::size_t line, const Phrase& cause) {
    throw Error(ErrorKind::InvalidInput, line == 0 ? words::at(printable(file.string()), cause)
                                                   : words::atLine(printable(file.string()), line, cause));
}

/// toml++ quotes what it read, after "saw" or on its own. What it expected, and a repeated key, are safe to show.
std::string withoutExcerpts(std::string_view description) {
    description = description.substr(0, description.find(", saw "));
    const auto first = description.find('\'');
    if (first == std::string_view::npos || description.find("expected") < first ||
        description.find("redefine") < first) {
        return std::string(description);
    }
    return std::string(description.substr(0, first)) + "..." +
           std::string(description.substr(description.rfind('\'') + 1));
}

words::Wording<1> syntaxComplaint(std::string_view line, std::string_view description) {
    const auto holds = [](std::string_view text, std::string_view part) { return text.find(part) < text.size(); };
    if (holds(description, "utf-8")) {
        return WORDING("tomlNotUtf8", "not valid TOML (%1); save the file as UTF-8");
    }
    if (holds(line, "“") || holds(line, "”") || holds(line, "‘") || holds(line, "’")) {
        return WORDING("tomlCurlyQuotes", "not valid TOML (%1); use straight quotes, not curly ones");
    }
    if (holds(line, "\u00A0")) {
        return WORDING("tomlNoBreakSpace", "not valid TOML (%1); the line holds a no-break space");
    }
    const bool bare = holds(line, "=") && !holds(line, "\"") && !holds(line, "'") && !holds(description, "redefine");
    return bare ? WORDING("tomlBareText", "not valid TOML (%1); text and durations need quotes")
                : WORDING("badToml", "not valid TOML (%1)");
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

template <class Value>
std::optional<Value> exactly(const toml::node& node) {
    // toml++ would take a boolean for a number, and the reverse.
    return node.is_boolean() == std::is_same_v<Value, bool> ? node.value<Value>() : std::nullopt;
}

} // namespace

toml::table Section::parse(std::string_view text, const std::filesystem::path& file) {
    if (text.find('\0') != std::string_view::npos) {
        failAtLine(file, 0, WORDING("notText", "this is UTF-16 or not text at all; save the file as UTF-8"));
    }
    // toml++ recurses once for each part of a dotted key, without a limit. A key cannot span lines.
    const auto lines = split(text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (std::ranges::count(lines[i], '.') > 1000) {
            failAtLine(file, i + 1,
                       WORDING("tooManyDots", "over 1000 dots on one line; split a long list, and do not nest keys"));
        }
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        failAtLine(file, line,
                   syntaxComplaint(line - 1 < lines.size() ? lines[line - 1] : "",
                                   error.description())(printable(withoutExcerpts(error.description()))));
    }
}

void Section::allowOnly(const std::vector<std::string_view>& keys,
                        const std::function<std::optional<std::string>(std::string_view)>& homeOf) const {
    for (const auto& entry : table_) {
        const std::string_view key = entry.first.str();
        if (std::ranges::count(keys, key) > 0) {
            continue;
        }
        const std::string typed = lowered(key.substr(0, 40));
        const auto distance = [&](std::string_view known) { return editDistance(typed, known); };
        const std::string_view nearest = std::ranges::min(keys, {}, distance);
        Phrase complaint = name_.empty() ? WORDING("unknownKey", "unknown key %1")(inQuotes(key))
                                         : WORDING("unknownKeyIn", "unknown key %1 in [%2]")(inQuotes(key), name_);
        if (typed.ends_with("password")) {
            complaint = WORDING("passwordInFile",
                                "%1; keep passwords out of the file, with %2_env or %2_from")(complaint, typed);
        } else if (const auto home = homeOf(key)) {
            complaint = home->empty()
                            ? WORDING("belongsAtTop", "%1; it belongs at the top, before any table")(complaint)
                            : WORDING("belongsIn", "%1; it belongs in [%2]")(complaint, *home);
        } else if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3)) {
            complaint = WORDING("didYouMean", "%1; did you mean %2?")(complaint, inQuotes(nearest));
        }
        fail(key, complaint);
    }
}

template <class Value>
std::optional<Value> Section::valueOf(std::string_view key, const Phrase& complaint) const {
    const toml::node* node = table_.get(key);
    auto value = node != nullptr ? exactly<Value>(*node) : std::nullopt;
    if (node != nullptr && !value) {
        fail(key, complaint);
    }
    return value;
}

template <class Value>
std::vector<Value> Section::listOf(std::string_view key, const Phrase& complaint) const {
    const toml::array* array = table_[key].as_array();
    if (array == nullptr) {
        // One item may stand without brackets, unless it could be several.
        const auto only = valueOf<Value>(key, complaint);
        if (trimmed(table_[key].value_or("")).find_first_of(",; ") != std::string_view::npos) {
            fail(key, complaint);
        }
        return only ? std::vector{*only} : std::vector<Value>();
    }
    std::vector<Value> values;
    for (const toml::node& node : *array) {
        auto value = exactly<Value>(node);
        if (!value) {
            fail(key, complaint, values.size());
        }
        values.push_back(std::move(*value));
    }
    return values;
}

std::optional<Section> Section::section(std::string_view key) const {
    if (const toml::table* table = table_[key].as_table()) {
        return Section(*table, file_, std::string(key));
    }
    if (has(key)) {
        fail(key, WORDING("mustBeTable", "%1 must be one table, headed [%1]")(key));
    }
    return std::nullopt;
}

std::optional<std::string> Section::text(std::string_view key) const {
    return valueOf<std::string>(key, WORDING("mustBeText", "%1 must be text in quotes")(key));
}

std::optional<bool> Section::flag(std::string_view key) const {
    return valueOf<bool>(key, WORDING("mustBeFlag", "%1 must be true or false, without quotes")(key));
}

std::optional<int> Section::integer(std::string_view key) const {
    return valueOf<int>(
        key, WORDING("mustBeInteger", "%1 must be a whole number of at most nine digits, without quotes")(key));
}

std::optional<double> Section::number(std::string_view key) const {
    return valueOf<double>(key, WORDING("mustBeNumber", "%1 must be a number, without quotes")(key));
}

std::optional<Millis> Section::duration(std::string_view key) const {
    const auto words = valueOf<std::string>(
        key, WORDING("mustBeDuration", "%1 must be a duration with its unit, such as \"300ms\" or \"7d\"")(key));
    return words ? std::optional(at(key, [&] { return parseDuration(*words); })) : std::nullopt;
}

std::string Section::path(std::string_view key) const {
    const std::string given = text(key).value_or("");
    const char* home = std::getenv("HOME");
    if (given.starts_with("~/") && home != nullptr) {
        return home + given.substr(1);
    }
    std::error_code ignored;
    return given.empty() ? "" : std::filesystem::absolute(file_.parent_path() / given, ignored).string();
}

std::vector<std::string> Section::texts(std::string_view key) const {
    return listOf<std::string>(key, WORDING("mustBeTexts", "%1 must be a list of texts, such as [\"a\", \"b\"]")(key));
}

std::vector<int> Section::integers(std::string_view key) const {
    return listOf<int>(key, WORDING("mustBeIntegers", "%1 must be a list of whole numbers")(key));
}

void Section::fail(std::string_view key, const Phrase& cause, std::optional<std::size_t> element) const {
    const toml::node* node = table_.get(key);
    if (node != nullptr && element && node->is_array()) {
        node = node->as_array()->get(*element);
    }
    const std::size_t tableLine = name_.empty() ? 0 : table_.source().begin.line;
    failAtLine(file_, node != nullptr ? node->source().begin.line : tableLine, cause);
}

} // namespace unread
