#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job_control.h"
#include "ops/jobs/journal.h"

namespace unread::ops {

// These block until the job ends or is stopped: call them on a worker. They throw if the job cannot start, and then
// nothing has changed: Storage if the journal cannot be written, Busy if another operator holds the lease, ReadOnly,
// Unsupported or InvalidInput. Once it has started, trouble is in the report.

/// What a job would do. Changes nothing, and works on a read-only fleet.
/// `journal` is needed only for an Undo.
[[nodiscard]] JobReport previewJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control);

/// Runs it. With a null `journal` it can be neither undone nor resumed.
JobReport runJob(Fleet& fleet, const JobSpec& spec, Journal* journal, JobControl& control);

/// Goes on with a job that was interrupted, or tries again what an incomplete one failed on. `unstored` has the new
/// fleet or the database, which the journal does not keep.
JobReport resumeJob(Fleet& fleet, JobId id, Journal& journal, JobControl& control, const JobSpec& unstored = {});

/// An error from opening or writing the journal, with the offer to run without it.
[[nodiscard]] Error withoutJournalAdvice(const Error& error);

} // namespace unread::ops
