#pragma once

#include "ops/jobs/log/job_summary.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

namespace unread::ui {

/// The words and signs for jobs, the same in the dialog, on the page and in the status bar.
class JobText {
    Q_DECLARE_TR_FUNCTIONS(JobText)

public:
    /// "Migrate 1,204 lists", for the button that confirms.
    [[nodiscard]] static QString command(const ops::JobSpec& spec, std::int64_t count, ops::JobSubject subject);
    [[nodiscard]] static QString state(ops::JobState state);
    [[nodiscard]] static Tone tone(ops::JobState state);
    /// The same, and "Paused".
    [[nodiscard]] static QString state(const ops::JobSummary& job);
    [[nodiscard]] static Tone tone(const ops::JobSummary& job);
    /// Of a running job.
    [[nodiscard]] static QString progress(const ops::JobSummary& job);
    /// "−2.1 MiB" for memory that is freed, "+300 B" for memory that is added.
    [[nodiscard]] static QString memoryChange(std::int64_t bytesFreed);

    /// "1,204 lists changed, 3 failed, 2.1 MiB freed".
    [[nodiscard]] static QString totals(ops::JobSubject subject, const ops::JobTotals& totals);
    /// "Changing: 1,204 of 9,000 lists · 4,100 a second · 2 s left".
    [[nodiscard]] static QString progress(ops::JobSubject subject, const ops::JobProgress& progress);
};

} // namespace unread::ui
