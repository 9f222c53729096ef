#include "ops/jobs/move/move.h"

#include "ops/fleet/other_fleet.h"
#include "ops/jobs/job_records.h"
#include "ops/jobs/log/job_log.h"
#include "ops/jobs/memory_change.h"
#include "ops/settings/fleet_check.h"
#include "ops/settings/server_mismatches.h"
#include "redis/parallel.h"
#include "unread/servers/type_scan.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Those that follow the move, and have yet to say that they have read this record.
std::vector<Phrase> writersBehind(std::span<const MoveWriter> writers, const FleetRecord& record) {
    std::vector<Phrase> lines;
    for (const MoveWriter& writer : writers) {
        const Following& said = writer.announcement.following;
        if (writer.presence == MoveWriter::Presence::Live && !writer.ignoresMove() &&
            (said.id.empty() ? !writer.follows : said.seen < record.published)) {
            const std::string host = printable(writer.announcement.host);
            lines.push_back(
                !writer.reachesNew ? words::writerCutOff(host)
                : writer.follows
                    ? WORDING("writerUnheard", "The writer on %1 has not answered; try again, or stop it.")(host)
                    : words::writerLags(host, printable(said.phase)));
        }
    }
    return lines;
}

bool hasLists(Keyspace& keyspace) {
    TypeScan scan(keyspace, keyspace.stores());
    scan.advance(SteadyClock::now() + std::chrono::seconds(1));
    return scan.foundLists();
}

/// An announcement that was evicted, or lost with its server's data, is back within two seconds.
Millis timeToSeeEveryWriter(const MoveRecord::Copies& copies, const MoveStatus& status) {
    const bool forgets = std::ranges::any_of(bothSides, [&](Side side) {
        return std::ranges::any_of(copies.facts[side].shards, &ShardFacts::evictsAnyKey) ||
               (writesBoth(status.state.phase) && status.lossy(side).size() == status.servers[side].size());
    });
    return Millis(forgets ? 3000 : 0);
}

/// Whether the status has checked every old server that can be checked, after the last repeat was held back. `heard` is
/// the state that the writers have read.
bool isPastHoldingBack(const MoveState& heard, const MoveStatus& status) {
    // A client that does not name itself knows nothing of `repeats` either.
    const auto holdsBack = [&](const MoveWriter& writer) {
        return heard.phase == MovePhase::Copying && writer.announcement.following.id.empty();
    };
    const auto answered = [](const ServerLook& look) {
        return look.mark.ok() || look.mark.error().kind() == ErrorKind::Denied;
    };
    return !heard.holdsBack() && std::ranges::none_of(status.writers, holdsBack) &&
           std::ranges::all_of(status.servers.old, answered);
}

} // namespace

MoveStatus Move::statusOf(const MoveRecord::Copies& copies, std::vector<MoveWriter> writers) const {
    MoveStatus status{.state = copies.state(), .time = systemTime()};
    status.ownCodeCutOff = pair_.from.config().externalWriters() && !copies.facts.fresh.heard();
    status.oldIsWritable = pair_.canWrite(Side::Old);
    countFaults(status.state, writers);
    std::erase_if(writers, [](const MoveWriter& writer) { return writer.presence != MoveWriter::Presence::Live; });
    status.writers = std::move(writers);
    for (const Side side : {Side::New, Side::Old}) {
        for (const ShardFacts& shard : copies.facts[side].shards) {
            if (shard.failure) {
                status.failures.push_back(*shard.failure);
            }
        }
        status.servers[side] = lookAtServers(pair_[side]);
    }
    noteLossesForGood(status.state, status);
    return status;
}

MoveStatus Move::status() const {
    const MoveRecord::Copies copies = record_.read();
    record_.restore(copies);
    return statusOf(copies, writersOfMove(pair_, copies));
}

BySide<std::vector<MemoryChange>> Move::memory() const {
    return {measureMemory(pair_.from), measureMemory(pair_.to)};
}

