// Drops the old fleet's keys after a move. An item's saved state has the first page of its key, and the journal's pages
// have the rest.

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/contract/paged_growth.h"
#include "ops/jobs/move/key_pages.h"
#include "ops/jobs/move/move.h"
#include "ops/jobs/plans/key_items.h"
#include "unread/servers/batch.h"
#include "unread/tools/shape_readers.h"
#include "words/common.h"

#include <algorithm>
#include <filesystem>

namespace unread::ops {
namespace {

struct OldKey {
    KeyAddress address{};
    KeyKind kind = KeyKind::Set;
};

OldKey oldKeyOf(JobContext& context, const WorkItem& item) {
    const ParsedKey parsed = context.keyspace.layout().parse(item.key()).value_or(ParsedKey());
    redis::Client& client = context.keyspace.client(context.keyspace.storeOf(parsed.kind));
    return {{&client, client.routeAsFound(item.key(), parsed.user, context.fleet.instance(item.foundOn)), item.key()},
            parsed.kind};
}

/// Sends the commands that `ask` queues for each open item, and gives `take` their replies. An item fails by itself.
template <class Ask, class Take>
void exchange(JobContext& context, Items items, const Ask& ask, const Take& take) {
    Batch batch;
    std::vector<std::vector<Batch::Ticket>> tickets(items.size());
    const auto guarded = [&](std::size_t i, const auto& work) {
        const auto outcome = items[i]->ready() ? attempt(work) : Result<void>();
        if (!outcome.ok() && outcome.error().kind() == ErrorKind::Storage) {
            outcome.value();
        } else if (!outcome.ok()) {
            items[i]->noteError(outcome.error());
        }
    };
    for (std::size_t i = 0; i < items.size(); ++i) {
        guarded(i, [&] { tickets[i] = ask(batch, *items[i], oldKeyOf(context, *items[i])); });
    }
    batch.run();
    for (std::size_t i = 0; i < items.size(); ++i) {
        guarded(i, [&] {
            std::vector<redis::Reply> replies;
            std::ranges::transform(tickets[i], std::back_inserter(replies),
                                   [&](const auto& one) { return std::move(batch[one]).value(); });
            take(*items[i], replies);
        });
    }
}

/// A bare counter's template also matches the service's other strings, such as the time of a user's last read.
std::vector<Finding> onlyCounts(std::vector<Finding> found, redis::Node& node) {
    std::vector<redis::Command> reads;
    std::ranges::transform(found, std::back_inserter(reads), [](const Finding& one) {
        return redis::Command{"GETRANGE", one.item.key(), "0", "20"};
    });
    const auto values = node.pipeline(reads);
    std::vector<Finding> counts;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (values[i].ok() && readsAsCount(values[i].value().bytes)) {
            counts.push_back(std::move(found[i]));
        }
    }
    return counts;
}

class DropOldPlan : public JobPlan {
public:
    explicit DropOldPlan(JobContext& context)
        : context_(context), move_(context.fleet, context.destination(context.spec.source)) {}

    std::vector<SetupStep> prepare() override {
        return {{.run = [this](RunContext& /*run*/) { requireFinished(); }}};
    }

    void find(Findings& findings) override {
        context_.control.beginPhase(JobPhase::Finding, 0);
        std::ranges::for_each(countKeys(context_.fleet),
                              [&](const auto& node) { context_.control.growTotal(node.second); });
        const ScanOptions options{.fullSpeed = context_.spec.fullSpeed,
                                  .readLists = false,
                                  .patience = context_.patience(),
                                  .stop = context_.control.stopToken()};
        const auto failures = scanFleet(context_.fleet, options, [&](const ScanPage& page) {
            std::vector<Finding> found;
            std::vector<redis::Command> sizes;
            for (const ParsedKey& key : page.keys) {
                if (!move_.pair().belongsToNew(key, *page.node)) {
                    const std::string name = context_.keyspace.layout().key(key.kind, key.user, key.type);
                    found.push_back({page.node->address(), 0, {KeyItem{name}, page.node->address()}});
                    sizes.push_back({"MEMORY", "USAGE", name});
                }
            }
            const auto replies = page.node->pipeline(sizes);
            for (std::size_t i = 0; i < found.size(); ++i) {
                found[i].item.bytesFreed = replies[i].ok() ? replies[i].value().number : 0;
                found[i].item.journalBytes = found[i].item.bytesFreed / 2;
            }
            if (context_.keyspace.config().shape() == Scheme::Counter) {
                found = onlyCounts(std::move(found), *page.node);
            }
            findings.add(found);
            context_.control.advance(std::ssize(page.keys) + std::ssize(page.otherKeys));
            return context_.control.proceed();
        });
        std::ranges::for_each(failures, [&](const Error& failure) { context_.fail(failure.phrase()); });
    }

