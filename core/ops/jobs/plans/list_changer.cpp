#include "ops/jobs/plans/list_changer.h"

#include "unread/list_reader.h"
#include "unread/tools/set_packer.h"
#include "words/common.h"

#include <algorithm>
#include <unordered_map>

namespace unread::ops {
namespace {

constexpr std::size_t membersPerPage = 1000;
constexpr std::size_t pagesPerCommit = 64;

std::vector<Edit> editsOf(const JobContext& context, Items items) {
    std::vector<Edit> edits;
    for (const WorkItem* item : items) {
        edits.push_back({targetOf(context, *item), changeOf(context.spec, *item),
                         item->action != Action::Migrate || item->bytesFreed >= 0,
                         item->saved ? &*item->saved : nullptr});
    }
    return edits;
}

/// Copies a set that is too big for one reply. If that fails or is stopped, the item is left without a saved state.
void saveBigSet(JobContext& context, WorkItem& item, InstanceWorker& worker) {
    std::vector<std::vector<std::string>> pages;
    std::int64_t stored = 0;
    for (std::optional<std::string> cursor = "0"; cursor;) {
        auto page = worker.pacer.timed(1, [&, at = *cursor] {
            return attempt([&] {
                return ListReader(context.keyspace)
                    .members(item.list(), at, membersPerPage, context.nodeNamed(item.foundOn));
            });
        });
        if (!page.ok() || !context.control.proceed()) {
            item.saved.reset();
            if (!page.ok()) {
                item.noteError(page.error());
            }
            return;
        }
        cursor = page.value().next;
        if (!page.value().members.empty()) {
            pages.push_back(std::move(page.value().members));
        }
        if (pages.size() == pagesPerCommit || !cursor) {
            worker.savePages(item, stored, pages);
            stored += std::ssize(std::exchange(pages, {}));
        }
        worker.pacer.rest(0, context.control.stopToken());
    }
}

void makeRoomInJournal(RunContext& run, Items items) {
    std::int64_t bytes = 0;
    std::ranges::for_each(items, [&](const WorkItem* item) { bytes += item->journalBytes; });
    if (run.saves() && !items.empty()) {
        run.records.journal().makeRoom(bytes);
    }
}

void noteEdit(JobContext& context, WorkItem& item, Edited edited) {
    const bool inDoubt = item.state == ItemState::InFlight;
    if (inDoubt) {
        context.note(WORDING(
            "checkedAgain", "Some changes had been sent without an answer on record. Those lists were checked again."));
    }
    if (edited.stale) {
        item.state = ItemState::Pending;
        item.noteError(
            {ErrorKind::Unreachable, WORDING("listKeptChanging", "it kept changing while it was being saved")});
    } else if (edited.outcome == ChangeOutcome::Changed) {
        item.bytesFreed = edited.bytesFreed.value_or(item.bytesFreed);
        item.left = std::move(edited.left);
        if (edited.newerImage && inDoubt) {
            // The newer image may show what the first try left, and the first may hold ids that were read since.
            item.left = ListMark{beyondUndo};
        } else if (edited.newerImage && item.saved) {
            item.saved->image = std::move(*edited.newerImage);
        }
        item.settle(ItemState::Changed);
    } else if (edited.outcome == ChangeOutcome::Waits) {
        item.settle(ItemState::Waiting);
    } else {
        item.settle(inDoubt ? ItemState::Changed : ItemState::Skipped);
    }
}

/// The second step for a list that was to be both shrunk and repaired. The first saved state covers both.
void repairToo(JobContext& context, Items batch) {
    const std::vector<WorkItem*> items =
        itemsWhere(batch, [](const WorkItem& item) { return item.alsoRepair && item.state == ItemState::Changed; });
    std::vector<Edit> edits;
    for (const WorkItem* item : items) {
        edits.push_back({targetOf(context, *item), {Action::Repair}});
    }
    const auto results = edits.empty() ? std::vector<Result<Edited>>() : ListEditor(context.keyspace).apply(edits);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!results[i].ok()) {
            items[i]->state = ItemState::InFlight;
            items[i]->noteError(results[i].error());
        } else if (results[i].value().outcome == ChangeOutcome::Changed) {
            if (items[i]->left.value_or(ListMark()).count != beyondUndo) {
                items[i]->left = results[i].value().left;
            }
            items[i]->bytesFreed += results[i].value().bytesFreed.value_or(0);
        }
    }
}

