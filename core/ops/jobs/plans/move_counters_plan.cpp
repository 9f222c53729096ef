#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/plans.h"
#include "unread/list_reader.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/batch.h"
#include "words/common.h"

// Counts go from the main store to the counter store while writers are paused. A count is written there before it
// is removed here, and never over another. The saved state's image says whether it came from a counter or a plain set,
// and its digest whether the list had ids. An item has a `left` once its count has been moved. If a restart opens it
// again, its copy is the one to keep.
namespace unread::ops {
namespace {

constexpr auto countKeptChangingText =
    WORDING("countKeptChanging", "its count kept changing; were the writers paused?");

constexpr std::string_view fromCounter = "counter";

constexpr std::string_view withIds = "ids";
constexpr std::int64_t counterJournalBytes = 100;
constexpr std::int64_t bytesPerCounter = 150;

/// The fleet as it was before it had a counter store.
FleetSpec withoutCounterStore(FleetSpec spec) {
    if (!spec.config.counters) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("addCounterStore", "the fleet has no counter store; add [counters] to its file first"));
    }
    spec.config.counters.reset();
    return spec;
}

struct CountOffer {
    Batch::Ticket write;
    Batch::Ticket read;
};

/// Writes the count unless the key holds one, and then asks what it holds.
CountOffer offerCount(Batch& batch, const KeyAddress& counter, const ListMark& mark) {
    redis::Command set{"SET", counter.key, std::to_string(mark.count), "NX"};
    if (mark.expiresAt != 0) {
        set.add("PX").add(std::max<std::int64_t>(1, mark.expiresAt - unixMillis(systemTime())));
    }
    return {batch.add(*counter.client, counter.route, std::move(set)), batch.add("GET", counter)};
}

/// Nothing if the server refused the count. A lost connection is thrown, even if the read was answered on the next.
std::optional<std::string> heldAfter(Batch& batch, const CountOffer& offer) {
    auto held = batch[offer.read].value().optionalText();
    const Result<redis::Reply>& written = batch[offer.write];
    if (!held && !written.ok() && written.error().kind() == ErrorKind::OutcomeUnknown) {
        throw Error(written.error());
    }
    return held;
}

/// Runs `step(i)` for each item that is open and has met no trouble.
template <class Step>
void forEachWithoutError(Items items, const Step& step) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        try {
            if (items[i]->ready()) {
                step(i);
            }
        } catch (const Error& error) {
            items[i]->noteError(error);
        }
    }
}

class MoveCountersPlan : public JobPlan {
public:
    explicit MoveCountersPlan(JobContext& context)
        : context_(context), before_(withoutCounterStore(context.fleet.spec())) {}

    std::vector<SetupStep> prepare() override {
        return {{.run = [this](RunContext& /*run*/) { requireTwoStores(); }}};
    }

    void find(Findings& findings) override {
        findLists(context_, before_, context_.spec.selection, findings, [&](const ListInfo& list, Finding& finding) {
            list.requireCount();
            if (list.fingerprints) {
                throw Error(ErrorKind::Unsupported,
                            WORDING("packedHasNoCounter",
                                    "a packed or timed list has no counter; migrate it to set-counter or "
                                    "bloom first, with a fleet file that has no [counters]"));
            }
            finding.item.journalBytes = counterJournalBytes + std::ssize(list.id.user);
            finding.item.bytesFreed = list.hasCounter ? list.estimatedBytes - list.idBytes : 0;
            if (list.count == 0 || list.misplaced) {
                finding.item.settle(ItemState::Skipped);
            }
        });
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        if (const auto node = attempt([&] { return &counterNodeOf(item); }); node.ok()) {
            context_.observe([&](auto& seen) { seen.growth[node.value()->address()] += bytesPerCounter; });
        }
    }

    void change(RunContext& run) override {
        run.workThroughItems([this](Items open, InstanceWorker& worker) {
            worker.pacer.inBatches(open, 3, [this](Items batch) { save(batch); });
            const auto ready = itemsWhere(open, &WorkItem::ready);
            worker.changeInBatches(ready, 2, [this](Items batch) { move(batch); });
        });
    }

private:
    /// If the two stores were one, removing a counter here would remove its copy there. An alias can hide that, but
    /// the job's lease, which is on every main server, would show.
    void requireTwoStores() {
        redis::Client& counters = context_.keyspace.client(StoreKind::Counters);
        for (const redis::Route& route : counters.routesOfShared(leaseKey)) {
            if (counters.call(route, {"EXISTS", leaseKey}).integer() != 0) {
                throw Error(
                    ErrorKind::InvalidInput,
                    WORDING("storesAreOne",
                            "%1 is in the counter store and also a main server, so its counters cannot be moved")(
                        counters.node(route).address()));
            }
        }
    }