MoveStatus Move::hearWriters(const std::stop_token& stop, Millis patience) const {
    const FleetRecord asked = record_.update([](MoveState&) {});
    const auto deadline = SteadyClock::now() + patience;
    MoveRecord::Copies copies = record_.read();
    const Millis watch = timeToSeeEveryWriter(copies, statusOf(copies, {}));
    std::map<std::string, MoveWriter> glimpsed;
    std::vector<MoveWriter> writers;
    for (auto quietSince = SteadyClock::now();; copies = record_.read()) {
        writers = writersOfMove(pair_, copies);
        for (const MoveWriter& writer : writers) {
            if (writer.ignoresMove() && watch > Millis(0)) {
                glimpsed.try_emplace(writer.key(), writer);
            }
        }
        const bool cut = std::ranges::any_of(bothSides, [&](Side side) {
            return std::ranges::any_of(copies.facts[side].shards, [](const ShardFacts& shard) {
                return shard.failure && shard.failure->cause() == Cause::Closed;
            });
        });
        const std::vector<Phrase> behind = writersBehind(writers, asked);
        const auto now = SteadyClock::now();
        if (behind.empty() && ((!cut && now >= quietSince + watch) || now > deadline)) {
            break;
        }
        quietSince = behind.empty() ? quietSince : now;
        if (now > deadline || !sleepUnlessStopped(Millis(50), stop)) {
            throw Error(ErrorKind::Busy,
                        WORDING("writersDidNotFollow", "the phase is %1, but not every writer has confirmed that. %2")(
                            movePhaseNames(copies.state().phase), words::joined(behind, words::then)));
        }
    }
    for (auto& [key, writer] : glimpsed) {
        if (std::ranges::count(writers, key, &MoveWriter::key) == 0) {
            writers.push_back(std::move(writer));
        }
    }
    MoveStatus status = statusOf(copies, writers);
    const bool holdingBackEnded = status.state.heldBack && isPastHoldingBack(asked.move.value(), status);
    if (holdingBackEnded || status.state != copies.state()) {
        const auto note = [&](MoveState& state) {
            countFaults(state, writers);
            noteLossesForGood(state, status);
            state.heldBack = state.heldBack && !holdingBackEnded;
        };
        status.state = record_.update(note).move.value();
    }
    forgetStoppedWriters(pair_, copies, writesBoth(status.state.phase));
    return status;
}

std::vector<Mismatch> Move::objectionsToCopy() const {
    Fleet& to = pair_.to;
    MoveRecord::Copies copies = record_.read();
    const std::optional<FleetRecord>& own = copies.latest;
    if (const auto open = openMoveOf(pair_.from.config(), copies.facts.old);
        open && (!own || own->id != open->record.id)) {
        throw Error(
            ErrorKind::Busy,
            WORDING("oldIsInOtherMove", "the old fleet is in another move; finish that one, or take it back to idle"));
    }
    FleetFacts& facts = copies.facts.fresh;
    for (ShardFacts& shard : facts.shards) {
        // On servers that both fleets share, the other record and the writers that have not joined are the old one's.
        if (shard.record && (own ? shard.record->id != own->id : pair_.sharesServers())) {
            shard.record.reset();
        } else if (shard.record) {
            shard.record->retired = false;
        }
        std::erase_if(shard.writers,
                      [&](const Announcement& one) { return one.following.phase.empty() && pair_.sharesServers(); });
    }
    std::vector<Mismatch> objections = findServerMismatches(to, facts);
    if (!(own && (own->retired || (own->move && record_.isFromOld(copies)))) && pair_.shares().empty() &&
        hasLists(to.keyspace())) {
        objections.push_back(
            {MismatchKind::StoredLists,
             WORDING("targetHasLists", "The new fleet already has lists"),
             {WORDING("copyDropsLists", "A copy drops every list that the old fleet lacks.")},
             WORDING("checkTarget", "Check that the new fleet file names the right servers and database."),
             Write::Lists});
    }
    return objections;
}

std::optional<JobId> Move::unfinishedCopy(Journal& journal) const {
    const MoveState state = record_.read().state();
    for (const JobReport& job : journal.jobs(pair_.from.spec())) {
        if (job.spec.kind == JobKind::Copy && job.id) {
            const bool current = state.phase != MovePhase::Idle && state.copier == journal.tokenOf(*job.id);
            return job.canResume() && (current || !JobRecords(journal, *job.id).hasItems()) ? job.id : std::nullopt;
        }
    }
    return std::nullopt;
}

void Move::requireRepairable(const CompareOptions& options, const MoveState& state) const {
    if (state.phase == MovePhase::Idle) {
        throw Error(ErrorKind::Busy, words::moveIsAt("idle", words::orElse("copying", "switched")));
    }
    if (state.dropped && options.keep == Keep::Old) {
        throw Error(ErrorKind::Busy, words::stepRefused(WORDING(
                                         "oldWasDropped", "The old keys have been dropped, so keeping the old fleet's "
                                                          "lists would empty the new one. Undo the drop first.")));
    }
    requireAgreement(pair_.from, Write::Lists);
    pair_.to.keyspace().requireWritable();
    if (state.phase != MovePhase::Finished) {
        FleetCheck{.mismatches = objectionsToCopy()}.require(pair_.from, Write::Lists);
    }
}

