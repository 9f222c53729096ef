#include "ops/jobs/plans/key_items.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "redis/text.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr auto deleteCommandText = WORDING("deleteCommand", "Delete %1");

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
    JobTraits job{.verb = WORDING("changeVerb", "Change"),
                  .icon = "keys",
                  .keeps = edit.ofMembers() ? WORDING("memberEditKeeps",
                                                      "The other members and the key's lifetime stay as they are.")
                                            : WORDING("keyEditKeeps", "Every other key stays as it is."),
                  .loses = words::nothingLost,
                  .subject = edit.ofMembers() ? JobSubject::Members : JobSubject::Keys,
                  .destructive = true,
                  .selectsLists = false,
                  .write = Write::Keys,
                  .lease = LeaseUse::Never,
                  .resumable = false,
                  .takesShapes = true,
                  .makePlan = makeKeyEditPlan,
                  .makeReverser = makeKeyEditReverser};
    switch (edit.action) {
    case KeyAction::Add:
        job.title = edit.score
                        ? WORDING("scoreTitle", "Give %1 the score %2 in %3")(members, formatScore(*edit.score), keys)
                        : WORDING("addTitle", "Add %1 to %2")(members, keys);
        job.command = WORDING("addCommand", "Add %1");
        job.loses =
            edit.score ? WORDING("scoreLoses", "Members that it has already lose their scores.") : words::nothingLost;
        break;
    case KeyAction::Remove:
        job.title = WORDING("removeTitle", "Remove %1 from %2")(members, keys);
        job.command = WORDING("removeCommand", "Remove %1");
        job.loses = WORDING("removeLoses", "The members go, and with its last member so does the key.");
        break;
    case KeyAction::Delete:
        job.title = deleteCommandText(keys);
        job.command = deleteCommandText;
        job.loses = WORDING("deleteLoses", "All that the keys hold is gone from the servers.");
        break;
    case KeyAction::Store:
        job.title = WORDING("storeTitle", "Store %1 as %2")(edit.source.describe(), keys);
        job.command = edit.overwrite ? WORDING("replaceCommand", "Replace %1") : WORDING("storeCommand", "Store %1");
        job.loses = edit.overwrite
                        ? WORDING("replaceLoses", "What %1 holds now is replaced, and so is its lifetime.")(keys)
                        : job.loses;
        break;
    }
    job.publicTitle =
        job.command(countOf(job.subject, edit.ofMembers() ? std::ssize(edit.members) : std::ssize(edit.keys)));
    return job;
}

} // namespace unread::ops
