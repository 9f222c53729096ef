#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/plans.h"
#include "unread/batch.h"
#include "unread/list_reader.h"
#include "unread/scripts.h"
#include "words/jobs.h"

// Counts go from the main store to the counter store while writers are paused. A count is written there before it
// is removed here, and never over another. The snapshot's image says whether it came from a counter or a plain set, and
// its digest whether the list had ids. An item has a `left` once its count has been moved. If a restart opens it again,
// its copy is the one to keep.
namespace unread::ops {
namespace {

constexpr std::string_view fromCounter = "counter";

constexpr std::string_view withIds = "ids";
constexpr std::int64_t counterJournalBytes = 100;
constexpr std::int64_t bytesPerCounter = 150;

/// The fleet as it was before it had a counter store.
FleetSpec withoutCounterStore(FleetSpec spec) {
    if (!spec.config.counters) {
        throw Error(ErrorKind::InvalidInput, words::addCounterStore);
    }
    spec.config.counters.reset();
    return spec;
}

/// Writes the count unless the key holds one, and then asks what it holds.
Batch::Ticket offerCount(Batch& batch, const KeyAddress& counter, const ListMark& mark) {
    redis::Command set{"SET", counter.key, std::to_string(mark.count), "NX"};
    if (mark.expiresAt != 0) {
        set.add("PX").add(std::max<std::int64_t>(1, mark.expiresAt - unixMillis(systemTime())));
    }
    batch.add(*counter.client, counter.route, std::move(set));
    return batch.add("GET", counter);
}

/// Runs `step(i)` for each item that is open and has met no trouble.
template <class Step>
void forEachWithoutError(Lane::Items items, const Step& step) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        try {
            if (items[i]->open() && items[i]->remark.empty()) {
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

    [[nodiscard]] bool bulk() const override { return true; }

    /// If the two stores were one, removing a counter here would remove its copy there. An alias can hide that, but
    /// the job's lease, which is on every main server, would show.
    void prepare() override {
        redis::Client& counters = context_.keyspace.client(StoreKind::Counters);
        for (const redis::Route& route : counters.routesOfShared(leaseKey)) {
            if (!context_.previewing() && counters.call(route, {"EXISTS", leaseKey}).integer() != 0) {
                throw Error(ErrorKind::InvalidInput, words::storesAreOne(counters.node(route).address()));
            }
        }
    }

    void find(Findings& findings) override {
        findLists(context_, before_, context_.spec.selection, findings, [&](const ListInfo& list, Finding& finding) {
            list.requireCount();
            if (list.fingerprints) {
                throw Error(ErrorKind::Unsupported, words::packedHasNoCounter);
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
            growth_[node.value()->address()] += bytesPerCounter;
        }
    }

    [[nodiscard]] std::map<std::string, std::int64_t> growthElsewhere() const override { return growth_; }

    void apply(Chunk& chunk, Lane::Items open, Lane& lane) override {
        lane.inBatches(open, 3, [this](Lane::Items batch) { save(batch); });
        std::vector<WorkItem*> ready;
        forEachWithoutError(open, [&](std::size_t i) { ready.push_back(open[i]); });
        lane.recordIntent(chunk, ready);
        lane.inBatches(ready, 2, [this](Lane::Items batch) { move(batch); });
    }

private:
    redis::Node& counterNodeOf(const WorkItem& item) {
        const KeyAddress counter = context_.keyspace.locateByRule(KeyKind::Counter, item.list);
        return counter.client->node(counter.route);
    }

    /// Whether a list that an earlier try saved has been written to or read since. A counter that has gone from beside
    /// its ids was removed by that try.
    static bool hasMovedOn(const Snapshot& saved, const ListInfo& here) {
        if (saved.image == fromCounter && !here.hasCounter) {
            return saved.mark.digest == withIds && !here.holdsIds;
        }
        return here.count != saved.mark.count;
    }

    /// Takes back the copy of a count that is out of date, so that the list can be moved afresh.
    void withdraw(WorkItem& item) {
        const KeyAddress copy = context_.keyspace.locate(KeyKind::Counter, item.list);
        if (copy.client->call(copy.route, {"GET", copy.key}).optionalText() ==
            std::to_string(item.saved.value_or(Snapshot()).mark.count)) {
            copy.client->call(copy.route, {"UNLINK", copy.key});
        }
        item.saved.reset();
        item.state = ItemState::Pending;
    }

    void save(Lane::Items items) {
        std::vector<ListId> lists;
        for (const WorkItem* item : items) {
            lists.push_back(item->list);
        }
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
                items[i]->remark = words::countKeptChanging;
                return;
            }
            // A set alone whose counter is in the store already has been moved before.
            if (list.count == 0 || (!list.hasCounter && there[i].value().hasCounter)) {
                items[i]->settle(ItemState::Skipped);
                return;
            }
            items[i]->saved = Snapshot{{list.count.value_or(0), list.ttl ? unixMillis(systemTime() + *list.ttl) : 0,
                                        std::string(list.holdsIds ? withIds : "")},
                                       list.hasCounter ? std::string(fromCounter) : "set"};
        });
    }

    void move(Lane::Items items) {
        std::vector<Batch::Ticket> tickets(items.size());
        const auto markOf = [&](std::size_t i) { return items[i]->saved.value_or(Snapshot()).mark; };
        std::map<redis::Node*, std::int64_t> growth;
        forEachWithoutError(items, [&](std::size_t i) { growth[&counterNodeOf(*items[i])] += bytesPerCounter; });
        std::map<redis::Node*, Result<void>> rooms;
        for (const auto& entry : growth) {
            rooms.emplace(entry.first, attempt([&] { Room(*entry.first).take(entry.second); }));
        }
        std::vector<bool> inDoubt(items.size());
        Batch offers;
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto room = rooms.find(&counterNodeOf(*items[i])); room != rooms.end()) {
                room->second.value();
            }
            inDoubt[i] = items[i]->state == ItemState::InFlight;
            tickets[i] = offerCount(offers, context_.keyspace.locate(KeyKind::Counter, items[i]->list), markOf(i));
        });
        offers.run();
        Batch removals;
        forEachWithoutError(items, [&](std::size_t i) {
            if (!offers[tickets[i]].ok()) {
                // The write before this read may have run.
                items[i]->state = ItemState::InFlight;
            }
            const auto held = offers[tickets[i]].value().optionalText();
            if (!held || (!items[i]->left && held != std::to_string(markOf(i).count))) {
                throw Error(ErrorKind::Server,
                            held ? words::otherCountThere(inQuotes(*held)) : words::counterStoreRefused);
            }
            items[i]->state = ItemState::InFlight;
            const KeyAddress old = before_.keyspace().locate(KeyKind::Counter, items[i]->list);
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
            const bool hadCounter = items[i]->saved.value_or(Snapshot()).image == fromCounter;
            if (items[i]->left || held == std::to_string(markOf(i).count) ||
                (held.empty() && (inDoubt[i] || !hadCounter))) {
                items[i]->left = markOf(i);
                items[i]->settle(ItemState::Changed);
            } else {
                withdraw(*items[i]);
                items[i]->remark = words::countKeptChanging;
            }
        });
    }

    JobContext& context_;
    Fleet before_;
    std::map<std::string, std::int64_t> growth_;
};

