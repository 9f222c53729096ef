#include "ops/jobs/plans/plans.h"

namespace unread::ops {

JobTraits traitsOf(const JobSpec& spec) {
    switch (spec.kind) {
    case JobKind::Clear:
        return clearJob(spec);
    case JobKind::Migrate:
        return migrationJob(spec);
    case JobKind::Cleanup:
        return cleanupJob(spec);
    case JobKind::MoveCounters:
        return moveCountersJob(spec);
    case JobKind::Undo:
        return undoJob(spec);
    case JobKind::MarkRead:
        return markReadJob(spec);
    case JobKind::Replay:
        return replayJob(spec);
    case JobKind::Copy:
        return copyJob(spec);
    case JobKind::DropOld:
        return dropOldJob(spec);
    case JobKind::Repair:
        return repairJob(spec);
    case JobKind::Audit:
        return auditJob(spec);
    case JobKind::EditKeys:
        break;
    }
    return keyEditJob(spec);
}

std::vector<JobKind> jobsOnOffer(const Config& config) {
    std::vector kinds{JobKind::Cleanup,      JobKind::Migrate,  JobKind::Clear,
                      JobKind::MoveCounters, JobKind::MarkRead, JobKind::Replay};
    if (!config.counters) {
        std::erase(kinds, JobKind::MoveCounters);
    }
    return config.shape() ? std::vector<JobKind>() : kinds;
}

} // namespace unread::ops
