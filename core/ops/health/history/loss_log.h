#pragma once

#include "ops/health/history/history.h"

namespace unread::ops {

/// A primary that has lost many lists, or many writes, at once.
struct DataLoss {
    enum class Cause : std::uint8_t { RestartedEmpty, RestartedOlder, Flushed, FailedOver };

    std::string instance{};
    Timestamp time{};
    Cause cause = Cause::RestartedEmpty;
    std::optional<std::int64_t> lists{}; ///< Roughly. Empty if nothing tells what it held.

    bool operator==(const DataLoss&) const = default;
};
inline constexpr EnumNames<DataLoss::Cause, 4> lossCauseNames{
    "cause", {"restarted-empty", "restarted-older", "flushed", "failed-over"}};

/// "It restarted empty at ...".
[[nodiscard]] Phrase describe(const DataLoss& loss);

/// Notices lost data by holding each look at an instance against the last, and keeps it in the history's file until an
/// operator has acknowledged it. Every call may wait for the disk, and throws Storage.
class LossLog {
public:
    LossLog(History& history, const Settings& settings) : history_(history), settings_(settings) {}

    /// `status` is the whole fleet at about the time of the looks.
    void note(std::span<const InstanceStatus> looks, const FleetStatus& status);
    /// Those that nobody has acknowledged, oldest first.
    [[nodiscard]] std::vector<DataLoss> standing();
    /// The last that this computer has noticed, whether or not it found a loss.
    [[nodiscard]] std::optional<Timestamp> lastRestartOf(const std::string& instance);
    void acknowledge(Timestamp upTo);

private:
    [[nodiscard]] double listsPerKey();

    History& history_;
    const Settings& settings_;
};

} // namespace unread::ops
