#include "ops/jobs/contract/instance_worker.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/support/async.h"
#include "redis/parallel.h"

#include <algorithm>
#include <unordered_map>

namespace unread::ops {
namespace {

constexpr Millis pauseBetweenTries{250};
/// A batch does not end amid the lists of a user who has no more than this, since SetPacker takes them together.
constexpr std::size_t mostListsKeptTogether = 16;

std::int64_t journalBytesOf(const Chunk& chunk) {
    std::int64_t bytes = 0;
    std::ranges::for_each(chunk.items, [&](const WorkItem& item) { bytes += item.journalBytes; });
    return bytes;
}

/// The instance may have left the fleet since its lists were found. Routing follows them anyway.
redis::Node& nodeToPaceBy(JobContext& context, const std::string& instance) {
    const auto named = attempt([&] { return &context.fleet.instance(instance); });
    return named.ok() ? *named.value() : *context.keyspace.client().seeds().front();
}

bool answers(redis::Node& node) {
    const auto pong = attempt([&] { return node.call({"PING"}); });
    return pong.ok() || pong.error().kind() == ErrorKind::Denied;
}

/// A list's work for the server grows with its ids, up to about a cap's worth. It also grows with the number of its
/// user's lists, since a script reads through the user's whole key.
std::size_t weightOf(const WorkItem& item, std::size_t listsOfUser) {
    return static_cast<std::size_t>(std::clamp<std::int64_t>(item.journalBytes / 128, 1, 16)) + listsOfUser / 16;
}

} // namespace

void RunContext::workThroughItems(const Apply& apply, Order order) {
    constexpr std::size_t fewestToShare = 16;
    reachedItems = !context.control.stoppedAs();
    std::map<std::string, std::vector<std::int64_t>> byInstance;
    for (const auto& [id, instance] : records.chunks(JobRecords::Holding::OpenItems)) {
        byInstance[instance].push_back(id);
    }
    std::vector<std::pair<std::string, std::span<const std::int64_t>>> shares;
    for (const auto& [instance, ids] : byInstance) {
        // A server works for one share while another is with the journal, or with the other fleet of a copy.
        const bool shared = context.spec.fullSpeed && order == Order::Any && ids.size() >= fewestToShare;
        const std::size_t count = !shared ? 1 : context.traits.reach == JobReach::NewFleet ? 4 : 2;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t first = ids.size() * i / count;
            shares.emplace_back(instance, std::span(ids).subspan(first, ids.size() * (i + 1) / count - first));
        }
    }
    inParallel(shares.size(), [&](std::size_t i) {
        try {
            InstanceWorker(*this, shares[i].first).workThrough(shares[i].second, apply);
        } catch (...) {
            context.control.interrupt();
            throw;
        }
    });
}

ItemPacer::ItemPacer(JobContext& context, const std::string& instance)
    : Pacer(nodeToPaceBy(context, instance), context.spec.fullSpeed), context_(context) {}

void ItemPacer::inBatches(Items items, int roundTrips, const BatchWork& work,
                          const std::function<std::vector<WorkItem*>(Items)>& admit) {
    const bool ofLists = context_.subject() == JobSubject::Lists;
    std::unordered_map<std::string_view, std::size_t> listsOfUser;
    for (const WorkItem* item : ofLists ? items : Items()) {
        ++listsOfUser[item->list().user];
    }
    while (!items.empty()) {
        std::size_t count = 0;
        std::size_t weight = 0;
        // Keys and members go many to a command, which could not be cut up.
        const std::size_t wanted = ofLists ? flightSize() : batchSize();
        const auto continuesUser = [&] {
            const std::string& user = items[count]->list().user;
            return user == items[count - 1]->list().user && listsOfUser[user] <= mostListsKeptTogether;
        };
        while (count < items.size() && (weight < wanted || (ofLists && continuesUser()))) {
            const WorkItem& item = *items[count++];
            weight += weightOf(item, ofLists ? listsOfUser[item.list().user] : 0);
        }
        const Items batch = items.first(count);
        items = items.subspan(count);
        if (const auto admitted = admit ? admit(batch) : std::vector<WorkItem*>(); !admit || !admitted.empty()) {
            inFlight(weight, roundTrips, [&] { work(admit ? Items(admitted) : batch); });
        }
        if (std::ranges::all_of(batch, &WorkItem::troubled)) {
            std::ranges::for_each(items, [&](WorkItem* item) {
                item->noteError({ErrorKind::Unreachable, batch[0]->remark});
            });
            return;
        }
        rest(weight, context_.control.stopToken());
    }
}

InstanceWorker::InstanceWorker(RunContext& runContext, std::string address)
    : run(runContext), instance(std::move(address)), node_(nodeToPaceBy(context_, instance)) {}

std::size_t InstanceWorker::chunksAtOnce(SteadyClock::duration roundTrip, bool fullSpeed) {
    constexpr std::chrono::microseconds roundTripPerChunk{2500};
    return static_cast<std::size_t>(std::clamp<std::int64_t>(roundTrip / roundTripPerChunk, fullSpeed ? 2 : 1, 16));
}

