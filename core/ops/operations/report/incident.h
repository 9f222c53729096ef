#pragma once

#include "ops/health/doctor/doctor.h"
#include "ops/health/history/history.h"
#include "ops/health/history/traffic.h"
#include "ops/jobs/log/job_summary.h"

namespace unread::ops {

/// What is known of a fleet over a span of time.
struct Incident {
    static constexpr std::size_t mostEvents = 500;

    std::string fleetName{};
    std::string author{};
    Timestamp from{};
    Timestamp to{};
    HistoryRange memory{};
    std::vector<WatchEvent> events{}; ///< Oldest first.
    Diagnosis diagnosis{};
    std::shared_ptr<const Census> census{}; ///< Null if none could be taken.
    std::vector<JobSummary> jobs{};         ///< Oldest first.
    std::vector<Phrase> gaps{};             ///< What could not be read.
    Traffic traffic{};
    std::optional<AuditSummary> audit{};
};

/// One HTML page that loads nothing and runs nothing.
[[nodiscard]] std::string incidentPage(const Incident& incident, const Phrase::Language& language = {});

} // namespace unread::ops
