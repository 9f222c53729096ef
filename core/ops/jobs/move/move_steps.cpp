// The steps that change a move's phase. Each needs evidence about the fleet that it comes to rely on.

#include "ops/jobs/log/job_log.h"
#include "ops/jobs/move/move.h"
#include "ops/settings/own_record.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr auto comparesFirstText = WORDING("comparesFirst", "So this step compares the fleets first.");

void append(std::vector<Phrase>& lines, const std::vector<Phrase>& more) {
    for (const Phrase& line : more) {
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
        }
    }
}

/// A step that was taken already can be taken again, in case its first run was cut short.
MovePhase phaseAfter(MoveStep step, MovePhase phase) {
    using enum MovePhase;
    const auto [start, end] = step == MoveStep::Switch   ? std::pair(Copying, Switched)
                              : step == MoveStep::Finish ? std::pair(Switched, Finished)
                              : phase == Switched        ? std::pair(Switched, Copying)
                                                         : std::pair(Copying, Idle);
    if (phase != start && phase != end) {
        throw Error(ErrorKind::Busy, phase == Finished ? words::moveIsOver
                                                       : words::moveIsAt(movePhaseNames(phase), movePhaseNames(start)));
    }
    return end;
}

Phrase effectOfEntering(MovePhase phase) {
    constexpr std::array all{
        WORDING("backToIdle", "Writers use only the old fleet. The next copy starts afresh."),
        WORDING("backToCopying", "Writers read badges from the old fleet again, and go on writing to both."),
        WORDING("switchEffect", "Writers read badges from the new fleet, and go on writing to both."),
        WORDING("finishEffect", "Writers use only the new fleet. From then on there is no way back.")};
    return all.at(static_cast<std::size_t>(phase));
}

Phrase titleOfEntering(MovePhase phase) {
    constexpr std::array all{
        WORDING("idleTitle", "Stop writing to the new fleet"), WORDING("wentBackTitle", "Go back to the old fleet"),
        WORDING("switchedTitle", "Switch to the new fleet"), WORDING("finishedTitle", "Finish the move")};
    return all.at(static_cast<std::size_t>(phase));
}

std::vector<Phrase> objectionsOfWriters(const MoveStatus& status) {
    std::vector<Phrase> lines = status.writersNotFollowing();
    for (const MoveWriter& writer : status.writers) {
        if (writer.follows && !writer.reachesNew && status.failures.empty()) {
            lines.push_back(words::writerCutOff(printable(writer.announcement.host)));
        }
    }
    return lines;
}

/// Why the step cannot rely on its fleet as things stand. Empty if it can.
std::vector<Phrase> doubtsOf(MoveStep step, const StepReport& report) {
    const MoveStatus& status = report.status;
    const MovePhase phase = status.state.phase;
    const Side side = sideRead(report.leadsTo);
    if (phase == MovePhase::Finished && !status.state.sides[side].marks.empty()) {
        return status.harmTo(side);
    }
    // Leaving the new fleet needs no comparison with it, and must work when it cannot be reached.
    const bool wholeWillDo = step == MoveStep::Back && (report.leadsTo == MovePhase::Idle || !status.failures.empty());
    if ((phase == report.leadsTo && phase != MovePhase::Finished) || (wholeWillDo && status.isWhole(side))) {
        return {};
    }
    std::vector<Phrase> doubts = status.spoilers(side);
    if (const std::int64_t wrong = status.state.sides[side].wrong; wrong > 0) {
        constexpr auto wrongInOld =
            PLURAL("wrongInOld", "The last compare found %n list that may be wrong in the old fleet.",
                   "The last compare found %n lists that may be wrong in the old fleet.");
        constexpr auto wrongInNew =
            PLURAL("wrongInNew", "The last compare found %n list that may be wrong in the new fleet.",
                   "The last compare found %n lists that may be wrong in the new fleet.");
        doubts.push_back((side == Side::Old ? wrongInOld : wrongInNew)(wrong));
    }
    return doubts;
}