    redis::Node& counterNodeOf(const WorkItem& item) {
        const KeyAddress counter = context_.keyspace.locateByRule(KeyKind::Counter, item.list());
        return counter.client->node(counter.route);
    }

    /// Whether a list that an earlier try saved has been written to or read since. A counter that has gone from beside
    /// its ids was removed by that try.
    static bool hasMovedOn(const SavedState& saved, const ListInfo& here) {
        if (saved.image == fromCounter && !here.hasCounter) {
            return saved.mark.digest == withIds && !here.holdsIds;
        }
        return here.count != saved.mark.count;
    }

    /// Takes back the copy of a count that is out of date, so that the list can be moved afresh.
    void withdraw(WorkItem& item) {
        const KeyAddress copy = context_.keyspace.locate(KeyKind::Counter, item.list());
        if (copy.client->call(copy.route, {"GET", copy.key}).optionalText() ==
            std::to_string(item.saved.value_or(SavedState()).mark.count)) {
            copy.client->call(copy.route, {"UNLINK", copy.key});
        }
        item.saved.reset();
        item.state = ItemState::Pending;
    }

    void save(Items items) {
        const std::vector<ListId> lists = listsOf(items);
        const auto here = ListReader(before_.keyspace()).readAll(lists);
        const auto there = ListReader(context_.keyspace).readCounts(lists);
        forEachWithoutError(items, [&](std::size_t i) {
            const ListInfo& list = here[i].value();
            list.requireCount();
            const auto& saved = items[i]->saved;
            if (saved && items[i]->left && saved->mark.digest == withIds && !list.holdsIds && !list.hasCounter) {
                // It has been read since, so a missing copy must not be made again.
                items[i]->settle(ItemState::Changed);
                return;
            }
            if (saved && (items[i]->left || !hasMovedOn(*saved, list))) {
                return;
            }
            if (items[i]->saved) {
                withdraw(*items[i]);
                items[i]->remark = countKeptChangingText;
                return;
            }
            // A set alone whose counter is in the store already has been moved before.
            if (list.count == 0 || (!list.hasCounter && there[i].value().hasCounter)) {
                items[i]->settle(ItemState::Skipped);
                return;
            }
            items[i]->saved = SavedState{{list.count.value_or(0), list.ttl ? unixMillis(systemTime() + *list.ttl) : 0,
                                          std::string(list.holdsIds ? withIds : "")},
                                         list.hasCounter ? std::string(fromCounter) : "set"};
        });
    }

    void move(Items items) {
        std::vector<CountOffer> offered(items.size());
        const auto markOf = [&](std::size_t i) { return items[i]->saved.value_or(SavedState()).mark; };
        std::map<redis::Node*, std::int64_t> growth;
        forEachWithoutError(items, [&](std::size_t i) { growth[&counterNodeOf(*items[i])] += bytesPerCounter; });
        std::map<redis::Node*, Result<void>> rooms;
        for (const auto& entry : growth) {
            rooms.emplace(entry.first, attempt([&] { MemoryHeadroom(*entry.first).take(entry.second); }));
        }
        std::vector<bool> inDoubt(items.size());
        Batch offers;
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto room = rooms.find(&counterNodeOf(*items[i])); room != rooms.end()) {
                room->second.value();
            }
            inDoubt[i] = items[i]->state == ItemState::InFlight;
            offered[i] = offerCount(offers, context_.keyspace.locate(KeyKind::Counter, items[i]->list()), markOf(i));
        });
        offers.run();
        Batch removals;
        std::vector<Batch::Ticket> tickets(items.size());
        forEachWithoutError(items, [&](std::size_t i) {
            if (!offers[offered[i].read].ok()) {
                // The write before this read may have run.
                items[i]->state = ItemState::InFlight;
            }
            const auto held = heldAfter(offers, offered[i]);
            if (!held || (!items[i]->left && held != std::to_string(markOf(i).count))) {
                throw Error(
                    ErrorKind::Server,
                    held ? WORDING("otherCountThere",
                                   "the counter store holds another count, %1; were the writers paused?")(
                               inQuotes(*held))
                         : WORDING("counterStoreRefused", "the counter store did not take the count; is it full?"));
            }
            items[i]->state = ItemState::InFlight;
            const KeyAddress old = before_.keyspace().locate(KeyKind::Counter, items[i]->list());
            redis::Command removal(scripts().choose, 1);
            removal.add(old.key).add("");
            if (!items[i]->left) {
                removal.add(*held); // Only if it is still the count that was copied.
            }
            tickets[i] = removals.add(*old.client, old.route, std::move(removal));
        });
        removals.run();
        forEachWithoutError(items, [&](std::size_t i) {
            const std::string& held = removals[tickets[i]].value().text();
            const bool hadCounter = items[i]->saved.value_or(SavedState()).image == fromCounter;
            if (items[i]->left || held == std::to_string(markOf(i).count) ||
                (held.empty() && (inDoubt[i] || !hadCounter))) {
                items[i]->left = markOf(i);
                items[i]->settle(ItemState::Changed);
            } else {
                withdraw(*items[i]);
                items[i]->remark = countKeptChangingText;
            }
        });
    }

    JobContext& context_;
    Fleet before_;
};

