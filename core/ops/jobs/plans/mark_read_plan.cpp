#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/plans.h"
#include "ops/settings/fleet_check.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr auto markReadCommandText = WORDING("markReadCommand", "Mark %1 read");

class MarkReadPlan : public JobPlan {
public:
    explicit MarkReadPlan(JobContext& context) : context_(context) { requireNoOpenMove(context.fleet); }

    void find(Findings& findings) override {
        findLists(context_, context_.fleet, context_.spec.selection, findings,
                  [](const ListInfo& list, Finding& finding) {
                      if (!list.badCounter) {
                          list.requireCount();
                      }
                      finding.item.bytesFreed = list.estimatedBytes;
                      if (list.onlyRemembers()) {
                          finding.item.bytesFreed = 0;
                          finding.item.settle(ItemState::Skipped);
                      } else if (list.misplaced) {
                          finding.item.settle(
                              ItemState::Skipped,
                              WORDING("badgeUnseen", "it lies where the ring does not look, so nobody sees its badge"));
                      }
                  });
    }

    void change(RunContext& run) override {
        run.workThroughItems([this](Items open, InstanceWorker& worker) {
            worker.pacer.inBatches(open, 1, [this](Items batch) { markRead(batch); });
        });
    }

    /// The marker also covers the lists that a user has yet to get.
    void finish(RunContext& /*run*/, const JobReport& /*report*/) override {
        const Selection& selection = context_.spec.selection;
        std::vector<ReadMark> marks;
        for (const std::string& user : context_.spec.upTo ? selection.users : std::vector<std::string>()) {
            for (const std::string& type : selection.types) {
                marks.push_back({user, type, context_.spec.upTo});
            }
            if (selection.types.empty() && context_.keyspace.supports(Scheme::Timed)) {
                marks.push_back({user, std::nullopt, context_.spec.upTo});
            }
        }
        for (const auto& result : context_.fleet.store().markRead(marks)) {
            if (!result.ok()) {
                context_.fail(result.error().phrase());
            }
        }
    }

private:
    void markRead(Items batch) {
        std::vector<ReadMark> marks;
        for (const WorkItem* item : batch) {
            marks.push_back({item->list().user, item->list().type, context_.spec.upTo});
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
    }

    JobContext& context_;
};

} // namespace

JobTraits markReadJob(const JobSpec& spec) {
    return {.verb = WORDING("markReadVerb", "Mark read"),
            .icon = "read",
            .purpose = WORDING("markReadPurpose", "Reset badges, as if the users had read their messages."),
            .title = markReadCommandText(spec.selection.describe()),
            .command = markReadCommandText,
            .keeps = WORDING("markReadKeeps", "Pins, and the lists that are not selected, stay as they are."),
            .loses =
                WORDING("markReadLoses", "The badges drop to zero and the ids are forgotten. This cannot be undone."),
            .destructive = true,
            .write = Write::NewData,
            .resumable = false,
            .watchesServers = false,
            .needsJournal = false,
            .makePlan = planOf<MarkReadPlan>};
}

} // namespace unread::ops