void retire(Fleet& old) {
    republish(old, [](FleetRecord& record) {
        record.generation += record.retired ? 0 : 1;
        record.retired = true;
        record.move.reset(); // If it was itself moved into once, a move back to it must start from idle.
    });
}

} // namespace

StepReport planStep(MoveStep step, MoveStatus status) {
    const MovePhase phase = status.state.phase;
    StepReport report{std::move(status), phaseAfter(step, phase)};
    const MoveStatus& now = report.status;
    report.effect = effectOfEntering(report.leadsTo);
    if (step != MoveStep::Back && phase != report.leadsTo) {
        report.objections = objectionsOfWriters(now);
    }
    if (step == MoveStep::Back && now.ownCodeCutOff) {
        report.objections.emplace_back(
            WORDING("ownCodeCutOff", "No server of the new fleet answers, and a service's own code learns the phase "
                                     "only there. Start one, even empty, and take this step again."));
    }
    for (const Error& failure : now.failures) {
        (step == MoveStep::Back ? report.warnings : report.objections).push_back(words::fullStop(failure.phrase()));
    }
    if (const std::vector<Phrase> doubts = doubtsOf(step, report); !doubts.empty()) {
        const bool justFoundWrong = now.state.compared && now.state.sides[sideRead(report.leadsTo)].wrong > 0 &&
                                    now.time - now.state.comparedAt <= MoveStatus::evidenceLasts;
        report.comparesFirst = !justFoundWrong && now.failures.empty() && !now.state.dropped;
        std::vector<Phrase>& lines = report.comparesFirst ? report.warnings : report.objections;
        append(lines, doubts);
        lines.emplace_back(report.comparesFirst ? comparesFirstText
                           : now.failures.empty()
                               ? words::repairFirst
                               : WORDING("reachThenRepair", "Once every server answers, repair the lists ('move "
                                                            "compare --repair') and take this step again."));
        if (now.state.dropped) {
            lines.emplace_back(words::undoTheDrop);
        }
    }
    if (step != MoveStep::Back && now.writers.empty()) {
        report.warnings.emplace_back(words::noFollowers);
    }
    if (const auto lost = now.lostForGood()) {
        report.warnings.push_back(*lost);
    }
    return report;
}

std::optional<MoveAction> nextAction(const MoveStatus& status) {
    using enum MoveAction;
    const MoveState& state = status.state;
    if (!status.failures.empty()) {
        return std::nullopt;
    }
    if (!status.writersNotFollowing().empty() || (state.phase == MovePhase::Idle && status.writers.empty())) {
        return Deploy;
    }
    if (state.phase == MovePhase::Idle || !status.isCopied()) {
        return Copy;
    }
    if (state.phase == MovePhase::Finished) {
        return !status.harmTo(Side::New).empty() ? Repair : state.dropped ? std::nullopt : std::optional(DropOld);
    }
    const auto needsRepair = [&](Side side) { return state.sides[side].wrong > 0 || !status.harmTo(side).empty(); };
    if (needsRepair(Side::New) || (status.oldIsWritable && needsRepair(Side::Old))) {
        return Repair;
    }
    return !status.vouchesFor(Side::New) ? Compare : state.phase == MovePhase::Copying ? Switch : Finish;
}

