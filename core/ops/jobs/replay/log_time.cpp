#include "ops/jobs/replay/log_time.h"

#include "words/common.h"

#include <QDateTime>
#include <QRegularExpression>

#include <cmath>

namespace unread::ops {
namespace {

Error badTime(std::string_view text, const words::Wording<1>& fault) {
    return {ErrorKind::InvalidInput,
            WORDING("badTime", "%1; write it like 2025-03-31T14:05:00Z, or in Unix seconds")(fault(inQuotes(text)))};
}

std::optional<Timestamp> parseUnixSeconds(std::string_view text) {
    if (text.find_first_not_of("0123456789.") != std::string_view::npos) {
        return std::nullopt;
    }
    const auto seconds = parseNumber<double>(text);
    if (!seconds) {
        return std::nullopt;
    }
    // As seconds both of these lie in 1970, and their rows would be dropped as expired without a word.
    if (*seconds >= 30'000 && *seconds < 80'000) {
        throw badTime(text,
                      WORDING("timeIsDayNumber", "the time %1 is ambiguous: it may be a spreadsheet's day number"));
    }
    if (*seconds >= 19'700'101 && *seconds < 21'000'101) {
        throw badTime(text, WORDING("timeIsBareDate", "the time %1 is ambiguous: it may be a date without dashes"));
    }
    if (*seconds >= 1e11) {
        throw badTime(text, WORDING("timeIsMillis", "the time %1 is far in the future: it may be in milliseconds"));
    }
    // The clients drop what is finer than a millisecond too. The extra is for a fraction that a double cannot hold.
    return Timestamp(Millis(static_cast<std::int64_t>(*seconds * 1000 + 0.0005)));
}

LogTime parseDate(std::string_view text) {
    static const QRegularExpression yearFirst(R"(\A(\d{4})([-/.]?)(\d\d?)\2(\d\d?))"
                                              R"((?:(?:T| +)(\d\d?):?(\d\d)(?::?(\d\d(?:[.,]\d+)?))?)"
                                              R"( ?(Z|UTC|[-+]\d\d(?::?\d\d)?)?)?\z)",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression yearLast(R"(\A\d\d?[-/.]\d\d?[-/.]\d\d)");
    const QString cell = QString::fromLatin1(text.data(), std::ssize(text));
    const auto match = yearFirst.match(cell);
    if (!match.hasMatch()) {
        throw badTime(text,
                      yearLast.match(cell).hasMatch()
                          ? WORDING("timeHasYearLast", "the time %1 is ambiguous: the day or the month may come first")
                          : WORDING("timeUnreadable", "the time %1 cannot be read"));
    }
    const auto padded = [&](int group) { return match.captured(group).rightJustified(2, '0'); };
    const QString zone = match.captured(8).toUpper().replace("UTC", "Z");
    const QDateTime time = QDateTime::fromString(padded(1) + '-' + padded(3) + '-' + padded(4) + 'T' + padded(5) + ':' +
                                                     padded(6) + ':' + padded(7).left(6) + zone,
                                                 Qt::ISODateWithMs);
    if (!time.isValid()) {
        throw badTime(text, WORDING("timeImpossible", "the time %1 does not exist"));
    }
    return {Timestamp(Millis(time.toMSecsSinceEpoch())), zone.isEmpty()};
}

} // namespace

LogTime LogTimes::parse(std::string_view text) {
    if (const auto time = parseUnixSeconds(text)) {
        return {*time};
    }
    // Most rows share their minute with others, and a date takes long to read.
    constexpr std::size_t minuteLength = std::string_view("2025-03-31T14:05:").size();
    constexpr std::size_t mostMinutes = 50'000;
    const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789.", minuteLength));
    const bool usual = end >= minuteLength + 2 && text[minuteLength - 1] == ':' && text[minuteLength - 4] == ':';
    const auto seconds = usual ? parseNumber<double>(text.substr(minuteLength, end - minuteLength)) : std::nullopt;
    if (!seconds || *seconds >= 60 || text.substr(end).starts_with(',')) {
        return parseDate(text);
    }
    const Millis past(static_cast<std::int64_t>(*seconds * 1000 + 0.0005));
    const std::string minute = std::string(text.substr(0, minuteLength)).append(text.substr(end));
    if (minutes_.size() > mostMinutes) {
        minutes_.clear();
    }
    auto known = minutes_.find(minute);
    if (known == minutes_.end()) {
        const LogTime whole = parseDate(text);
        known = minutes_.emplace(minute, LogTime{whole.time - past, whole.local}).first;
    }
    return {known->second.time + past, known->second.local};
}

} // namespace unread::ops