Comparison Move::compare(const CompareOptions& options, JobControl& control, const Repairer& repairer) const {
    requireInput(options.repair || !options.keep,
                 WORDING("keepNeedsRepair", "--keep is a choice for a repair, so it needs --repair"));
    MoveStatus before = status();
    if (options.repair) {
        requireRepairable(options, before.state);
    }
    const bool recorded = before.state.phase != MovePhase::Idle && !pair_.to.config().readOnly;
    const auto hear = [&] { return recorded ? hearWriters(control.stopToken()) : status(); };
    before = hear();

    Comparer comparer(pair_, options, idsToCompare(pair_, before), control);
    Comparison& result = comparer.result;
    comparer.scan();
    // A repair can copy a count that includes a message whose second write is still under way, and is then counted on
    // top. So each repaired list is looked at again, once such writes have landed.
    constexpr int mostRepairs = 4;
    bool repairs = options.repair;
    for (int round = 1; comparer.hasSuspects(); ++round) {
        const std::shared_ptr<RepairOrder> order = comparer.sift(hear().state, repairs && round <= mostRepairs);
        if (order->size > 0) {
            const JobReport job = repairer(order);
            result.repaired += round == 1 ? job.totals.changed : 0;
            std::ranges::copy(job.errors, std::back_inserter(result.warnings));
            if (job.totals.failed > 0 && !job.remarks.empty()) {
                result.warnings.push_back(PLURAL("repairsFailed", "%n list could not be repaired: %1",
                                                 "%n lists could not be repaired; the first: %1")(
                    job.totals.failed, job.remarks.front().text));
            }
            if (job.id) {
                result.jobs.push_back(*job.id);
            }
            repairs = job.clean();
            sleepUnlessStopped(std::min(pair_.to.config().servers.timeout, Millis(1000)), control.stopToken());
        }
    }

    if (result.undecided > 0) {
        result.doubts = status().doubts();
        std::vector<Phrase> lines = result.doubts;
        lines.emplace_back(WORDING("whichToKeep",
                                   "If a server was emptied or has evicted, use '--keep higher'. If it went back to "
                                   "older data, use '--keep unharmed'."));
        result.warnings.push_back(
            PLURAL("chooseSource", "Neither fleet is known to be whole for %n list, so a repair needs your choice. %1",
                   "Neither fleet is known to be whole for %n lists, so a repair needs your choice. %1")(
                result.undecided, words::joined(lines, words::then)));
    } else if (result.wrong.old > 0 && !pair_.canWrite(Side::Old) && !pair_.from.config().readOnly) {
        result.warnings.push_back(words::oldNotOurs(result.wrong.old));
    }
    if (recorded) {
        noteCompare(before, result);
    }
    if (const auto lost = before.lostForGood()) {
        result.warnings.push_back(*lost);
    }
    return std::move(result);
}

/// A fleet that the compare has found right is whole as of the compare's start.
void Move::noteCompare(const MoveStatus& before, const Comparison& comparison) const {
    const std::vector<MoveWriter> writers = writersOfMove(pair_, record_.read());
    record_.update([&](MoveState& state) {
        if (state.phase != before.state.phase || state.copier != before.state.copier) {
            return;
        }
        countFaults(state, writers);
        state.compared = comparison.failures.empty() ? std::optional(comparison.compared) : std::nullopt;
        state.comparedAt = systemTime();
        state.different = comparison.different;
        state.wentBack = false;
        for (const Side side : bothSides) {
            SideState& known = state.sides[side];
            known.wrong = comparison.wrong[side];
            // Keys that were dropped vouch for nothing.
            if (known.wrong > 0 || !state.compared || state.dropped) {
                continue;
            }
            known.marks = marksOf(before.servers[side]);
            known.gaps = known.gaps == before.state.sides[side].gaps ? Gaps() : known.gaps;
            state.filled = state.filled || side == Side::New;
            if (side != sideRead(state.phase) && state.unsureWrites == before.state.unsureWrites) {
                state.unsureWrites = 0;
            }
        }
    });
    (void)JobLog(pair_.from)
        .note({.kind = "compare",
               .title = PLURAL("comparedTitle", "Compare the fleets: %n list differs",
                               "Compare the fleets: %n lists differ")(comparison.different),
               .state = comparison.clean() ? JobState::Done : JobState::Incomplete,
               .progress = {.totals = {.matched = comparison.compared,
                                       .skipped = comparison.compared - comparison.different,
                                       .failed = comparison.different}}});
}

} // namespace unread::ops