StepReport Move::examine(MoveStep step, JobControl& control) const {
    StepReport report = planStep(step, hearWriters(control.stopToken()));
    if (!report.comparesFirst || !report.objections.empty()) {
        return report;
    }
    const Comparison found = compare({}, control);
    report = planStep(step, hearWriters(control.stopToken()));
    if (report.comparesFirst) {
        // Only what has happened during the compare is left, apart from servers that never say what they have lost.
        const Side side = sideRead(report.leadsTo);
        std::vector<Phrase> left = report.status.harmTo(side);
        for (const Error& failure : found.failures) {
            left.push_back(words::fullStop(failure.phrase()));
        }
        if (!left.empty()) {
            left.emplace_back(WORDING("troubleGoesOn",
                                      "That was during this step's own compare. Remove the cause, repair the lists "
                                      "('move compare --repair'), and take this step again."));
        }
        append(report.objections, left);
        std::erase(report.warnings, Phrase(comparesFirstText));
    }
    if (!report.objections.empty() && sideRead(report.leadsTo) == Side::Old && !pair_.canWrite(Side::Old) &&
        found.wrong.old > 0) {
        std::ranges::replace(report.objections, Phrase(words::repairFirst), words::oldNotOurs(found.wrong.old));
    }
    return report;
}

void Move::enter(StepReport& report, MoveStep step, bool force) const {
    const MovePhase from = report.status.state.phase;
    const auto change = [&](MoveState& state) {
        if (state.phase != from && state.phase != report.leadsTo) {
            throw Error(ErrorKind::Busy, words::moveIsAt(movePhaseNames(state.phase), movePhaseNames(from)));
        }
        noteLossesForGood(state, report.status);
        if (report.leadsTo == MovePhase::Idle) {
            state = state.abandoned();
        }
        state.wentBack = state.wentBack || report.leadsTo == MovePhase::Copying;
        state.phase = report.leadsTo;
        if (step == MoveStep::Finish && force) {
            // The operator takes the new fleet as it is.
            state.sides.fresh = {marksOf(report.status.servers.fresh), {}, 0, state.sides.fresh.lostForGood};
        }
    };
    record_.update(change, step == MoveStep::Back || force ? Shards::ThoseThatAnswer : Shards::All);
    report.applied = true;
    if (from != report.leadsTo) {
        const JobSummary entry{
            .kind = "move",
            .title = titleOfEntering(report.leadsTo),
            .remark = force && !report.objections.empty() ? WORDING("forced", "Forced past a refusal.") : Phrase()};
        if (const auto unlogged = JobLog(pair_.from).note(entry)) {
            report.warnings.push_back(*unlogged);
        }
    }
    const auto retired = attempt([&] {
        if (step == MoveStep::Finish && record_.recordOfOld(record_.read())) {
            retire(pair_.from);
        }
    });
    if (!retired.ok()) {
        report.warnings.push_back(words::fullStop(retired.error().phrase()));
    }
}

StepReport Move::take(MoveStep step, bool force, JobControl& control) const {
    pair_.from.keyspace().requireWritable();
    StepReport report = preview(step);
    if (report.status.state.phase == MovePhase::Idle && report.status.state.from.empty()) {
        report.applied = true; // No move has begun, so there is nothing to go back from.
        return report;
    }
    if (force) {
        std::erase(report.warnings, Phrase(comparesFirstText));
    } else if (report.objections.empty() || report.status.failures.empty()) {
        report = examine(step, control);
    }
    if (!force && !report.objections.empty()) {
        throw Error(ErrorKind::Busy, words::stepRefused(words::joined(report.objections, words::then)));
    }
    enter(report, step, force);

    const auto heard =
        attempt([&] { return hearWriters(control.stopToken(), force ? std::chrono::seconds(5) : usualPatience); });
    if (!heard.ok() && force) {
        report.warnings.push_back(heard.error().phrase());
    }
    report.status = heard.ok() || !force ? heard.value() : status();
    // Something may have gone wrong between the last look and the moment at which the writers followed.
    if (const auto harm = report.status.harmTo(sideRead(report.leadsTo)); !harm.empty() && !force) {
        throw Error(
            ErrorKind::Busy,
            WORDING("harmedMeanwhile", "the phase is now %1, but there was trouble while the writers followed. %2 %3")(
                movePhaseNames(report.leadsTo), words::joined(harm, words::then), words::repairFirst));
    }
    return report;
}

} // namespace unread::ops
