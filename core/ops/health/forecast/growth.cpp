#include "ops/health/forecast/growth.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace unread::ops::growth {
namespace {

constexpr std::size_t slotsPerDay = 48;
constexpr double slotLength = day / slotsPerDay;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Point centre(std::span<const Point> points) {
    Point sum;
    for (const Point& point : points) {
        sum = {sum.time + point.time, sum.bytes + point.bytes};
    }
    return {sum.time / static_cast<double>(points.size()), sum.bytes / static_cast<double>(points.size())};
}

double slope(const Point& from, const Point& to) {
    return (to.bytes - from.bytes) / (to.time - from.time);
}

double interpolated(std::span<const Point> curve, double time) {
    const auto after = std::ranges::lower_bound(curve.begin() + 1, curve.end() - 1, time, {}, &Point::time);
    const Point& before = *(after - 1);
    return before.bytes + slope(before, *after) * (time - before.time);
}

/// Consecutive changes that all stand out in one direction: those that end at points `first` to `last`.
struct Step {
    std::size_t first = 0;
    std::size_t last = 0;
    double bytes = 0;
};

std::vector<Step> stepsIn(const Curve& curve, const std::vector<double>& rates, double usual, double noise) {
    const double outlying = 8 * noise + std::abs(usual);
    std::vector<Step> steps;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        if (std::abs(rates[i - 1] - usual) <= outlying) {
            continue;
        }
        const double bytes = (rates[i - 1] - usual) * (curve[i].time - curve[i - 1].time);
        if (steps.empty() || steps.back().last != i - 1 || (steps.back().bytes > 0) != (bytes > 0)) {
            steps.push_back({i, i, 0});
        }
        steps.back().last = i;
        steps.back().bytes += bytes;
    }
    std::erase_if(steps, [&](const Step& step) {
        // A rise that lasts is a change of pace.
        const bool surge = step.bytes > 0 && step.last - step.first >= 3;
        return surge || std::abs(step.bytes) < 0.005 * curve[step.first - 1].bytes;
    });
    return steps;
}

} // namespace

Curve resampled(std::span<const Point> curve, double from, double step) {
    Curve result;
    auto next = std::ranges::lower_bound(curve, from, {}, &Point::time);
    while (next != curve.end()) {
        const double slot = std::ceil(next->time / step);
        std::vector<double> times;
        std::vector<double> levels;
        for (; next != curve.end() && std::ceil(next->time / step) <= slot; ++next) {
            times.push_back(next->time);
            levels.push_back(next->bytes);
        }
        result.push_back({median(std::move(times)), median(std::move(levels))});
    }
    return result;
}

StepFreeCurve withoutSteps(Curve curve, std::optional<double> room) {
    if (curve.size() < 3) {
        return {std::move(curve)};
    }
    std::vector<double> rates;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        rates.push_back(slope(curve[i - 1], curve[i]));
    }
    const double usual = median(rates);
    std::vector<double> deviations;
    for (const double rate : rates) {
        deviations.push_back(std::abs(rate - usual));
    }
    const double noise = median(std::move(deviations));
    const std::vector<Step> steps = stepsIn(curve, rates, usual, noise);
    std::int64_t rises = 0;
    double risen = 0;
    double fallen = 0;
    double sinceRise = 0;
    for (const Step& step : steps) {
        rises += step.bytes > 0 ? 1 : 0;
        (step.bytes > 0 ? risen : fallen) += std::abs(step.bytes);
        sinceRise = step.bytes > 0 ? curve.back().time - curve[step.last].time : sinceRise;
    }
    // A growing set's table doubles at once, and the old one, half its size, is freed later. Such steps add less than
    // the steady growth does, and belong to it, unless the room runs out before the next is due. Rises that keep coming
    // and are not taken back belong to it too: those are batches.
    const double span = curve.back().time - curve.front().time;
    const double untilRise = span / static_cast<double>(std::max<std::int64_t>(rises, 1)) - sinceRise;
    const bool due = !room || *room > usual * untilRise;
    const bool tables = fallen < 0.6 * risen && risen < usual * span && due;
    const bool batches = rises > 2 * (std::ssize(steps) - rises) && rises >= 3;
    for (const Step& step : steps) {
        if (!tables && (step.bytes < 0 || !batches)) {
            std::fill(rates.begin() + static_cast<std::ptrdiff_t>(step.first - 1),
                      rates.begin() + static_cast<std::ptrdiff_t>(step.last), usual);
        }
    }
    for (std::size_t i = curve.size() - 1; i > 0; --i) {
        curve[i - 1].bytes = curve[i].bytes - rates[i - 1] * (curve[i].time - curve[i - 1].time);
    }
    const double spacing = span / static_cast<double>(rates.size());
    return {std::move(curve), 2 * noise * spacing * std::sqrt(static_cast<double>(steps.size()))};
}

