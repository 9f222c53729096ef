#include "ops/jobs/plans/key_items.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "redis/text.h"
#include "words/jobs.h"
#include "words/keys.h"

namespace unread::ops {
namespace {

void refuseListsDuringMove(JobContext& context, const KeyEdit& edit) {
    if (std::ranges::any_of(edit.keys,
                            [&](const KeyRef& key) { return context.keyspace.layout().parse(key.name).has_value(); })) {
        requireNoOpenMove(context.fleet);
    }
}

std::unique_ptr<JobPlan> makeKeyEditPlan(JobContext& context) {
    refuseListsDuringMove(context, context.spec.keyEdit);
    return context.spec.keyEdit.ofMembers() ? makeMemberPlan(context) : makeWholeKeyPlan(context);
}

std::unique_ptr<Reverser> makeKeyEditReverser(JobContext& context, const JobSpec& done, JobRecords saved) {
    refuseListsDuringMove(context, done.keyEdit);
    return (done.keyEdit.ofMembers() ? makeMemberReverser : makeWholeKeyReverser)(context, done, saved);
}

} // namespace

JobTraits keyEditJob(const JobSpec& spec) {
    const KeyEdit& edit = spec.keyEdit;
    const Phrase keys = describeKeys(edit.keys);
    const Phrase members = edit.members.size() == 1 ? Phrase::verbatim(inQuotes(edit.members[0]))
                                                    : words::memberCount(std::ssize(edit.members));
    JobTraits job{.verb = words::changeVerb,
                  .icon = "keys",
                  .keeps = edit.ofMembers() ? words::memberEditKeeps : words::keyEditKeeps,
                  .loses = words::nothingLost,
                  .subject = edit.ofMembers() ? JobSubject::Members : JobSubject::Keys,
                  .write = Write::Keys,
                  .destructive = true,
                  .resumable = false,
                  .selectsLists = false,
                  .makePlan = makeKeyEditPlan,
                  .makeReverser = makeKeyEditReverser};
    switch (edit.action) {
    case KeyAction::Add:
        job.title =
            edit.score ? words::scoreTitle(members, formatScore(*edit.score), keys) : words::addTitle(members, keys);
        job.command = words::addCommand;
        job.loses = edit.score ? words::scoreLoses : words::nothingLost;
        break;
    case KeyAction::Remove:
        job.title = words::removeTitle(members, keys);
        job.command = words::removeCommand;
        job.loses = words::removeLoses;
        break;
    case KeyAction::Delete:
        job.title = words::deleteCommand(keys);
        job.command = words::deleteCommand;
        job.loses = words::deleteLoses;
        break;
    case KeyAction::Store:
        job.title = words::storeTitle(edit.source.describe(), keys);
        job.command = edit.overwrite ? words::replaceCommand : words::storeCommand;
        job.loses = edit.overwrite ? words::replaceLoses(keys) : job.loses;
        break;
    }
    return job;
}

} // namespace unread::ops
