#include "ops/jobs/move/move_status.h"

#include "ops/support/format.h"
#include "words/common.h"

namespace unread::ops {

bool MoveStatus::offers(MoveAction action) const {
    using enum MovePhase;
    switch (action) {
    case MoveAction::Deploy:
        return true;
    case MoveAction::Copy:
        return state.phase < Switched;
    case MoveAction::Compare:
        return state.phase != Finished || !harmTo(Side::New).empty();
    case MoveAction::Repair:
        return writesBoth(state.phase) || !harmTo(Side::New).empty();
    case MoveAction::Switch:
        return state.phase == Copying;
    case MoveAction::Back:
        return writesBoth(state.phase);
    case MoveAction::Finish:
        return state.phase == Switched;
    case MoveAction::DropOld:
        break;
    }
    return state.phase == Finished;
}

bool MoveStatus::isCopied() const {
    return state.phase >= MovePhase::Switched || state.filled || state.toCopy == state.copied;
}

std::vector<Phrase> MoveStatus::harmTo(Side side) const {
    const SideState& known = state.sides[side];
    const bool old = side == Side::Old;
    std::vector<Phrase> lines;
    for (const std::size_t position : lossy(side)) {
        lines.push_back(servers[side][position].describeLoss(known.marks));
    }
    if (known.gaps.missedWrites > 0) {
        constexpr auto writesMissedOld =
            PLURAL("writesMissedOld", "The old fleet has missed %n write.", "The old fleet has missed %n writes.");
        constexpr auto writesMissedNew =
            PLURAL("writesMissedNew", "The new fleet has missed %n write.", "The new fleet has missed %n writes.");
        lines.push_back((old ? writesMissedOld : writesMissedNew)(known.gaps.missedWrites));
    }
    if (known.gaps.silentWriters > 0) {
        lines.emplace_back(
            WORDING("writerWentSilent", "A writer has stopped without withdrawing, and may have missed writes."));
    }
    if (known.gaps.bypasses > 0) {
        lines.emplace_back(
            old ? WORDING("oldBypassed", "Something has written to the new fleet and not to the old one.")
                : WORDING("newBypassed", "Something has written to the old fleet and not to the new one."));
    }
    return lines;
}

std::vector<Phrase> MoveStatus::doubts() const {
    std::vector<Phrase> lines;
    for (const Side side : bothSides) {
        // After the finish only the new fleet's losses lead to a choice.
        if (const std::vector<Phrase> harm = harmTo(side);
            !harm.empty() && (side == Side::New || state.phase != MovePhase::Finished)) {
            lines.push_back((side == Side::Old ? WORDING("againstOld", "Against the old fleet: %1")
                                               : WORDING("againstNew", "Against the new fleet: %1"))(
                words::joined(harm, words::then)));
        }
    }
    return lines;
}

bool MoveStatus::isWhole(Side side) const {
    const SideState& known = state.sides[side];
    return (side == Side::Old || state.filled) && !known.gaps.any() &&
           std::ranges::all_of(servers[side],
                               [&](const ServerLook& look) { return look.lossSince(known.marks) == Loss::None; });
}

std::vector<Phrase> MoveStatus::spoilers(Side side) const {
    std::vector<Phrase> lines = harmTo(side);
    for (const ServerLook& look : servers[side]) {
        if (state.compared && look.lossSince(state.sides[side].marks) == Loss::Unknown) {
            lines.push_back(look.describeLoss(state.sides[side].marks));
        }
    }
    if (state.unsureWrites > 0 && side != sideRead(state.phase)) {
        lines.push_back(PLURAL("writesUnsure", "%n failed write may have reached one fleet only.",
                               "%n failed writes may have reached one fleet only.")(state.unsureWrites));
    }
    if (!state.compared) {
        lines.emplace_back(WORDING("notCompared", "No compare has ended since the copy began."));
    } else if (state.wentBack) {
        lines.emplace_back(WORDING("wentBackSince", "The move has gone back since the last compare."));
    } else if (time - state.comparedAt > evidenceLasts && state.phase != MovePhase::Finished) {
        lines.push_back(WORDING("compareIsOld", "The last compare was %1 ago.")(describeSpan(time - state.comparedAt)));
    }
    return lines;
}

std::vector<Phrase> MoveStatus::spoilers() const {
    std::vector<Phrase> lines = state.phase == MovePhase::Idle ? std::vector<Phrase>() : spoilers(Side::New);
    for (const Phrase& line : writesBoth(state.phase) ? spoilers(Side::Old) : std::vector<Phrase>()) {
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
        }
    }
    return lines;
}

std::optional<Phrase> MoveStatus::lostForGood() const {
    std::set<std::string> names;
    for (const Side side : bothSides) {
        for (const std::size_t position : state.sides[side].lostForGood) {
            if (position < servers[side].size()) {
                names.insert(servers[side][position].node->address());
            }
        }
    }
    return names.empty()
               ? std::nullopt
               : std::optional(WORDING("lostOnBoth",
                                       "Some lists of %1 may be lost for good, since the other fleet had no sure "
                                       "copy of them. Replay their messages from the service's database.")(
                     someOf({names.begin(), names.end()})));
}

std::vector<Phrase> MoveStatus::writersNotFollowing() const {
    std::vector<Phrase> lines;
    for (const MoveWriter& writer : writers) {
        const std::string host = printable(writer.announcement.host);
        const Following& said = writer.announcement.following;
        if (writer.ignoresMove()) {
            lines.push_back(WORDING("writerIgnoresMove",
                                    "The writer on %1 does not follow the move; deploy it with Moving.")(host));
        } else if (said.foreign) {
            lines.push_back(WORDING("writerFromOtherFleet",
                                    "The writer on %1 has another old fleet than the one that was copied; "
                                    "correct its configuration, or stop it.")(host));
        } else if (!writer.follows) {
            lines.push_back(words::writerLags(host, printable(said.phase)));
        }
    }
    return lines;
}

std::set<std::size_t> MoveStatus::lossy(Side side) const {
    std::set<std::size_t> positions;
    for (std::size_t i = 0; i < servers[side].size(); ++i) {
        if (mayHaveLostData(servers[side][i].lossSince(state.sides[side].marks))) {
            positions.insert(i);
        }
    }
    return positions;
}

void noteLossesForGood(MoveState& state, const MoveStatus& status) {
    const MoveState& then = status.state;
    for (const Side side : bothSides) {
        const Side other = otherSide(side);
        const bool outOfDate = other == Side::New ? !then.filled : then.phase == MovePhase::Finished;
        const bool matters = side == Side::New || then.phase != MovePhase::Finished;
        if (matters && (outOfDate || then.sides[other].gaps.any() || !status.lossy(other).empty())) {
            state.sides[side].lostForGood.merge(status.lossy(side));
        }
    }
    // A server that went back to older data still holds ids that users have read. It takes a new message with such an
    // id for a repeat, which writers may have kept from the new fleet.
    for (const std::size_t position : status.lossy(Side::Old)) {
        if (then.heldBack && status.servers.old[position].lossSince(then.sides.old.marks) == Loss::Restarted) {
            state.sides.old.lostForGood.insert(position);
        }
    }
}

} // namespace unread::ops
