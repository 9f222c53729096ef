#pragma once

#include "ops/jobs/job.h"

namespace unread::ops {

enum class Severity : std::uint8_t { Info, Warning, Critical };
inline constexpr EnumNames<Severity, 3> severityNames{"severity", {"info", "warning", "critical"}};

enum class AlertKind : std::uint8_t {
    Down,
    Memory,
    TimeToFull,
    Evictions,
    Latency,
    WritesRefused,
    DataLost,
    WriterErrors,
    TrafficStopped,
    WrongBadges
};
inline constexpr EnumNames<AlertKind, 10> alertKindNames{"alert",
                                                         {"down", "memory", "time-to-full", "evictions", "latency",
                                                          "writes-refused", "data-lost", "writer-errors",
                                                          "traffic-stopped", "wrong-badges"}};

/// An operator's word that an alert or a finding needs nobody's attention.
struct Silence {
    std::string subject{};  ///< The doctor's check, or the kind of an alert that has none.
    std::string instance{}; ///< Empty for all.
    std::string who{};
    std::string note{};
    Timestamp made{};
    Timestamp until{};
    /// Set for an acknowledgement, which also ends when the trouble does, or gets worse than this.
    std::optional<Severity> acknowledged{};
    std::int64_t mark = 0; ///< The concern's, when it was acknowledged.

    /// "Acknowledged by ann@desk: replacing the disk".
    [[nodiscard]] Phrase describe() const;
    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static Silence fromJson(const QJsonObject& json);
    bool operator==(const Silence&) const = default;
};

/// Something wrong, as an alert or a finding tells it.
struct Concern {
    Severity severity = Severity::Warning;
    Phrase message{};
    std::vector<Phrase> evidence{};
    Phrase remedy{};
    std::string instance{};           ///< Empty unless it is about one.
    std::optional<Selection> lists{}; ///< The lists that cause it.
    std::optional<JobSpec> fix{};
    bool publishes = false; ///< Publishing the fleet again fixes it.
    bool moves = false;     ///< A move to more shards, or to our own keys, is the lasting cure.
    bool needsRoom = false; ///< Its fix is at most a cleanup, until a census shows what would free the most.
    bool standsUntilAcknowledged = false;
    std::int64_t mark = 0; ///< Changes when the trouble happens again, such as a count of evicted keys.
    std::optional<Silence> silence{};

    /// Sets `silence` to the first of those that covers it.
    void applySilences(std::string_view subject, std::span<const Silence> silences, Timestamp now);
    [[nodiscard]] QJsonObject toJson() const;
    bool operator==(const Concern&) const = default;
};

struct Alert {
    AlertKind kind = AlertKind::Down;
    Timestamp since{};
    Concern concern{};
};

enum class EventKind : std::uint8_t { Raised, Changed, Cleared, CleanupStarted, CleanupEnded, Problem, Test };
inline constexpr EnumNames<EventKind, 7> eventKindNames{
    "event", {"raised", "changed", "cleared", "cleanup-started", "cleanup-ended", "problem", "test"}};

/// What a watcher has to tell.
struct WatchEvent {
    Timestamp time{};
    EventKind kind = EventKind::Problem;
    Severity severity = Severity::Info;
    Phrase message{};
    std::optional<AlertKind> alert{};
    std::string instance{};
    std::optional<JobId> job{};
    bool silenced = false; ///< It is logged, and nobody is told.

    [[nodiscard]] QJsonObject toJson() const;
    /// For the history's file: the JSON, with the message as a phrase too.
    [[nodiscard]] std::string stored() const;
    [[nodiscard]] static WatchEvent fromStored(const std::string& stored);
    bool operator==(const WatchEvent&) const = default;
};

} // namespace unread::ops
