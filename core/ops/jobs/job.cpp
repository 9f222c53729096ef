#include "ops/jobs/job.h"

#include "ops/jobs/memory_headroom.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {

std::optional<double> JobSpec::cleanupMark() const {
    if (kind != JobKind::Cleanup) {
        return std::nullopt;
    }
    return below || repair || !selection.everything() ? below : 0.8;
}

Phrase countOf(JobSubject subject, std::int64_t count) {
    constexpr std::array all{words::listCount, words::keyCount, words::memberCount,
                             PLURAL("rowCount", "%n row", "%n rows")};
    return all.at(static_cast<std::size_t>(subject))(count);
}

Phrase describe(JobState state) {
    constexpr std::array all{WORDING("statePreview", "preview"),
                             WORDING("stateRunning", "running"),
                             WORDING("stateInterrupted", "interrupted"),
                             WORDING("stateDone", "done"),
                             WORDING("stateIncomplete", "incomplete"),
                             WORDING("stateCancelled", "cancelled"),
                             WORDING("stateUndone", "undone")};
    return all.at(static_cast<std::size_t>(state));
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
    return id && traitsOf(spec).undoable() && state != JobState::Preview && state != JobState::Running &&
           state != JobState::Undone;
}

bool JobReport::canResume() const {
    return id && traitsOf(spec).resumable && (state == JobState::Interrupted || state == JobState::Incomplete);
}

} // namespace unread::ops
