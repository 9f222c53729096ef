#pragma once

#include "ops/fleet/status/status.h"
#include "ops/jobs/audit_report.h"

#include <QString>

namespace unread::ops {

class Database;
struct Census;

/// One instance over one stretch of time. Each figure is its peak there, and is empty if no look gave it.
struct HistoryPoint {
    Timestamp time{}; ///< Of the last look in the stretch.
    std::int64_t looks = 0;
    std::int64_t missed = 0; ///< Looks that found it anything but up.
    std::int64_t timeouts = 0;
    std::optional<std::int64_t> usedBytes{};
    std::optional<std::int64_t> maxBytes{};
    std::optional<double> evictionsPerSecond{};
    std::optional<std::int64_t> operationsPerSecond{}; ///< Without the commands of scans.
    std::optional<std::int64_t> clients{};
    std::optional<std::chrono::microseconds> latency{};
    /// A line must break before this point: nobody watched since the last one, or the instance was down meanwhile.
    bool afterGap = false;
    std::optional<std::int64_t> scansPerSecond{};
};

struct HistoryRange {
    Millis step{0};                                            ///< The stretch that a point stands for.
    std::map<std::string, std::vector<HistoryPoint>> points{}; ///< By address, oldest first.
};

struct Restart {
    Timestamp time{};
    std::string instance{};
};

/// What one census counted for one type in one scheme.
struct CensusShare {
    std::string type{};
    Scheme scheme = Scheme::Set;
    std::int64_t lists = 0;
    std::int64_t bytes = 0;
};

struct CensusTotals {
    Timestamp time{};
    bool sampled = false;
    std::int64_t users = 0;
    std::vector<CensusShare> shares{};
};

/// Writes a row for each census, type and scheme as CSV.
void exportGrowth(std::span<const CensusTotals> censuses, const QString& path);

/// At most one of the two is set.
struct LastAudit {
    std::optional<AuditSummary> summary{};
    std::optional<Timestamp> repaired{};

    bool operator==(const LastAudit&) const = default;
};

/// One fleet's part of the local record of how instances fared. Thread-safe, and shared safely between processes.
/// Every call may wait for the disk, and throws Storage if that fails.
///
/// Each look goes into four tiers of ever longer stretches, and each tier forgets at its own age.
class History {
public:
    struct Tier {
        std::chrono::seconds stretch;
        std::chrono::seconds kept;
    };
    static constexpr std::array<Tier, 4> tiers{{{std::chrono::seconds(1), std::chrono::hours(1)},
                                                {std::chrono::seconds(10), std::chrono::hours(12)},
                                                {std::chrono::minutes(1), std::chrono::days(3)},
                                                {std::chrono::minutes(10), std::chrono::days(31)}}};
    /// The same for the writers' counters. Each reaches back over two of the periods that it is read for.
    static constexpr std::array<Tier, 4> trafficTiers{{{std::chrono::seconds(10), std::chrono::hours(3)},
                                                       {std::chrono::minutes(1), std::chrono::hours(13)},
                                                       {std::chrono::minutes(10), std::chrono::days(3)},
                                                       {std::chrono::hours(1), std::chrono::days(31)}}};
    /// Looks that are further apart than this have a gap between them.
    static constexpr std::chrono::seconds longestInterval{15};

    /// `history.sqlite` in the data folder.
    [[nodiscard]] static QString defaultPath();

    explicit History(const FleetSpec& fleet, const QString& path = defaultPath());
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    /// Takes over what is filed under another FleetSpec::storageKey(), and gives instances their present addresses.
    void refile(const std::string& from, const std::map<std::string, std::string, std::less<>>& presentAddresses);

    /// Keeps one look a second for each instance, whoever offers it, so two watchers do not double anything.
    void record(std::span<const InstanceStatus> looks);
    /// Forgets what is too old, for every fleet in the file.
    void prune(Timestamp now);
    /// At most about `mostPoints` for each instance.
    [[nodiscard]] HistoryRange read(Timestamp from, Timestamp to, Timestamp now, std::size_t mostPoints = 500);
    [[nodiscard]] std::vector<Restart> restarts(Timestamp from, Timestamp to);

    /// False for one that was cancelled or missed an instance, whose totals would look like a fall.
    bool recordCensus(const Census& census);
    /// Oldest first.
    [[nodiscard]] std::vector<CensusTotals> censuses(Timestamp from);

    /// For an audit of the whole fleet, or of a sample of it.
    void recordAudit(const AuditSummary& summary);
    /// After a repair, no earlier audit says how the badges are.
    void recordRepair(Timestamp time);
    [[nodiscard]] LastAudit lastAudit();

    /// For what else watchers share: see EventLog.
    Database& database() { return *database_; }
    [[nodiscard]] const std::string& fleet() const { return fleet_; }

private:
    std::string fleet_;
    std::unique_ptr<Database> database_;
};

} // namespace unread::ops
