#pragma once

#include "ops/jobs/job.h"

namespace unread::cli {

[[nodiscard]] QJsonObject jobJson(const ops::JobReport& report);
/// Its number, state, title and fleet, and a blank line.
[[nodiscard]] std::string jobHeading(const ops::JobReport& report);
/// A preview or an outcome, with what can be done next.
[[nodiscard]] std::string jobText(const ops::JobReport& report);
/// An outcome in a line or two, for small changes.
[[nodiscard]] std::string jobSummary(const ops::JobReport& report);
[[nodiscard]] std::string jobsTable(std::span<const ops::JobReport> reports);

/// Writes the report's warnings, errors and first failed lists to standard error.
void reportTrouble(const ops::JobReport& report);

} // namespace unread::cli
