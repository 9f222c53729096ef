#include "ops/jobs/plans/plans.h"

#include "ops/jobs/plans/key_items.h"

namespace unread::ops {

std::unique_ptr<JobPlan> makePlan(JobContext& context) {
    switch (context.spec.kind) {
    case JobKind::Clear:
        return makeClearPlan(context);
    case JobKind::Migrate:
        return makeMigrationPlan(context);
    case JobKind::Cleanup:
        return makeCleanupPlan(context);
    case JobKind::MoveCounters:
        return makeMoveCountersPlan(context);
    case JobKind::Undo:
        return makeUndoPlan(context);
    case JobKind::MarkRead:
        return makeMarkReadPlan(context);
    case JobKind::EditKeys:
        return context.spec.keyEdit.ofMembers() ? makeMemberPlan(context) : makeWholeKeyPlan(context);
    case JobKind::Replay:
        break;
    }
    throw Error(ErrorKind::InvalidInput, "a replay runs from its log");
}

std::unique_ptr<Reverser> makeReverser(JobContext& context, const JobSpec& done, JobRecords saved) {
    if (done.kind == JobKind::EditKeys) {
        return done.keyEdit.ofMembers() ? makeMemberReverser(context, done.keyEdit)
                                        : makeWholeKeyReverser(context, done.keyEdit, saved);
    }
    return done.kind == JobKind::MoveCounters ? makeCounterReverser(context) : makeListReverser(context, done, saved);
}

} // namespace unread::ops