    void change(RunContext& run) override {
        move_.record().update([](MoveState& state) { state.dropped = true; });
        run.workThroughItems([this](Items open, InstanceWorker& worker) {
            worker.pacer.inBatches(open, 3, [&](Items batch) { save(batch, worker); });
            requireNewIsWhole();
            worker.changeInBatches(open, 1, [this](Items batch) {
                exchange(
                    context_, batch,
                    [](Batch& all, WorkItem&, const OldKey& key) {
                        return std::vector{all.add("UNLINK", key.address)};
                    },
                    [](WorkItem& item, auto&) { item.settle(ItemState::Changed); });
            });
        });
    }

    void summarize(JobReport& report) override {
        if (const auto loss = lossOfNew(move_.status())) {
            report.applied() ? context_.fail(*loss) : context_.warn(*loss);
        }
    }

private:
    void requireFinished() const {
        const MoveStatus status = move_.status();
        if (!status.offers(MoveAction::DropOld)) {
            throw Error(ErrorKind::Busy, words::moveIsAt(movePhaseNames(status.state.phase), "finished"));
        }
        std::vector<Phrase> objections = status.writersNotFollowing();
        if (const auto loss = lossOfNew(status)) {
            objections.push_back(*loss);
        }
        if (status.state.shares != move_.pair().shares()) {
            objections.emplace_back(
                WORDING("sharingChanged",
                        "The fleets do not share the servers that they shared during the copy; check both files."));
        }
        if (!objections.empty()) {
            throw Error(ErrorKind::Busy, words::stepRefused(words::joined(objections, words::then)));
        }
    }

    /// The old keys may then be the last copy of what the new fleet has lost.
    [[nodiscard]] std::optional<Phrase> lossOfNew(const MoveStatus& status) const {
        if (context_.spec.force || status.state.phase != MovePhase::Finished) {
            return std::nullopt;
        }
        if (const std::vector<Phrase> harm = status.harmTo(Side::New); !harm.empty()) {
            const Phrase repair = words::then(words::joined(harm, words::then), words::repairFirst);
            return status.state.dropped ? words::then(repair, words::undoTheDrop) : repair;
        }
        const std::vector<ServerMark>& marks = status.state.sides.fresh.marks;
        for (const ServerLook& look : status.servers.fresh) {
            if (look.lossSince(marks) == Loss::Unknown) {
                return words::then(look.describeLoss(marks),
                                   WORDING("dropNeedsProof", "The old keys stay until every new server answers and "
                                                             "allows INFO. To drop them all the same, use --force."));
            }
        }
        return std::nullopt;
    }

    void requireNewIsWhole() {
        const std::lock_guard lock(mutex_);
        if (SteadyClock::now() > lastLook_ + std::chrono::seconds(1)) {
            if (const auto loss = lossOfNew(move_.status())) {
                throw Error(ErrorKind::Busy, *loss);
            }
            lastLook_ = SteadyClock::now();
        }
    }

    void save(Items batch, InstanceWorker& worker) {
        std::map<const WorkItem*, std::string> types;
        const auto askType = [](Batch& all, WorkItem&, const OldKey& key) {
            return key.kind == KeyKind::Packed ? std::vector{all.add("TYPE", key.address)}
                                               : std::vector<Batch::Ticket>();
        };
        exchange(context_, batch, askType, [&](WorkItem& item, std::vector<redis::Reply>& replies) {
            const bool isHash = !replies.empty() && replies[0].text() == "hash";
            types[&item] = redisTypeOf(isHash ? KeyKind::Hash : oldKeyOf(context_, item).kind);
        });
        const auto ask = [&](Batch& all, WorkItem& item, const OldKey& key) {
            return std::vector{all.add("PTTL", key.address), all.add(*key.address.client, key.address.route,
                                                                     KeyPages(types.at(&item), item.key()).next())};
        };
        exchange(context_, batch, ask, [&](WorkItem& item, std::vector<redis::Reply>& replies) {
            const std::int64_t ttl = replies[0].integer();
            if (ttl == -2) {
                const bool wasSent = item.state == ItemState::InFlight && item.saved;
                item.settle(wasSent ? ItemState::Changed : ItemState::Skipped);
                return;
            }
            const KeyAddress key = oldKeyOf(context_, item).address;
            KeyPages pages(types.at(&item), item.key());
            SavedState saved{{0, ttl < 0 ? 0 : unixMillis(systemTime()) + ttl, types.at(&item)},
                             encodeTexts(pages.take(replies[1]))};
            for (; !pages.done() && worker.run.saves(); worker.pause()) {
                if (const std::array page{pages.take(key.client->call(key.route, pages.next()))}; !page[0].empty()) {
                    worker.savePages(item, saved.pagedSize++, page);
                }
            }
            item.saved = std::move(saved);
        });
    }

