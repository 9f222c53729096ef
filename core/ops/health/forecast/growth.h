#pragma once

#include <optional>
#include <span>
#include <vector>

/// The statistics under the forecast. Times are seconds from now, so the past is negative.
namespace unread::ops::growth {

inline constexpr double day = 86'400;

struct Point {
    double time = 0;
    double bytes = 0;
};
using Curve = std::vector<Point>;

/// One point for each `step` since `from` that has any: their median, so that spikes are lost.
[[nodiscard]] Curve resampled(std::span<const Point> curve, double from, double step);

/// A curve as it would have run without its one-off steps, such as the drop at a cleanup or restart.
struct StepFreeCurve {
    Curve curve{};
    double doubt = 0; ///< In bytes: a step's height is known only to within the noise on either side.
};
/// `room` is the bytes left below the limit, where the curve is to be carried on to it.
[[nodiscard]] StepFreeCurve withoutSteps(Curve curve, std::optional<double> room = {});

/// Bytes a second, and the standard error of that.
struct Rate {
    double value = 0;
    double error = 0;
};

/// Needs at least six points.
[[nodiscard]] Rate rateOf(const StepFreeCurve& stepFree);

/// How memory rises and falls about its trend in the course of a day.
class DailyCycle {
public:
    /// None.
    DailyCycle() = default;
    /// None unless the curve spans two days.
    explicit DailyCycle(std::span<const Point> curve);

    /// How much higher than now the cycle stands at that time.
    [[nodiscard]] double at(double time) const;
    /// The seconds until growth at `rate` and the cycle together add `room`. Infinite if they never do.
    [[nodiscard]] double timeToGain(double room, double rate) const;

private:
    std::vector<double> offsets_; ///< At even steps through a day from now.
};

} // namespace unread::ops::growth
