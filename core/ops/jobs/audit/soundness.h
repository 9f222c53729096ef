#pragma once

#include "ops/jobs/audit/judge.h"

namespace unread::ops {

/// Gathers the signs that it is the truth that is wrong, and not the badges.
class Soundness {
public:
    explicit Soundness(const ExportFacts* exported) : exported_(exported) {}

    struct Sides {
        bool hasBadge = false;
        bool hasRows = false;
        bool userHasRows = false;
    };
    void add(const ListId& list, Sides sides, AuditVerdict verdict);
    /// For a message whose times on the two sides are that far apart.
    void addTimes(Millis apart);

    /// Why the figures mean nothing.
    [[nodiscard]] std::optional<Phrase> flaw() const;
    /// Why a repair should not go by this truth.
    [[nodiscard]] std::vector<Phrase> objections() const;

private:
    static constexpr std::int64_t fewestToTell = 10;

    struct Badges {
        std::int64_t shown = 0;
        std::int64_t lowered = 0;

        [[nodiscard]] bool mostFall() const { return 2 * lowered > shown; }
    };

    const ExportFacts* exported_;
    Badges all_;
    std::map<std::string, Badges> byType_;
    std::int64_t withRows_ = 0;
    std::int64_t onBothSides_ = 0;
    std::int64_t pastTheEnd_ = 0;
    std::int64_t amidTheRows_ = 0; ///< Other lists that would be lowered because their user has no row.
    std::int64_t timesMatched_ = 0;
    std::int64_t timesShifted_ = 0;
};

} // namespace unread::ops