    JobContext& context_;
    Move move_;
    std::mutex mutex_;
    SteadyClock::time_point lastLook_;
};

/// Puts back each key that nobody has written since.
class DropOldReverser : public Reverser {
public:
    DropOldReverser(JobContext& context, const JobSpec& done, JobRecords saved)
        : context_(context), newFleetFile_(done.source), saved_(saved) {}

    void check(std::span<const Reversal> reversals) override {
        std::map<const WorkItem*, const SavedState*> saved;
        exchange(
            context_, savedItemsOf(reversals, saved),
            [](Batch& all, WorkItem&, const OldKey& key) { return std::vector{all.add("EXISTS", key.address)}; },
            [&](WorkItem& item, std::vector<redis::Reply>& replies) {
                if (lifeLeft(saved.at(&item)->mark).value_or(Millis(1)) <= Millis(0)) {
                    item.settle(ItemState::Skipped, words::contentsExpired);
                } else if (replies[0].integer() == 1 && item.state != ItemState::InFlight) {
                    item.settle(ItemState::Skipped, words::keyMovedOn);
                }
            });
    }

    void reverse(std::span<const Reversal> reversals, InstanceWorker& worker) override {
        check(reversals);
        std::map<const WorkItem*, const SavedState*> saved;
        const auto restore = [&](Batch& all, WorkItem& item, const OldKey& key) {
            const SavedState& before = *saved.at(&item);
            const KeyPages pages(before.mark.digest.empty() ? redisTypeOf(key.kind) : before.mark.digest, item.key());
            std::vector<std::string> values = decodeTexts(before.image);
            PagedGrowth growth;
            const auto put = [&](const std::vector<std::string>& some) {
                worker.reserveMemory(growth.add(some));
                return pages.writing(some);
            };
            if (item.state == ItemState::InFlight && key.kind == KeyKind::List) {
                // What an earlier try has pushed would be there twice.
                key.address.client->call(key.address.route, {"UNLINK", key.address.key});
            }
            for (std::int64_t page = 0; page < before.pagedSize; ++page, worker.pause()) {
                item.state = ItemState::InFlight;
                if (!values.empty()) {
                    key.address.client->call(key.address.route, put(values));
                }
                values = saved_.page(item.origin, page);
            }
            std::vector<Batch::Ticket> tickets;
            if (!values.empty()) {
                tickets.push_back(all.add(*key.address.client, key.address.route, put(values)));
            }
            if (const auto life = lifeLeft(before.mark)) {
                tickets.push_back(all.add("PEXPIRE", key.address, {std::to_string(life->count())}));
            }
            return tickets;
        };
        exchange(context_, savedItemsOf(reversals, saved), restore,
                 [](WorkItem& item, auto&) { item.settle(ItemState::Changed); });
    }

    void finish() override {
        const auto noted = attempt([&] {
            Move(context_.fleet, context_.destination(newFleetFile_)).record().update([](MoveState& state) {
                state.dropped = false;
            });
        });
        if (!noted.ok()) {
            context_.warn(words::fullStop(noted.error().phrase()));
        }
    }

private:
    static std::vector<WorkItem*> savedItemsOf(std::span<const Reversal> reversals,
                                               std::map<const WorkItem*, const SavedState*>& saved) {
        std::vector<WorkItem*> items;
        for (const auto& [item, done] : reversals) {
            if (done->saved) {
                saved[item] = &*done->saved;
                items.push_back(item);
            }
        }
        return items;
    }

    JobContext& context_;
    std::string newFleetFile_;
    JobRecords saved_;
};

} // namespace

JobTraits dropOldJob(const JobSpec& spec) {
    return {
        .verb = WORDING("dropOldVerb", "Drop"),
        .icon = "trash",
        .title = WORDING("dropOldTitle", "Drop the old keys after the move to %1")(
            printable(std::filesystem::path(spec.source).filename().string())),
        .command = WORDING("dropOldCommand", "Drop %1"),
        .keeps = WORDING("dropOldKeeps", "The new fleet stays as it is, with the lists that both fleets share."),
        .loses = WORDING("dropOldLoses", "The old fleet's lists and pins are gone from the servers."),
        .subject = JobSubject::Keys,
        .destructive = true,
        .selectsLists = false,
        .write = Write::Keys,
        .lease = LeaseUse::Always,
        .takesShapes = true,
        .makePlan = planOf<DropOldPlan>,
        .makeReverser = [](JobContext& context, const JobSpec& done, JobRecords saved) -> std::unique_ptr<Reverser> {
            return std::make_unique<DropOldReverser>(context, done, saved);
        }};
}

} // namespace unread::ops
