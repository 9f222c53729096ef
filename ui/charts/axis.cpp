#include "ui/charts/axis.h"

#include "ui/widgets/text.h"
#include "words/common.h"

#include <QDateTime>

#include <array>
#include <cmath>

namespace unread::ui {
namespace {

constexpr double minuteMillis = 60'000;
constexpr double dayMillis = 24 * 60 * minuteMillis;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double decimalStep(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    const double digit = least / power * (1 - 1e-9);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double roundStep(Unit unit, double least) {
    switch (unit) {
    case Unit::Bytes:
        return std::exp2(std::ceil(std::log2(std::max(least, 1.0))));
    case Unit::Time:
        for (const int seconds : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}) {
            if (seconds * 1000.0 >= least) {
                return seconds * 1000.0;
            }
        }
        return dayMillis * std::max(1.0, decimalStep(least / dayMillis));
    case Unit::Ratio:
        return least > 0.2 && least <= 0.25 ? 0.25 : decimalStep(least);
    case Unit::Milliseconds:
        return decimalStep(least);
    default:
        return decimalStep(std::max(least, 1.0));
    }
}

QString tickLabel(Unit unit, double value, double step) {
    switch (unit) {
    case Unit::Bytes:
        return value == 0 ? "0" : bytesText(std::llround(value)).remove(".0");
    case Unit::Ratio:
        return QString::number(value * 100) + '%';
    case Unit::Milliseconds:
        return value == 0      ? "0"
               : value >= 1000 ? shortCount(value / 1000) + ' ' + qs(words::secondsUnit())
                               : shortCount(value) + ' ' + qs(words::millisecondsUnit());
    case Unit::Time: {
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(std::llround(value));
        const bool startsDay = step >= dayMillis || time.time() == QTime(0, 0);
        return time.toString(startsDay ? "MMM d" : step < minuteMillis ? "HH:mm:ss" : "HH:mm");
    }
    default:
        return shortCount(value);
    }
}

} // namespace

QString shortCount(double value) {
    constexpr std::array suffixes{"", "k", "M", "B", "T"};
    std::size_t suffix = 0;
    for (; std::abs(value) >= 1000 && suffix + 1 < suffixes.size(); ++suffix) {
        value /= 1000;
    }
    return QString::number(value) + suffixes.at(suffix);
}

QString valueText(Unit unit, double value) {
    switch (unit) {
    case Unit::Bytes:
        return bytesText(std::llround(value));
    case Unit::Ratio:
        return percentText(value);
    case Unit::Milliseconds:
        return QString::number(value, 'f', value < 10 ? 2 : 0) + ' ' + qs(words::millisecondsUnit());
    case Unit::PerSecond:
        return (value > 0 && value < 10 ? QString::number(value, 'g', 2) : countText(std::llround(value))) + "/s";
    case Unit::Time:
        return timeText(Timestamp(Millis(std::llround(value))));
    default:
        return countText(std::llround(value));
    }
}

std::vector<Tick> roundTicks(Unit unit, double low, double high, int most) {
    if (!(high > low) || !std::isfinite(high - low)) {
        return {};
    }
    const double step = roundStep(unit, (high - low) / std::max(most, 1));
    // Times are round on the local clock.
    const double offset =
        unit == Unit::Time ? 1000.0 * QDateTime::fromMSecsSinceEpoch(std::llround(high)).offsetFromUtc() : 0;
    std::vector<Tick> ticks;
    const std::int64_t last = std::llround(std::floor((high + offset) / step + 1e-6));
    for (std::int64_t i = std::llround(std::ceil((low + offset) / step - 1e-6)); i <= last; ++i) {
        const double value = static_cast<double>(i) * step - offset;
        ticks.push_back({value, tickLabel(unit, value, step)});
    }
    return ticks;
}

double roundTop(Unit unit, double high, int most) {
    high = high > 0 && std::isfinite(high) ? high : 1;
    const double step = roundStep(unit, high / std::max(most, 1));
    return step * std::ceil(high / step - 1e-9);
}

} // namespace unread::ui
