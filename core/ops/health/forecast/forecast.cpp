#include "ops/health/forecast/forecast.h"

#include "ops/health/forecast/growth.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>

// The past that tells most about the next ten minutes is the last few; about next week, the last week. So a rate is
// fitted over several look-backs, and the shortest one that is in proportion to its own answer is believed.

namespace unread::ops {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr std::array lookBacks{120.0, 600.0, 3600.0, 6 * 3600.0, growth::day, 3 * growth::day, 7 * growth::day};
constexpr double fullShare = 0.99;    // An instance that evicts hovers just under its limit.
constexpr double jitterShare = 0.002; // Memory jitters, and its peaks meet the limit before its trend does.
constexpr double leastPast = 20;
constexpr double leastPastForFlat = 60;
constexpr double proportionateReach = 2; // In look-backs.
constexpr double surgeReach = 30;
constexpr double furthestReach = 200;
constexpr double horizon = 365 * growth::day;

struct Fit {
    double span = 0;
    growth::Rate rate{};
    double rawRate = 0; ///< From end to end, steps and all.
    double likely = 0;

    [[nodiscard]] bool growing() const { return rate.value > 3 * rate.error && likely < horizon; }
};

Millis toMillis(double seconds) {
    return std::chrono::round<Millis>(Seconds(seconds));
}

/// Empty if the look-back holds too little.
std::optional<Fit> fitOver(double lookBack, const growth::Curve& curve, const growth::DailyCycle& cycle, double room) {
    const double span = -std::ranges::lower_bound(curve, -lookBack, {}, &growth::Point::time)->time;
    if (span < leastPast) {
        return std::nullopt;
    }
    growth::Curve part = growth::resampled(curve, -span, std::min(span / 60, 1800.0));
    if (part.size() < 8) {
        return std::nullopt;
    }
    for (growth::Point& point : part) {
        point.bytes -= cycle.at(point.time);
    }
    const double rawRate = (part.back().bytes - part.front().bytes) / span;
    const growth::Rate rate = growth::rateOf(growth::withoutSteps(std::move(part), room));
    return Fit{span, rate, rawRate, cycle.timeToGain(room, rate.value)};
}

/// Shortest look-back first.
std::vector<Fit> fitsOf(const growth::Curve& curve, const growth::DailyCycle& cycle, double room) {
    std::vector<Fit> fits;
    for (const double lookBack : lookBacks) {
        if (const auto fit = fitOver(lookBack, curve, cycle, room);
            fit && (fits.empty() || fit->span > fits.back().span)) {
            fits.push_back(*fit);
        }
        if (lookBack >= -curve.front().time) {
            break; // The longer ones would fit the same readings again.
        }
    }
    return fits;
}

/// What came after the last large drop, less the first part, in which memory settles.
std::optional<Fit> fitSinceDrop(const growth::Curve& curve, const growth::DailyCycle& cycle, double room) {
    const auto before = std::find_if(curve.rbegin(), curve.rend(), [&](const growth::Point& point) {
        return point.bytes > 1.2 * curve.back().bytes;
    });
    return before == curve.rend() ? std::nullopt : fitOver(-0.8 * before->time, curve, cycle, room);
}

/// Null if nothing points to the limit.
const Fit* chooseFit(const std::vector<Fit>& fits) {
    // The daily cycle alone can reach the limit, without any trend.
    const auto fills = [&](const Fit& fit) {
        return fit.growing() || (fit.span > growth::day && fit.likely < growth::day);
    };
    // A pace far above that of the longer past is a surge, and is believed for longer.
    auto chosen = std::ranges::find_if(fits, [&](const Fit& fit) {
        const bool surge = fit.growing() && fit.rate.value - 3 * fit.rate.error > 2 * fits.back().rate.value;
        return fills(fit) && fit.likely <= (surge ? surgeReach : proportionateReach) * fit.span;
    });
    for (auto fit = fits.end(); chosen == fits.end() && fit != fits.begin();) {
        --fit;
        if (fit->growing() && (fit + 1 == fits.end() || fit->span * 8 >= fits.back().span)) {
            chosen = fit;
        }
    }
    return chosen == fits.end() ? nullptr : &*chosen;
}

/// Whether `recent` is a fair part of what `fit` spans, and its pace is surely under that share of the fit's.
bool isSlower(const Fit& recent, const Fit& fit, double share) {
    return recent.span < fit.span && recent.span * 8 >= fit.span &&
           std::max(std::abs(recent.rate.value) + 2 * recent.rate.error, recent.rawRate) < fit.rate.value * share;
}

/// Growth that has since stood still, for a quarter as long as the instance was said to have left, is over.
bool hasStopped(const Fit& fit, const std::vector<Fit>& fits) {
    return std::ranges::any_of(
        fits, [&](const Fit& recent) { return recent.span >= fit.likely / 4 && isSlower(recent, fit, 0.25); });
}

/// Whether the past is long enough, and clear enough, to say that nothing grows. Steps blur a short one.
bool isFlat(const std::vector<Fit>& fits) {
    if (fits.empty() || fits.back().span < leastPastForFlat) {
        return false;
    }
    const Fit& whole = fits.back();
    return whole.rate.value <= whole.rate.error || whole.likely > surgeReach * whole.span;
}

/// A range in the one unit that suits it, rounded outwards.
Phrase rangeText(Millis low, std::optional<Millis> high) {
    const Millis scale = high && *high < 6 * low ? *high : low;
    const auto [unit, name] = scale < 100s      ? std::pair<Millis, Phrase>(1s, words::secondsUnit)
                              : scale < 2h      ? std::pair<Millis, Phrase>(1min, words::minutesUnit)
                              : scale < 3 * 24h ? std::pair<Millis, Phrase>(1h, words::hoursUnit)
                                                : std::pair<Millis, Phrase>(24h, words::daysUnit);
    const std::string from = std::to_string(std::max<std::int64_t>(1, low / unit));
    return high ? WORDING("fullWithin", "full in %1 to %2 %3")(from, std::max<std::int64_t>(2, *high / unit + 1), name)
                : WORDING("fullAfter", "full in %1 %2 or more")(from, name);
}

} // namespace

