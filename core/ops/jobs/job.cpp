#include "ops/jobs/job.h"

#include "ops/jobs/room.h"
#include "ops/support/format.h"

#include <algorithm>

namespace unread::ops {

std::optional<double> JobSpec::cleanupMark() const {
    if (kind != JobKind::Cleanup) {
        return std::nullopt;
    }
    return below || repair || !selection.everything() ? below : 0.8;
}

std::string JobSpec::title() const {
    const std::string lists = selection.describe();
    switch (kind) {
    case JobKind::Clear:
        return "Clear " + lists;
    case JobKind::Migrate:
        return "Migrate " + lists + " to " + std::string(schemeNames(target)) + (forgetIds ? ", forgetting ids" : "");
    case JobKind::Cleanup:
        if (const auto mark = cleanupMark()) {
            return (repair ? "Repair and clean up " : "Clean up ") + (selection.everything() ? "" : lists + " ") +
                   "to under " + formatPercent(*mark, 0);
        }
        return (repair ? "Repair " : "Clean up ") + lists;
    case JobKind::MoveCounters:
        return "Move the counters of " + lists + " to the counter store";
    case JobKind::Undo:
        return "Undo job " + std::to_string(undoes.value_or(0));
    case JobKind::MarkRead:
        return "Mark " + lists + " read";
    case JobKind::EditKeys:
        return keyEdit.title();
    case JobKind::Replay:
        break;
    }
    return "Replay " + printable(source);
}

std::string JobSpec::keeps() const {
    switch (kind) {
    case JobKind::MarkRead:
        return "Pins, and the lists that are not selected, stay as they are.";
    case JobKind::Replay:
        return "A message whose id is remembered is not counted again.";
    case JobKind::EditKeys:
        return keyEdit.ofMembers() ? "The other members and the key's lifetime stay as they are."
                                   : "Every other key stays as it is.";
    case JobKind::Undo:
        return "Whatever has moved on since the job is skipped, so no newer write is lost and no badge changes.";
    default:
        if (kind == JobKind::Migrate && target == Scheme::Packed) {
            return "Every badge stays as it is. A lifetime may grow by up to a seventh of the retention.";
        }
        return repair ? "Every badge stays as it is." : "Every badge and lifetime stays as it is.";
    }
}

std::string JobSpec::loses() const {
    const std::string forgotten = " forgotten, so a repeat of an earlier message would count again.";
    switch (kind) {
    case JobKind::Clear:
        return "The ids are" + forgotten;
    case JobKind::Cleanup:
        return repair && !below ? "Keys that never expire get a lifetime, and filters without a counter are dropped."
                                : "The ids of the lists that it reaches are" + forgotten +
                                      " Another service's plain set is cut to the cap instead, so its SCARD falls.";
    case JobKind::Migrate:
        if (forgetIds) {
            return "Ids that cannot be listed are" + forgotten;
        }
        return traitsOf(target).listsIds ? "Nothing is lost."
                                         : "A set past the cap keeps only that many of its ids, and ids cannot be "
                                           "listed from this scheme afterwards.";
    case JobKind::MoveCounters:
        return "Writers that do not use the counter store yet would lose their counts, so pause them first.";
    case JobKind::Undo:
        return "The memory that the job freed is taken again. An undo cannot be undone.";
    case JobKind::MarkRead:
        return "The badges drop to zero and the ids are forgotten. This cannot be undone.";
    case JobKind::EditKeys:
        return keyEdit.loses();
    case JobKind::Replay:
        break;
    }
    return "Badges change as the log says. This cannot be undone.";
}

bool JobSpec::undoable() const {
    return kind != JobKind::Undo && kind != JobKind::MarkRead && kind != JobKind::Replay;
}

bool JobSpec::resumable() const {
    // Done later, these would drop or count messages that have come since, or change keys that have moved on.
    return kind != JobKind::MarkRead && kind != JobKind::Replay && kind != JobKind::EditKeys;
}

Write JobSpec::write() const {
    const bool pins = kind == JobKind::Migrate && !selection.users.empty() && !selection.narrowed();
    if (pins || kind == JobKind::MarkRead || kind == JobKind::Replay || kind == JobKind::MoveCounters) {
        return Write::NewData;
    }
    return kind == JobKind::EditKeys ? Write::Keys : Write::Lists;
}

JobTotals& JobTotals::add(const JobTotals& other, std::int64_t times) {
    for (const auto figure : {&JobTotals::matched, &JobTotals::changed, &JobTotals::skipped, &JobTotals::waiting,
                              &JobTotals::failed, &JobTotals::bytesFreed}) {
        this->*figure += other.*figure * times;
    }
    return *this;
}

bool MemoryChange::fits() const {
    return !limit || after <= before || after <= fillLimit(*limit) - passing;
}

bool JobReport::fits() const {
    return std::ranges::all_of(memory, &MemoryChange::fits);
}

bool JobReport::canUndo() const {
    return id && spec.undoable() && state != JobState::Preview && state != JobState::Running &&
           state != JobState::Undone;
}

bool JobReport::canResume() const {
    return id && spec.resumable() && (state == JobState::Interrupted || state == JobState::Incomplete);
}

} // namespace unread::ops