/// Puts counters back in the main store. Their copies stay, so the badge is right with either fleet file.
class CounterReverser : public Reverser {
public:
    explicit CounterReverser(JobContext& context)
        : context_(context), before_(withoutCounterStore(context.fleet.spec())) {}

    [[nodiscard]] bool bulk() const override { return true; }

    void check(std::span<const Reversal> reversals) override {
        const std::vector<WorkItem*> items = itemsOf(reversals);
        std::vector<ListId> lists;
        for (const WorkItem* item : items) {
            lists.push_back(item->list);
        }
        const auto now = ListReader(context_.keyspace).readAll(lists);
        forEachWithoutError(items, [&](std::size_t i) {
            const ListInfo& list = now[i].value();
            const ListMark mark = reversals[i].done->saved.value_or(Snapshot()).mark;
            const std::int64_t expiresAt = list.ttl ? unixMillis(systemTime() + *list.ttl) : 0;
            if (list.count != mark.count || std::abs(expiresAt - mark.expiresAt) > 2000) {
                items[i]->settle(ItemState::Skipped, words::counterMovedOn);
            }
        });
    }

    void reverse(std::span<const Reversal> reversals, Lane& /*lane*/) override {
        check(reversals);
        const std::vector<WorkItem*> items = itemsOf(reversals);
        std::vector<std::optional<Batch::Ticket>> tickets(items.size());
        Batch offers;
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto& saved = reversals[i].done->saved; saved && saved->image == fromCounter) {
                tickets[i] =
                    offerCount(offers, before_.keyspace().locate(KeyKind::Counter, items[i]->list), saved->mark);
            }
        });
        offers.run();
        forEachWithoutError(items, [&](std::size_t i) {
            if (const auto& ticket = tickets[i]; ticket && offers[*ticket].value().isNil()) {
                throw Error(ErrorKind::Server, words::mainStoreRefused);
            }
            items[i]->settle(ItemState::Changed);
        });
    }

private:
    static std::vector<WorkItem*> itemsOf(std::span<const Reversal> reversals) {
        std::vector<WorkItem*> items;
        for (const Reversal& reversal : reversals) {
            items.push_back(reversal.item);
        }
        return items;
    }

    JobContext& context_;
    Fleet before_;
};

} // namespace

JobTraits moveCountersJob(const JobSpec& spec) {
    return {.verb = words::moveCountersVerb,
            .icon = "export",
            .purpose = words::moveCountersPurpose,
            .title = words::moveCountersTitle(spec.selection.describe()),
            .command = words::moveCountersCommand,
            .keeps = words::badgesAndLifetimesStay,
            .loses = words::moveCountersLoses,
            .write = Write::NewData,
            .settles = Setting::Counters,
            .writesElsewhere = true,
            .makePlan = planOf<MoveCountersPlan>,
            .makeReverser = [](JobContext& context, const JobSpec&, JobRecords) -> std::unique_ptr<Reverser> {
                return std::make_unique<CounterReverser>(context);
            }};
}

} // namespace unread::ops
