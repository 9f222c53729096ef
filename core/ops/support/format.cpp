#include "ops/support/format.h"

#include "redis/text.h"

#include <QDateTime>
#include <QLocale>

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
    static const QLocale english(QLocale::English);
    return english.toString(static_cast<qlonglong>(count)).toStdString();
}

std::string formatCount(std::int64_t count, std::string_view noun) {
    return formatCount(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string formatPercent(double ratio, int decimals) {
    return QString::number(ratio * 100, 'f', decimals).toStdString() + "%";
}

std::string formatSpan(Millis span) {
    using namespace std::chrono;
    const auto pair = [](std::int64_t total, std::int64_t perLarge, const char* large, const char* small) {
        return formatCount(total / perLarge) + large +
               (total % perLarge == 0 ? "" : " " + std::to_string(total % perLarge) + small);
    };
    if (span < 1s) {
        return std::to_string(span.count()) + " ms";
    }
    if (const auto rounded = round<seconds>(span); rounded < 100s) {
        return std::to_string(rounded.count()) + " s";
    }
    if (const auto rounded = round<minutes>(span); rounded < 24h) {
        return rounded < 1h ? std::to_string(rounded.count()) + " min" : pair(rounded.count(), 60, " h", " min");
    }
    return pair(round<hours>(span).count(), 24, " d", " h");
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr std::size_t shown = 3;
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(shown, names.size()))) {
        text += (text.empty() ? "" : ", ") + name;
    }
    return names.size() > shown ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

std::string formatTime(Timestamp time) {
    return QDateTime::fromMSecsSinceEpoch(unixMillis(time), Qt::UTC).toString(Qt::ISODate).toStdString();
}

QString displayText(std::string_view bytes) {
    return QString::fromStdString(printable(bytes));
}

} // namespace unread::ops