/// Saves and changes small sets the short way. Those that it declines stay open, with nothing saved.
void packSmallSets(JobContext& context, Items items, InstanceWorker& worker) {
    SetPacker packer(context.keyspace);
    makeRoomInJournal(worker.run, items);
    std::unordered_map<const WorkItem*, SmallSet> sets;
    /// False if the item has failed or was declined.
    const auto taken = [](WorkItem& item, const auto& result) {
        if (!result.ok()) {
            item.noteError(result.error());
        } else if (!result.value()) {
            item.saved.reset();
        }
        return result.ok() && result.value();
    };
    std::vector<WorkItem*> ready;
    worker.pacer.inBatches(items, 1, [&](Items batch) {
        std::vector<Target> targets;
        std::ranges::for_each(batch, [&](const WorkItem* item) { targets.push_back(targetOf(context, *item)); });
        auto found = packer.read(targets);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (taken(*batch[i], found[i])) {
                const SmallSet& set = sets[batch[i]] = std::move(found[i]).value().value_or(SmallSet());
                batch[i]->saved = worker.run.saves() ? std::optional(set.savedState()) : std::nullopt;
                ready.push_back(batch[i]);
            }
        }
    });
    worker.changeInBatches(ready, 1, [&](Items batch) {
        std::vector<const SmallSet*> some;
        std::ranges::for_each(batch, [&](const WorkItem* item) { some.push_back(&sets.at(item)); });
        auto results = packer.pack(some);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (taken(*batch[i], results[i])) {
                noteEdit(context, *batch[i], std::move(results[i]).value().value_or(Edited()));
            }
        }
    });
}

} // namespace

bool isSmallSetToPack(const JobContext& context, const WorkItem& item) {
    return item.action == Action::Migrate && SetPacker::converts(item.scheme, context.spec.target) &&
           item.bytesFreed >= 0 && item.state == ItemState::Pending && !item.saved &&
           membersSaved(item.list(), item.journalBytes) <=
               std::min(SetPacker::mostMembers, context.keyspace.settings().cap);
}

Change changeOf(const JobSpec& spec, const WorkItem& item) {
    return {item.action, spec.target, spec.forgetIds};
}

Target targetOf(const JobContext& context, const WorkItem& item) {
    return {item.list(), item.scheme, context.nodeNamed(item.foundOn)};
}

void estimate(const JobContext& context, const ListInfo& list, Action action, WorkItem& item) {
    item.action = action;
    const Forecast expected = forecast(list, changeOf(context.spec, item), context.keyspace);
    item.bytesFreed = expected.bytesFreed;
    item.bytesPerUser = expected.bytesPerUser;
    item.journalBytes = expected.journalBytes;
    item.state = expected.outcome == ChangeOutcome::Changed ? ItemState::Pending
                 : expected.outcome == ChangeOutcome::Waits ? ItemState::Waiting
                                                            : ItemState::Skipped;
}

void saveLists(Items items, InstanceWorker& worker) {
    JobContext& context = worker.run.context;
    // One that is in flight may have changed already, so its first saved state is the true one.
    const std::vector<WorkItem*> unsaved = itemsWhere(items, [](const WorkItem& item) { return !item.saved; });
    makeRoomInJournal(worker.run, unsaved);
    worker.pacer.inBatches(unsaved, 1, [&](Items batch) {
        auto states = ListEditor(context.keyspace).save(editsOf(context, batch));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (states[i].ok()) {
                batch[i]->saved = std::move(states[i]).value();
            } else {
                batch[i]->noteError(states[i].error());
            }
        }
    });
    for (WorkItem* item : unsaved) {
        if (item->saved && item->saved->pagedSize > 0) {
            saveBigSet(context, *item, worker);
        }
    }
}

void changeLists(Items items, InstanceWorker& worker) {
    JobContext& context = worker.run.context;
    const auto small = itemsWhere(items, [&](const WorkItem& item) { return isSmallSetToPack(context, item); });
    if (!small.empty() && SetPacker(context.keyspace).possible()) {
        packSmallSets(context, small, worker);
    }
    if (worker.run.saves()) {
        saveLists(itemsWhere(items, &WorkItem::ready), worker);
    }
    const std::vector<WorkItem*> ready =
        itemsWhere(items, [&](const WorkItem& item) { return item.ready() && (item.saved || !worker.run.saves()); });
    worker.changeInBatches(ready, 1, [&](Items batch) {
        auto results = ListEditor(context.keyspace).apply(editsOf(context, batch));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (results[i].ok()) {
                noteEdit(context, *batch[i], std::move(results[i]).value());
            } else {
                batch[i]->noteError(results[i].error());
            }
        }
        repairToo(context, batch);
    });
}

} // namespace unread::ops
