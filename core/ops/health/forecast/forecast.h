#pragma once

#include "redis/names.h"
#include "unread/schemes/clock.h"

#include <span>

namespace unread::ops {

struct MemoryReading {
    Timestamp time{};
    std::int64_t usedBytes = 0;
};

enum class Prospect : std::uint8_t { TooLittleData, NoLimit, NotGrowing, Filling, Full };
inline constexpr EnumNames<Prospect, 5> prospectNames{
    "prospect", {"too-little-data", "no-limit", "not-growing", "filling", "full"}};

/// When an instance reaches its limit if nobody steps in. The figures are set only while it is Filling.
struct FillForecast {
    Prospect prospect = Prospect::TooLittleData;
    Millis soonest{0};
    Millis likely{0};
    std::optional<Millis> latest{}; ///< Empty if it may never fill.
    double bytesPerSecond = 0;      ///< Without the daily cycle.
    Millis basis{0};                ///< How much of the past the rate comes from.

    /// "full in 3 to 5 h", "full in 2 d or more", "not growing", "too little data".
    [[nodiscard]] Phrase describe() const;
};

/// `readings` are oldest first, at any spacing, and the forecast is as of the last.
[[nodiscard]] FillForecast forecastFull(std::span<const MemoryReading> readings, std::optional<std::int64_t> limit);

/// The readings that a forecast can use: the last week's, ever sparser with age. There are under 2,500.
class MemoryTrail {
public:
    static constexpr std::chrono::hours length{7 * 24 + 1};

    /// A reading that is not the newest means that the clock was set back, and replaces those after it.
    void add(MemoryReading reading);
    [[nodiscard]] std::span<const MemoryReading> readings() const { return readings_; }

private:
    std::vector<MemoryReading> readings_;
    std::size_t thinAt_ = 0;
};

} // namespace unread::ops
