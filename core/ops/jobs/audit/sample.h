#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/audit/truth.h"

namespace unread::ops {

/// Users drawn from both sides, since a lost list is only in the truth, and a phantom only in Redis.
class AuditSample {
public:
    AuditSample(Fleet& fleet, Truth& truth, std::int64_t size, std::span<const std::string> instances);

    [[nodiscard]] std::vector<std::string> users() const;
    /// Notes the verdict on one list of theirs, and which sides have anything of that user.
    void add(std::string_view user, bool onBothSides, AuditVerdict verdict);
    /// Sets the share of wrong lists in the whole fleet, and its margin.
    void estimate(AuditSummary& summary) const;

private:
    struct Side {
        std::set<std::string, std::less<>> users{};
        AuditFigures shared{}; ///< Lists of users who could have been drawn from the other side too.
        AuditFigures own{};
    };

    std::array<Side, 2> sides_;
};

} // namespace unread::ops