void InstanceWorker::workThrough(std::span<const std::int64_t> chunks, const RunContext::Apply& apply) {
    const std::size_t atOnce = chunksAtOnce(pacer.roundTrip(), context_.spec.fullSpeed);
    for (auto next = chunks.begin(); next != chunks.end() && context_.control.proceed();) {
        chunk_ = run.records.load(*next++);
        for (std::int64_t bytes = journalBytesOf(chunk_);
             next != chunks.end() && chunk_.appended.size() + 1 < atOnce && bytes < mostBytesAtOnce;) {
            Chunk more = run.records.load(*next++);
            bytes += journalBytesOf(more);
            chunk_.append(std::move(more));
        }
        const JobTotals before = chunk_.totals();
        settleChunk(apply);
        const JobTotals more = chunk_.totals().add(before, -1);
        context_.control.advance(more.changed + more.skipped + more.failed, more);
        run.records.store(chunk_);
    }
}

void InstanceWorker::settleChunk(const RunContext::Apply& apply) {
    std::vector<WorkItem*> open = chunk_.openItems();
    while (!open.empty() && !abandonedFor_ && context_.control.proceed()) {
        const std::size_t tried = open.size();
        std::ranges::for_each(open, [](WorkItem* item) { item->remark = {}; });
        apply(open, *this);
        open = chunk_.openItems();
        if (open.size() < tried && !patienceSpent_) {
            troubleSince_.reset();
        }
        const std::vector<WorkItem*> troubled = itemsWhere(open, &WorkItem::troubled);
        if (troubled.empty()) {
            continue;
        }
        troubleSince_ = troubleSince_.value_or(SteadyClock::now());
        if (SteadyClock::now() < *troubleSince_ + context_.patience()) {
            run.records.store(chunk_);
            sleepUnlessStopped(pauseBetweenTries, context_.control.stopToken());
            continue;
        }
        patienceSpent_ = true;
        if (open.size() == chunk_.items.size() && !answers(node_)) {
            abandonedFor_ = troubled.front()->remark;
        }
        std::ranges::for_each(troubled, [](WorkItem* item) { item->settle(ItemState::Failed, item->remark); });
        open = chunk_.openItems();
    }
    if (const auto& cause = abandonedFor_) {
        std::ranges::for_each(open, [&](WorkItem* item) { item->settle(ItemState::Failed, *cause); });
    }
}

void InstanceWorker::changeInBatches(Items items, int roundTrips, const BatchWork& work) {
    recordIntent(items);
    changePacer_.inBatches(items, roundTrips, work, std::bind_front(&InstanceWorker::itemsThatFit, this));
}

void InstanceWorker::savePages(const WorkItem& item, std::int64_t first,
                               std::span<const std::vector<std::string>> pages) {
    run.records.storePages(chunk_.keyOf(item), first, pages);
}

void InstanceWorker::reserveMemory(std::int64_t bytes) {
    try {
        headroom_.take(bytes);
    } catch (const Error& error) {
        // After a failover the keys are on another instance, and it is not known which.
        const auto primaries = attempt([&] { return allPrimaries(context_.fleet); });
        if (error.kind() == ErrorKind::OutOfMemory || !primaries.ok() ||
            std::ranges::count(primaries.value(), &node_) > 0) {
            throw;
        }
        for (redis::Node* node : primaries.value()) {
            MemoryHeadroom(*node).take(bytes);
        }
    }
}

std::vector<WorkItem*> InstanceWorker::itemsThatFit(Items batch) {
    const auto growth = [](const WorkItem* item) {
        return item->bytesFreed < 0 ? item->bytesPerUser - item->bytesFreed : 0;
    };
    std::int64_t bytes = 0;
    std::ranges::for_each(batch, [&](const WorkItem* item) { bytes += growth(item); });

    const auto room = attempt([&] { reserveMemory(bytes); });
    std::vector<WorkItem*> fitting;
    for (WorkItem* item : batch) {
        if (room.ok() || growth(item) == 0) {
            fitting.push_back(item);
        } else {
            item->noteError(room.error());
        }
    }
    return fitting;
}

void InstanceWorker::pause() {
    if (!context_.spec.fullSpeed) {
        constexpr Millis longest{5};
        std::this_thread::sleep_for(std::min<SteadyClock::duration>(SteadyClock::now() - lastPause_, longest));
        lastPause_ = SteadyClock::now();
    }
}

void InstanceWorker::recordIntent(Items items) {
    if (!run.saves() || items.empty()) {
        return;
    }
    // Only the record says "in flight". Here it is still known that nothing was sent.
    std::vector<ItemState> states;
    for (WorkItem* item : items) {
        states.push_back(std::exchange(item->state, ItemState::InFlight));
    }
    run.records.store(chunk_);
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i]->state = states[i];
    }
}

} // namespace unread::ops
