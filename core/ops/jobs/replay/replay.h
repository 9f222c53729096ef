#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job_control.h"
#include "ops/jobs/journal.h"

namespace unread::ops {

struct ReplayReport {
    /// Its state, id and errors. `totals` counts rows, and `remarks` name the rows that a server refused.
    JobReport job{};
    std::int64_t rows = 0;
    std::int64_t messages = 0; ///< Rows that are messages.
    std::int64_t reads = 0;
    // Only a replay that was applied knows these.
    std::int64_t fresh = 0;
    std::int64_t duplicates = 0;
    std::int64_t expired = 0; ///< Older than the retention, and left out.
    bool badRow = false;      ///< A pipe was replayed only up to a bad row, which `job.errors` names.
};

// A log is CSV with the columns user, type and id, and optionally event and time. `-` is standard input.
// Both calls block, and throw InvalidInput, naming the line, for a row that is bad or ambiguous.

/// Checks and counts the rows.
[[nodiscard]] ReplayReport previewReplay(Fleet& fleet, const QString& path, JobControl& control);

/// Feeds the rows through the batch path. A file is checked whole before anything is written. A bad row in a pipe
/// ends the replay there, and the report says so. It is logged in `journal`, if given, but cannot be undone.
ReplayReport runReplay(Fleet& fleet, const QString& path, Journal* journal, JobControl& control,
                       const std::string& reason = {});

} // namespace unread::ops
