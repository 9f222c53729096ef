#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "words/jobs.h"

namespace unread::ops {
namespace {

class MarkReadPlan : public JobPlan {
public:
    explicit MarkReadPlan(JobContext& context) : context_(context) { requireNoOpenMove(context.fleet); }

    [[nodiscard]] bool bulk() const override { return isBulk(context_.spec.selection); }

    void find(Findings& findings) override {
        findLists(context_, context_.fleet, context_.spec.selection, findings,
                  [](const ListInfo& list, Finding& finding) {
                      if (!list.badCounter) {
                          list.requireCount();
                      }
                      finding.item.bytesFreed = list.estimatedBytes;
                      if (list.misplaced) {
                          finding.item.settle(ItemState::Skipped, words::badgeUnseen);
                      }
                  });
    }

    void apply(Chunk& /*chunk*/, Lane::Items open, Lane& lane) override {
        lane.inBatches(open, 1, [&](Lane::Items batch) {
            std::vector<ReadMark> marks;
            for (const WorkItem* item : batch) {
                marks.push_back({item->list.user, item->list.type});
            }
            const auto results = context_.fleet.store().markRead(marks);
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (results[i].ok()) {
                    batch[i]->settle(ItemState::Changed);
                } else if (results[i].error().kind() == ErrorKind::OutcomeUnknown) {
                    // A second try could drop a message that came after the first.
                    batch[i]->settle(ItemState::Failed, results[i].error().phrase());
                } else {
                    batch[i]->noteError(results[i].error());
                }
            }
        });
    }

private:
    JobContext& context_;
};

} // namespace

JobTraits markReadJob(const JobSpec& spec) {
    return {.verb = words::markReadVerb,
            .icon = "read",
            .purpose = words::markReadPurpose,
            .title = words::markReadCommand(spec.selection.describe()),
            .command = words::markReadCommand,
            .keeps = words::markReadKeeps,
            .loses = words::markReadLoses,
            .write = Write::NewData,
            .destructive = true,
            .resumable = false,
            .watchesServers = false,
            .needsJournal = false,
            .makePlan = planOf<MarkReadPlan>};
}

} // namespace unread::ops
