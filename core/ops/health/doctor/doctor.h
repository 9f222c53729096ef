#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/health/alerts/thresholds.h"
#include "ops/lists/census/census.h"

namespace unread::ops {

struct DoctorFinding {
    std::string check{};
    Concern concern{};
};

enum class CheckState : std::uint8_t {
    Passed,
    Found,
    Incomplete,    ///< It found nothing, but could not look everywhere.
    NotApplicable, ///< This kind of fleet cannot have that fault.
};
inline constexpr EnumNames<CheckState, 4> checkStateNames{"state", {"passed", "found", "incomplete", "not-applicable"}};

struct CheckResult {
    std::string name{};
    Phrase subject{}; ///< What it looks for.
    CheckState state = CheckState::Passed;
    std::vector<Phrase> gaps{}; ///< Where it could not look, and why.
};

struct Diagnosis {
    Timestamp time{};
    std::optional<Timestamp> censusTime{}; ///< The checks of lists are as old as this.
    /// Worst first. For each thing that kept checks from running there is one of severity Info, from `not-checked`.
    std::vector<DoctorFinding> findings{};
    std::vector<CheckResult> checks{};

    [[nodiscard]] bool critical() const;
};

/// Runs every check, and changes nothing. Without a census, the checks of lists are Incomplete, for the reason that
/// the Result holds. Throws only Cancelled.
[[nodiscard]] Diagnosis diagnose(Fleet& fleet, const Result<std::shared_ptr<const Census>>& census,
                                 const Thresholds& thresholds = {}, const std::stop_token& stop = {});

} // namespace unread::ops