/// Puts counters back in the main store. Their copies stay, so the badge is right with either fleet file.
class CounterReverser : public Reverser {
public:
    explicit CounterReverser(JobContext& context)
        : context_(context), before_(withoutCounterStore(context.fleet.spec())) {}

    void check(std::span<const Reversal> reversals) override {
        const std::vector<WorkItem*> items = itemsOf(reversals);
        const std::vector<ListId> lists = listsOf(items);
        const auto now = ListReader(context_.keyspace).readAll(lists);
        forEachWithoutError(items, [&](std::size_t i) {
            const ListInfo& list = now[i].value();
            const ListMark mark = reversals[i].done->saved.value_or(SavedState()).mark;
            const std::int64_t expiresAt = list.ttl ? unixMillis(systemTime() + *list.ttl) : 0;
            if (list.count != mark.count || std::abs(expiresAt - mark.expiresAt) > 2000) {
                items[i]->settle(ItemState::Skipped,
                                 WORDING("counterMovedOn", "its count or expiry time is not as the job left it"));
            }
        });
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& /*worker*/) override {
        check(reversals);
        const std::vector<WorkItem*> items = itemsOf(reversals);
        std::vector<std::optional<CountOffer>> offered(items.size());
        Batch offers;
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto& saved = reversals[i].done->saved; saved && saved->image == fromCounter) {
                offered[i] =
                    offerCount(offers, before_.keyspace().locate(KeyKind::Counter, items[i]->list()), saved->mark);
            }
        });
        offers.run();
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto& offer = offered[i]; offer && !heldAfter(offers, *offer)) {
                throw Error(ErrorKind::Server,
                            WORDING("mainStoreRefused", "the main store did not take the count; is it full?"));
            }
            items[i]->settle(ItemState::Changed);
        });
    }

private:
    JobContext& context_;
    Fleet before_;
};

} // namespace

JobTraits moveCountersJob(const JobSpec& spec) {
    return {
        .verb = WORDING("moveCountersVerb", "Move counters"),
        .icon = "export",
        .purpose = WORDING("moveCountersPurpose", "Move counts to the counter store, once, with the writers paused."),
        .title =
            WORDING("moveCountersTitle", "Move the counters of %1 to the counter store")(spec.selection.describe()),
        .command = WORDING("moveCountersCommand", "Move the counters of %1"),
        .keeps = words::badgesAndLifetimesStay,
        .loses = WORDING("moveCountersLoses",
                         "Writers that do not use the counter store yet would lose their counts, so pause them first."),
        .write = Write::NewData,
        .settles = Setting::Counters,
        .lease = LeaseUse::Always,
        .reach = JobReach::AnyInstance,
        .makePlan = planOf<MoveCountersPlan>,
        .makeReverser = [](JobContext& context, const JobSpec&, JobRecords) -> std::unique_ptr<Reverser> {
            return std::make_unique<CounterReverser>(context);
        }};
}

} // namespace unread::ops
