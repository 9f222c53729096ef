#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/health/alerts/thresholds.h"
#include "ops/health/doctor/freeable_memory.h"
#include "ops/health/history/loss_log.h"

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
    /// Worst first, and the silenced ones last. For each thing that kept checks from running there is one of severity
    /// Info, from `not-checked`.
    std::vector<DoctorFinding> findings{};
    std::vector<CheckResult> checks{};

    /// For each instance that a finding or an alert wants room on. Empty where the census cannot say.
    std::map<std::string, std::optional<FreeableMemory>> freeable{};

    [[nodiscard]] bool critical() const;
    void applySilences(std::span<const Silence> silences, Timestamp now);
    /// The alert with the remedy that would free the most. It still `needsRoom` if that was not looked into.
    [[nodiscard]] Concern remedied(Concern alert) const;
};

/// What this computer knows of the fleet's past.
struct Past {
    /// Notes a look at the fleet, and gives the losses of data that stand.
    std::function<std::vector<DataLoss>(const FleetStatus& status)> findLosses{};
    std::optional<AuditSummary> audit{};
    std::vector<Silence> silences{};
};

[[nodiscard]] std::vector<std::string_view> checkNames();

/// Runs every check, and changes nothing. Without a census, the checks of lists are Incomplete, for the reason that
/// the Result holds. It also finds remedies for the `alerts` that stand. Throws only Cancelled.
[[nodiscard]] Diagnosis diagnose(Fleet& fleet, const Result<std::shared_ptr<const Census>>& census,
                                 const Thresholds& thresholds = {}, const std::stop_token& stop = {},
                                 std::span<const Alert> alerts = {}, const Past& past = {});

} // namespace unread::ops
