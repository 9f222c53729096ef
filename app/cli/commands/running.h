#pragma once

#include "cli/frame/command.h"
#include "ops/operations/operations.h"

namespace unread::cli {

/// `--reason` and `--no-journal`.
[[nodiscard]] Parameters journalParameters();
/// Those, and `--apply` and `--full-speed`.
[[nodiscard]] Parameters jobParameters();

/// The job with the options of jobParameters().
[[nodiscard]] ops::JobRequest requestFor(ops::JobSpec spec, const Arguments& arguments);

/// Runs a job's `work` with progress on standard error. Ctrl+C interrupts it so that it can be resumed.
/// With `countsBytes`, progress is through a file.
void superviseJob(const std::function<void(ops::JobControl&)>& work, bool countsBytes = false);

/// Prints a preview or an outcome. It is a failure unless the job reached its end, and every list.
Exit presentJob(const Session& session, const ops::JobReport& report);
/// The same with other output.
Exit presentJob(const Session& session, const ops::JobReport& report, const QJsonObject& json, std::string_view text);

/// Runs the job, or only previews it, with the options of jobParameters().
[[nodiscard]] ops::JobReport carryOut(Session& session, const Arguments& arguments, ops::JobSpec spec, bool apply);

/// Previews the job, or with `--apply` runs it, and prints the report.
Exit previewOrRun(Session& session, const Arguments& arguments, ops::JobSpec spec);

} // namespace unread::cli