Phrase FillForecast::describe() const {
    switch (prospect) {
    case Prospect::TooLittleData:
        return WORDING("tooLittleData", "too little data");
    case Prospect::NoLimit:
        return words::noLimit;
    case Prospect::NotGrowing:
        return WORDING("notGrowing", "not growing");
    case Prospect::Filling:
        return rangeText(soonest, latest);
    case Prospect::Full:
        break;
    }
    return WORDING("full", "full");
}

FillForecast forecastFull(std::span<const MemoryReading> readings, std::optional<std::int64_t> limit) {
    if (readings.empty() || !limit) {
        return {readings.empty() ? Prospect::TooLittleData : Prospect::NoLimit};
    }
    const auto ceiling = static_cast<double>(*limit);
    const auto used = static_cast<double>(readings.back().usedBytes);
    if (used >= fullShare * ceiling) {
        return {Prospect::Full};
    }
    growth::Curve curve;
    curve.reserve(readings.size());
    for (const MemoryReading& reading : readings) {
        curve.push_back({Seconds(reading.time - readings.back().time).count(), static_cast<double>(reading.usedBytes)});
    }
    const growth::DailyCycle cycle(growth::withoutSteps(growth::resampled(curve, curve.front().time, 1800)).curve);
    const double room = (1 - jitterShare) * ceiling - used;
    const std::vector<Fit> fits = fitsOf(curve, cycle, room);
    const Fit* fit = chooseFit(fits);
    if (fit == nullptr) {
        return {isFlat(fits) ? Prospect::NotGrowing : Prospect::TooLittleData};
    }
    // A large drop may be a migration, which removes the cause too. A slower pace after it is believed at once.
    const std::optional<Fit> sinceDrop = fitSinceDrop(curve, cycle, room);
    const bool relieved = sinceDrop && isSlower(*sinceDrop, *fit, 0.5);
    fit = relieved ? &*sinceDrop : fit;
    if (relieved ? !fit->growing() : hasStopped(*fit, fits)) {
        return {Prospect::NotGrowing};
    }
    if (fit->likely > furthestReach * fit->span) {
        return {Prospect::TooLittleData};
    }
    // Besides the error of the fit, the pace itself drifts, and more so the further ahead one looks.
    const double drift = 0.08 + 0.06 * std::sqrt(fit->likely / fit->span);
    const double doubt = 2 * fit->rate.error + drift * std::abs(fit->rate.value);
    const double slack = 0.003 * ceiling;
    const double jump = std::min(0.05 * used, room / 2); // A table that doubles takes its memory at once.
    const double latest = cycle.timeToGain(room + slack, fit->rate.value - doubt);
    return {.prospect = Prospect::Filling,
            .soonest = toMillis(cycle.timeToGain(room - std::max(slack, jump), fit->rate.value + doubt)),
            .likely = toMillis(fit->likely),
            .latest = latest < std::min(horizon, 10 * fit->likely) ? std::optional(toMillis(latest)) : std::nullopt,
            .bytesPerSecond = fit->rate.value,
            .basis = toMillis(fit->span)};
}

void MemoryTrail::add(MemoryReading reading) {
    while (!readings_.empty() && readings_.back().time >= reading.time) {
        readings_.pop_back();
    }
    readings_.push_back(reading);
    if (readings_.size() < thinAt_) {
        return;
    }
    std::vector<MemoryReading> kept;
    for (const MemoryReading& old : readings_) {
        const Millis age = reading.time - old.time;
        if (age <= length && (kept.empty() || old.time - kept.back().time >= std::min<Millis>(age / 100, 9min))) {
            kept.push_back(old);
        }
    }
    readings_ = std::move(kept);
    thinAt_ = readings_.size() + 100;
}

} // namespace unread::ops
