#pragma once

#include "ops/support/format.h"

#include <cmath>

namespace unread::ops {

/// A probability: "12%", "1 in 10,000", "< 1 in a million", "never".
[[nodiscard]] inline std::string formatChance(double chance) {
    if (chance >= 0.01) {
        return formatPercent(chance, chance < 0.1 ? 1 : 0);
    }
    if (chance < 1e-6) {
        return chance > 0 ? "< 1 in a million" : "never";
    }
    return "1 in " + formatCount(std::llround(QString::number(1 / chance, 'e', 1).toDouble()));
}

} // namespace unread::ops
