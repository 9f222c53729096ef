#include "ops/jobs/move/compare.h"

#include "ops/jobs/move/pair_scan.h"
#include "redis/parallel.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr auto compareStoppedText = WORDING("compareStopped", "the compare was stopped");

/// Holds the other fleet against what `source` has.
std::vector<Difference> checkAgainst(const FleetPair& pair, Side source, std::span<const ListId> lists) {
    ListTransfer transfer(pair[source].keyspace(), pair[otherSide(source)].keyspace());
    auto contents = transfer.read(lists);
    std::vector<Difference> found;
    std::vector<ListTransfer::Order> orders;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (contents[i].ok()) {
            orders.push_back({lists[i], std::move(contents[i]).value()});
            positions.push_back(i);
        } else {
            found.push_back({i, contents[i].error().phrase(), contents[i].error()});
        }
    }
    const auto outcomes = transfer.mirror(orders);
    for (std::size_t n = 0; n < orders.size(); ++n) {
        if (!outcomes[n].ok()) {
            found.push_back({positions[n], outcomes[n].error().phrase(), outcomes[n].error()});
        } else if (outcomes[n].value().outcome != ListTransfer::MirrorOutcome::Same) {
            BySide<std::int64_t> counts;
            counts[source] = orders[n].contents.count;
            counts[otherSide(source)] = outcomes[n].value().count;
            found.push_back(
                {positions[n],
                 counts.old != counts.fresh
                     ? WORDING("countsDiffer", "the old fleet has %1, and the new one %2")(counts.old, counts.fresh)
                 : orders[n].contents.isTimed()
                     ? WORDING("timesDiffer",
                               "both fleets count %1, but their ids, markers or retractions differ")(counts.old)
                 : source == Side::Old
                     ? WORDING("idsDiffer", "both fleets count %1, but the new one lacks some of the ids")(counts.old)
                     : WORDING("oldLacksIds",
                               "both fleets count %1, but the old one lacks some of the ids")(counts.old)});
        }
    }
    return found;
}

std::vector<Difference> checkLists(const FleetPair& pair, std::span<const ListId> lists, Ids ids) {
    std::vector<Difference> found = checkAgainst(pair, Side::Old, lists);
    for (Difference& more : ids == Ids::OfBoth ? checkAgainst(pair, Side::New, lists) : std::vector<Difference>()) {
        if (std::ranges::count(found, more.position, &Difference::position) == 0) {
            found.push_back(std::move(more));
        }
    }
    return found;
}

std::vector<ListId> namesOf(std::span<const Difference> differences, std::span<const ListId> lists) {
    std::vector<ListId> names;
    for (const Difference& difference : differences) {
        names.push_back(lists[difference.position]);
    }
    return names;
}

} // namespace

Ids idsToCompare(const FleetPair& pair, const MoveStatus& status) {
    const bool doubted = writesBoth(status.state.phase) && !status.harmTo(Side::Old).empty();
    return doubted && pair.canWrite(Side::Old) ? Ids::OfBoth : Ids::OfOld;
}

std::vector<Difference> differencesOf(const FleetPair& pair, std::span<const ListId> lists, Ids ids) {
    std::vector<Difference> found = checkLists(pair, lists, ids);
    const std::vector<ListId> names = namesOf(found, lists);
    for (const Side side : bothSides) {
        auto read = ListTransfer(pair[side].keyspace(), pair[otherSide(side)].keyspace()).read(names);
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (found[i].contents.ok() && read[i].ok()) {
                found[i].contents.value()[side] = std::move(read[i]).value();
            } else if (found[i].contents.ok()) {
                found[i] = {found[i].position, read[i].error().phrase(), read[i].error()};
            }
        }
    }
    return found;
}

Comparer::Comparer(const FleetPair& pair, const CompareOptions& options, Ids ids, JobControl& control)
    : pair_(pair), options_(options), ids_(ids), control_(control),
      pacer_(*pair.from.keyspace().client().seeds().front(), options.fullSpeed) {}

void Comparer::scan() {
    constexpr Millis patience{3000};
    result.failures = scanPair(pair_, control_, options_.fullSpeed, patience,
                               [this](Side side, std::span<const ListInfo> lists) { lookAt(side, lists); });
    if (!control_.proceed()) {
        throw Error(ErrorKind::Cancelled, compareStoppedText);
    }
}

