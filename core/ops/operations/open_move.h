#pragma once

#include "ops/fleet/other_fleet.h"
#include "ops/jobs/move/move.h"
#include "ops/operations/operations.h"

namespace unread::ops {

/// A move with both its fleets, which front ends keep. Its copy, its repairs and the dropping of the old keys are jobs.
struct OpenMove {
    /// Asks both fleets, and throws Unsupported if no move between them can work. `fresh` is what `path` holds, with
    /// its passwords.
    OpenMove(std::shared_ptr<Fleet> old, const FleetSpec& fresh, QString path);

    [[nodiscard]] JobSpec job(JobKind kind) const {
        return {.kind = kind, .source = file.toStdString(), .destination = to};
    }

    /// `request` has the reason and the journalling for any repairs.
    Comparison compare(const CompareOptions& options, JobControl& control, const JobRequest& request = {}) const;
    /// After the finish, the new fleet has the old one's history, rules and job log.
    StepReport take(MoveStep step, bool force, JobControl& control) const;

    QString file;
    std::shared_ptr<Fleet> from;
    std::shared_ptr<Fleet> to;
    Move steps;
};

} // namespace unread::ops
