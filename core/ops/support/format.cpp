#include "ops/support/format.h"

#include "redis/text.h"
#include "words/common.h"

#include <QDateTime>

#include <array>
#include <cmath>
#include <span>

namespace unread::ops {

std::string formatBytes(std::int64_t bytes) {
    constexpr std::array units{" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; std::abs(size) >= 1023.5; ++unit) {
        size /= 1024;
    }
    return QString::number(size, 'f', unit == 0 || std::abs(size) >= 99.95 ? 0 : 1).toStdString() + units.at(unit);
}

std::string formatCount(std::int64_t count) {
    return withThousands(count);
}

std::string formatPercent(double ratio, int decimals) {
    return QString::number(ratio * 100, 'f', decimals).toStdString() + "%";
}

Phrase describeSpan(Millis span) {
    using namespace std::chrono;
    const auto pair = [](std::int64_t total, std::int64_t perLarge, const Phrase& large, const Phrase& small) {
        const Phrase whole = words::then(formatCount(total / perLarge), large);
        return total % perLarge == 0 ? whole : words::then(whole, words::then(total % perLarge, small));
    };
    if (span < 1s) {
        return words::then(span.count(), words::millisecondsUnit);
    }
    if (const auto rounded = round<seconds>(span); rounded < 100s) {
        return words::then(rounded.count(), words::secondsUnit);
    }
    if (const auto rounded = round<minutes>(span); rounded < 24h) {
        return rounded < 1h ? words::then(rounded.count(), words::minutesUnit)
                            : pair(rounded.count(), 60, words::hoursUnit, words::minutesUnit);
    }
    return pair(round<hours>(span).count(), 24, words::daysUnit, words::hoursUnit);
}

Phrase someOf(const std::vector<std::string>& names) {
    const auto shown = std::span(names).first(std::min<std::size_t>(3, names.size()));
    const Phrase some = words::joined(shown, words::comma);
    return names.size() > shown.size() ? words::andMore(std::ssize(names) - std::ssize(shown), some) : some;
}

Phrase formatChance(double chance) {
    if (chance >= 0.01) {
        return Phrase::verbatim(formatPercent(chance, chance < 0.1 ? 1 : 0));
    }
    if (chance < 1e-6) {
        return chance > 0 ? WORDING("tinyChance", "< 1 in a million") : WORDING("noChance", "never");
    }
    return PLURAL("oneIn", "1 in %n", "1 in %n")(std::llround(QString::number(1 / chance, 'e', 1).toDouble()));
}

std::string formatTime(Timestamp time) {
    return QDateTime::fromMSecsSinceEpoch(unixMillis(time)).toUTC().toString(Qt::ISODate).toStdString();
}

QString displayText(std::string_view bytes) {
    return QString::fromStdString(printable(bytes));
}

} // namespace unread::ops
