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
    return Timestamp(Millis(std::llround(*seconds * 1000)));
}

} // namespace

LogTime parseLogTime(std::string_view text) {
    if (const auto time = parseUnixSeconds(text)) {
        return {*time};
    }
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
                                                     padded(6) + ':' + padded(7) + zone,
                                                 Qt::ISODateWithMs);
    if (!time.isValid()) {
        throw badTime(text, WORDING("timeImpossible", "the time %1 does not exist"));
    }
    return {Timestamp(Millis(time.toMSecsSinceEpoch())), zone.isEmpty()};
}

} // namespace unread::ops
