#include "fleetfile/duration.h"

#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace unread {
namespace {

struct DurationUnit {
    Millis length;
    std::string_view symbol;
    std::array<std::string_view, 2> words; ///< Each may take a plural s.
};

constexpr std::array<DurationUnit, 6> durationUnits{{
    {std::chrono::weeks(1), "w", {"week", "wk"}},
    {std::chrono::days(1), "d", {"day", "day"}},
    {std::chrono::hours(1), "h", {"hour", "hr"}},
    {std::chrono::minutes(1), "m", {"minute", "min"}},
    {std::chrono::seconds(1), "s", {"second", "sec"}},
    {Millis(1), "ms", {"millisecond", "msec"}},
}};

std::optional<Millis> lengthOfUnit(std::string_view word) {
    const std::string_view singular = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
    for (const auto& unit : durationUnits) {
        if (word == unit.symbol || std::ranges::count(unit.words, singular) > 0) {
            return unit.length;
        }
    }
    return std::nullopt;
}

/// Removes the leading run of `characters` from `text`, with the blanks after it, and returns the run.
std::string_view takeRun(std::string_view& text, std::string_view characters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(characters));
    text = trimmed(text.substr(run.size()));
    return run;
}

} // namespace

Millis parseDuration(std::string_view text) {
    const auto refusal = [&](const words::Wording<1>& cause) {
        return Error(ErrorKind::InvalidInput, cause(inQuotes(text)));
    };
    const std::string lower = lowered(trimmed(text));
    if (parseNumber<double>(lower)) {
        throw refusal(WORDING("needsUnit", "%1 needs a unit: ms, s, m, h, d or w"));
    }
    if (text.find('M') != std::string_view::npos && lower.find("ms") == std::string::npos &&
        lower.find("mi") == std::string::npos) {
        throw refusal(WORDING("minutesOrMonths", "%1 may mean minutes or months; write m for minutes, or give days"));
    }
    double total = 0;
    std::string_view rest = lower;
    do {
        const auto amount = parseNumber<double>(takeRun(rest, "0123456789."));
        const auto unit = lengthOfUnit(takeRun(rest, "abcdefghijklmnopqrstuvwxyz"));
        if (!amount || !unit) {
            throw refusal(WORDING("notADuration", "%1 is not a duration such as 300ms, 90s, 15m, 1.5h or 7d"));
        }
        total += *amount * static_cast<double>(unit->count());
    } while (!rest.empty());
    if (total > static_cast<double>(Millis(std::chrono::years(100)).count())) {
        throw refusal(WORDING("durationTooLong", "%1 is longer than 100 years"));
    }
    return Millis(std::llround(total));
}

std::string formatDuration(Millis duration) {
    // Weeks are left out, since people think of a retention in days.
    for (const auto& unit : std::span(durationUnits).subspan(1)) {
        if (duration != Millis(0) && duration % unit.length == Millis(0)) {
            return std::to_string(duration / unit.length).append(unit.symbol);
        }
    }
    return "0s";
}

} // namespace unread