Rate rateOf(const StepFreeCurve& stepFree) {
    const std::span<const Point> curve = stepFree.curve;
    const Point middle = centre(curve);
    double covariance = 0;
    double variance = 0;
    for (const Point& point : curve) {
        covariance += (point.time - middle.time) * (point.bytes - middle.bytes);
        variance += (point.time - middle.time) * (point.time - middle.time);
    }
    const double value = covariance / variance;

    // Neighbouring readings are far from independent, so the error does not shrink with their number. It comes from
    // how the rate differs between sixths of the curve, and from the tilt that the scatter about the line allows.
    constexpr std::size_t parts = 6;
    const auto part = [&](std::size_t i) {
        const std::size_t first = curve.size() * i / parts;
        return centre(curve.subspan(first, curve.size() * (i + 1) / parts - first));
    };
    double squares = 0;
    for (std::size_t i = 1; i < parts; ++i) {
        squares += std::pow(slope(part(i - 1), part(i)) - value, 2);
    }
    double scatter = 0;
    for (const Point& point : curve) {
        scatter += std::pow(point.bytes - middle.bytes - value * (point.time - middle.time), 2);
    }
    const double tilt = 2 * std::sqrt(scatter / static_cast<double>(curve.size())) + stepFree.doubt;
    return {value, std::hypot(std::sqrt(squares / (parts - 2) / (parts - 1)),
                              tilt / (curve.back().time - curve.front().time))};
}

DailyCycle::DailyCycle(std::span<const Point> curve) {
    const int days = curve.size() < slotsPerDay ? 0 : static_cast<int>((slotLength - curve.front().time) / day);
    if (days < 2) {
        return;
    }
    // The median of three days or more outvotes something odd today. Of two days, only the earlier is trusted.
    const int newest = days == 2 ? 2 : 1;
    for (std::size_t slot = 0; slot <= slotsPerDay; ++slot) {
        const double share = static_cast<double>(slot) / slotsPerDay;
        std::vector<double> seen;
        for (int ago = newest; ago <= days; ++ago) {
            const double start = -ago * day;
            const double trend = std::lerp(interpolated(curve, start), interpolated(curve, start + day), share);
            seen.push_back(interpolated(curve, start + share * day) - trend);
        }
        offsets_.push_back(median(std::move(seen)));
    }
}

double DailyCycle::at(double time) const {
    if (offsets_.empty()) {
        return 0;
    }
    const double position = (time / day - std::floor(time / day)) * slotsPerDay;
    const auto slot = std::min(static_cast<std::size_t>(position), slotsPerDay - 1);
    return std::lerp(offsets_[slot], offsets_[slot + 1], position - static_cast<double>(slot));
}

double DailyCycle::timeToGain(double room, double rate) const {
    constexpr double never = std::numeric_limits<double>::infinity();
    if (offsets_.empty()) {
        return rate > 0 ? room / rate : never;
    }
    // It cannot happen before the trend has brought the cycle's crest up to the limit, and must within a day of that.
    const double lacking = room - std::ranges::max(offsets_);
    if (lacking > 0 && rate <= 0) {
        return never;
    }
    const double start = lacking > 0 ? std::floor(lacking / rate / slotLength) * slotLength : 0;
    const auto gain = [&](double time) { return rate * time + at(time); };
    for (std::size_t slot = 0; slot <= slotsPerDay + 1; ++slot) {
        const double time = start + static_cast<double>(slot) * slotLength;
        if (const double next = gain(time + slotLength); next >= room) {
            return time + slotLength * std::clamp((room - gain(time)) / (next - gain(time)), 0.0, 1.0);
        }
    }
    return never;
}

} // namespace unread::ops::growth