void Comparer::lookAt(Side side, std::span<const ListInfo> lists) {
    std::vector<ListId> names;
    if (side == Side::New) {
        names = onlyInNew(pair_, lists);
    } else {
        for (const ListInfo& list : lists) {
            if (!pair_.shared(list.id.user)) {
                names.push_back(list.id);
            }
        }
    }
    {
        const std::lock_guard lock(mutex_);
        result.compared += side == Side::Old ? std::ssize(lists) : std::ssize(names);
    }
    // The scan is paced by its own commands, so these go a few at a time, with a rest as long as their work.
    const std::size_t step = options_.fullSpeed ? Pacer::largestBatch : 32;
    for (std::span<const ListId> rest(names); !rest.empty(); rest = rest.subspan(std::min(step, rest.size()))) {
        const auto start = SteadyClock::now();
        suspect(namesOf(checkLists(pair_, rest.first(std::min(step, rest.size())), ids_), rest));
        if (!options_.fullSpeed) {
            std::this_thread::sleep_for(std::min<SteadyClock::duration>(SteadyClock::now() - start, Millis(5)));
        }
    }
}

void Comparer::suspect(std::vector<ListId> lists) {
    std::vector<Finding> found;
    for (ListId& list : lists) {
        found.push_back({.item = {std::move(list)}});
    }
    suspects_->lists.add(found);
    const std::lock_guard lock(mutex_);
    suspects_->size += std::ssize(found);
}

std::shared_ptr<RepairOrder> Comparer::sift(const MoveState& state, bool repair) {
    const auto suspects = std::exchange(suspects_, std::make_shared<RepairOrder>());
    suspects_->keep = options_.keep;
    suspects_->ids = ids_;
    control_.beginPhase(JobPhase::Changing, suspects->size);
    std::vector<ListId> batch;
    suspects->lists.each([&](const std::string& /*instance*/, WorkItem& item) {
        batch.push_back(item.list());
        if (batch.size() >= pacer_.batchSize()) {
            siftBatch(std::exchange(batch, {}), state, repair);
        }
    });
    siftBatch(std::move(batch), state, repair);
    return suspects_;
}

/// A list differs for a moment whenever a writer is between its two writes, so only those that differ twice more, a
/// moment apart, count.
void Comparer::siftBatch(std::vector<ListId> batch, const MoveState& state, bool repair) {
    if (!control_.proceed()) {
        throw Error(ErrorKind::Cancelled, compareStoppedText);
    }
    const std::vector<ListId> left = namesOf(pacer_.timed(2, [&] { return checkLists(pair_, batch, ids_); }), batch);
    sleepUnlessStopped(Millis(left.empty() ? 0 : 20), control_.stopToken());
    const std::vector<Difference> differences = differencesOf(pair_, left, ids_);
    Arbiter arbiter(pair_, state, options_.keep);
    std::vector<ListId> toRepair;
    for (const auto& [position, text, contents] : differences) {
        const ListId& list = left[position];
        const Verdict verdict = contents.ok() ? arbiter.judge(list, contents.value()) : Verdict();
        if (!contents.ok()) {
            note(list, text, {true, true});
        } else if (verdict.basis == Verdict::Basis::Excused) {
            ++result.excused;
        } else if (!verdict.hasSource()) {
            ++result.undecided;
            // A list that has yet to be copied says nothing against the old fleet.
            const bool uncopied = !state.filled && contents.value().old.count >= contents.value().fresh.count;
            note(list, WORDING("neitherWhole", "%1; neither is known to be whole")(text), {!uncopied, true});
        } else if (repair && pair_.canWrite(otherSide(verdict.source))) {
            toRepair.push_back(list);
        } else {
            const bool oldIsWrong = verdict.source == Side::New;
            note(list, oldIsWrong ? WORDING("newIsRight", "%1; the new one is right")(text) : text,
                 {oldIsWrong, !oldIsWrong});
        }
    }
    suspect(std::move(toRepair));
    control_.advance(std::ssize(batch));
    pacer_.rest(batch.size(), control_.stopToken());
}

void Comparer::note(const ListId& list, const Phrase& reason, BySide<bool> wrong) {
    ++result.different;
    for (const Side side : bothSides) {
        result.wrong[side] += wrong[side] ? 1 : 0;
    }
    if (result.examples.size() < Comparison::mostExamples) {
        const auto instance = attempt([&] { return pair_.holdersOf(Side::New, list).front()->address(); });
        result.examples.push_back({list, instance.ok() ? instance.value() : "", reason});
    }
}

} // namespace unread::ops
