#pragma once

#include "unread/servers/fields.h"

namespace unread {

/// What calls came to. A batch counts once for each of its items.
struct CallCounts {
    std::int64_t fresh = 0; ///< Messages that were counted.
    std::int64_t repeats = 0;
    std::int64_t stale = 0;
    std::int64_t reads = 0; ///< Lists, or whole users, that were marked read.
    std::int64_t retracts = 0;
    std::int64_t failures = 0; ///< Of any call, also one that only asked for a count.

    [[nodiscard]] std::int64_t records() const { return fresh + repeats + stale; }
    [[nodiscard]] std::int64_t writes() const { return records() + reads + retracts; }
    bool operator==(const CallCounts&) const = default;
};

/// In the order in which an announcement has them.
inline constexpr std::array callFigures{&CallCounts::fresh, &CallCounts::repeats,  &CallCounts::stale,
                                        &CallCounts::reads, &CallCounts::retracts, &CallCounts::failures};
inline constexpr std::array<std::string_view, 6> callFigureNames{"new",   "repeats",  "stale",
                                                                 "reads", "retracts", "failures"};

enum class FailureKind : std::uint8_t { Timeout, ConnectionLost, Unreachable, OutOfMemory, Denied, Other };
inline constexpr EnumNames<FailureKind, 6> failureKindNames{
    "failure", {"timeout", "connection-lost", "unreachable", "out-of-memory", "denied", "other"}};

/// One way in which calls have failed.
struct Failure {
    FailureKind kind = FailureKind::Other;
    std::size_t shard = 0; ///< From 1, or 0 if it is not known.
    std::string server{};  ///< Its address as the writer has it, if one had a part in the failure.

    auto operator<=>(const Failure&) const = default;
};

/// What a writer has counted since it started. It names no user.
struct Stats {
    static constexpr std::size_t mostTypes = 32;
    static constexpr std::size_t mostFailures = 64;
    /// The last bucket has no bound.
    static constexpr std::array<double, 14> latencyBoundsMillis{0.1, 0.25, 0.5, 1,   2.5, 5,    10,
                                                                25,  50,   100, 250, 500, 1000, 2500};

    Millis age{0}; ///< For how long it has counted.
    /// The type "" has the calls for all of a user's types, and those for types past `mostTypes`.
    std::map<std::string, CallCounts> types{};
    /// Past `mostFailures` ways, further ones have only their kind.
    std::map<Failure, std::int64_t> failures{};
    /// How many calls took up to each bound. A batch is one call.
    std::array<std::int64_t, latencyBoundsMillis.size() + 1> latency{};

    [[nodiscard]] CallCounts total() const;
    /// The bound of the bucket that holds that share of the calls. Empty without calls, and infinite past the bounds.
    [[nodiscard]] std::optional<double> latencyMillis(double share) const;
    /// Adds that share of each of the other's figures, rounded towards 0. A negative share subtracts.
    Stats& add(const Stats& other, double share = 1);

    bool operator==(const Stats&) const = default;
};

/// As an announcement has them.
[[nodiscard]] Fields fieldsOf(const Stats& stats);
/// Empty if the fields have none.
[[nodiscard]] std::optional<Stats> statsIn(Fields& fields);

} // namespace unread
