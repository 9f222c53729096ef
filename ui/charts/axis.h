#pragma once

#include <QString>

#include <vector>

namespace unread::ui {

enum class Unit : std::uint8_t {
    Count,
    Bytes,
    Ratio, ///< 0.5 shows as 50%.
    Milliseconds,
    PerSecond,
    Time, ///< Unix milliseconds, shown in local time.
};

/// "250", "1.5k", "20M".
[[nodiscard]] QString shortCount(double value);
/// A value with its unit, as under the pointer.
[[nodiscard]] QString valueText(Unit unit, double value);

struct Tick {
    double value = 0;
    QString label{};
};

/// Round values within `low` to `high`, with at most `most` steps between them.
[[nodiscard]] std::vector<Tick> roundTicks(Unit unit, double low, double high, int most);

/// The least round value at which an axis from 0 can end and hold `high`, in at most `most` steps.
[[nodiscard]] double roundTop(Unit unit, double high, int most);

} // namespace unread::ui
