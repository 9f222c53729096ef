#pragma once

#include "ops/support/spill.h"
#include "unread/servers/keyspace.h"

#include <QJsonObject>

namespace unread::ops {

enum class AuditVerdict : std::uint8_t {
    Right,
    TooHigh,
    TooLow,
    Unsure, ///< It has changed since the truth was taken, in a way that cannot be told from a fault.
};
inline constexpr EnumNames<AuditVerdict, 4> auditVerdictNames{"verdict", {"right", "too-high", "too-low", "unsure"}};

[[nodiscard]] constexpr bool isWrong(AuditVerdict verdict) {
    return verdict == AuditVerdict::TooHigh || verdict == AuditVerdict::TooLow;
}

/// Counts of lists.
struct AuditFigures {
    std::int64_t compared = 0;
    std::int64_t tooHigh = 0;
    std::int64_t tooLow = 0;
    std::int64_t unsure = 0;

    [[nodiscard]] std::int64_t wrong() const { return tooHigh + tooLow; }
    void add(AuditVerdict verdict);
    bool operator==(const AuditFigures&) const = default;
};

struct WrongCount {
    AuditVerdict verdict = AuditVerdict::TooHigh;
    std::int64_t count = 0;
    std::int64_t wanted = 0;
};

struct WrongList {
    ListId list{};
    std::string instance{};
    WrongCount counts{};
};

/// What an audit has found. It names no user, and the history keeps it.
struct AuditSummary {
    Timestamp time{}; ///< When it began.
    AuditFigures lists{};
    std::int64_t users = 0;
    std::int64_t wrongUsers = 0;
    std::map<std::string, AuditFigures> byType{};
    std::map<std::string, AuditFigures> byInstance{};
    double wrongShare = 0;          ///< Of the lists that are not unsure.
    std::optional<double> margin{}; ///< For a sample: how far off that share may be, with 95% confidence.

    /// Where the wrong lists are, if that points to a cause: "All are on 10.0.0.1:6379."
    [[nodiscard]] std::vector<Phrase> causes() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static AuditSummary fromJson(const QJsonObject& json);
    bool operator==(const AuditSummary&) const = default;
};

struct AuditReport {
    static constexpr std::size_t mostExamples = 100;

    AuditSummary summary{};
    std::optional<Timestamp> asOf{}; ///< Of an export.
    std::vector<WrongList> examples{};
    std::vector<Phrase> warnings{};
    std::vector<Phrase> errors{};     ///< Why some lists could not be read. They count as unsure.
    std::vector<Phrase> objections{}; ///< Why the truth looks unsound, so that a repair must be forced.
    /// Why the figures say nothing of the fleet: the truth is unsound, or much of Redis could not be read.
    std::optional<Phrase> inconclusive{};
    std::shared_ptr<Spill<WrongCount>> wrongLists = std::make_shared<Spill<WrongCount>>();

    /// Every wrong list. Throws Storage.
    void writeCsv(const QString& path) const;
};

} // namespace unread::ops
