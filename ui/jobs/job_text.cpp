#include "ui/jobs/job_text.h"

#include "ui/widgets/text.h"

namespace unread::ui {

using ops::JobPhase;
using ops::JobSubject;

QString JobText::command(const ops::JobSpec& spec, std::int64_t count, ops::JobSubject subject) {
    const ops::JobTraits traits = traitsOf(spec);
    // A cleanup to a mark changes as many lists as it takes.
    return qs(count == 0 || spec.cleanupMark() ? traits.verb : traits.command(countOf(subject, count)));
}

QString JobText::state(ops::JobState state) {
    switch (state) {
    case ops::JobState::Preview:
        return tr("Preview");
    case ops::JobState::Running:
        return tr("Running");
    case ops::JobState::Interrupted:
        return tr("Interrupted");
    case ops::JobState::Done:
        return tr("Done");
    case ops::JobState::Incomplete:
        return tr("Incomplete");
    case ops::JobState::Cancelled:
        return tr("Cancelled");
    case ops::JobState::Undone:
        break;
    }
    return tr("Undone");
}

Tone JobText::tone(ops::JobState state) {
    switch (state) {
    case ops::JobState::Running:
        return Tone::Info;
    case ops::JobState::Interrupted:
        return Tone::Warning;
    case ops::JobState::Done:
        return Tone::Good;
    case ops::JobState::Incomplete:
        return Tone::Critical;
    case ops::JobState::Preview:
    case ops::JobState::Cancelled:
    case ops::JobState::Undone:
        break;
    }
    return Tone::Neutral;
}

QString JobText::state(const ops::JobSummary& job) {
    return job.state == ops::JobState::Running && job.progress.paused ? tr("Paused") : state(job.state);
}

Tone JobText::tone(const ops::JobSummary& job) {
    return job.state == ops::JobState::Running && job.progress.paused ? Tone::Warning : tone(job.state);
}

QString JobText::progress(const ops::JobSummary& job) {
    return progress(job.subject, job.progress);
}

QString JobText::memoryChange(std::int64_t bytesFreed) {
    return (bytesFreed > 0 ? "−" : bytesFreed < 0 ? "+" : "") + bytesText(std::abs(bytesFreed));
}

QString JobText::totals(JobSubject subject, const ops::JobTotals& totals) {
    QStringList parts{
        (subject == JobSubject::Rows ? tr("%1 applied") : tr("%1 changed")).arg(qs(countOf(subject, totals.changed)))};
    if (totals.skipped > 0) {
        parts << tr("%1 skipped").arg(countText(totals.skipped));
    }
    if (totals.failed > 0) {
        parts << tr("%1 failed").arg(countText(totals.failed));
    }
    if (totals.bytesFreed != 0) {
        parts << (totals.bytesFreed > 0 ? tr("%1 freed") : tr("%1 added")).arg(bytesText(std::abs(totals.bytesFreed)));
    }
    return parts.join(tr(", ", "between clauses"));
}

QString JobText::progress(JobSubject subject, const ops::JobProgress& progress) {
    if (progress.phase == JobPhase::Starting) {
        return progress.paused ? tr("Paused") : tr("Starting…");
    }
    const bool finding = progress.phase == JobPhase::Finding;
    const bool bytes = subject == JobSubject::Rows;
    const auto amount = [&](std::int64_t value) { return bytes ? bytesText(value) : countText(value); };
    const QString done =
        progress.total > 0 ? tr("%1 of %2").arg(amount(progress.done), amount(std::max(progress.total, progress.done)))
                           : amount(progress.done);
    QStringList parts{(bytes     ? (finding ? tr("Checked %1") : tr("Replayed %1"))
                       : finding ? tr("Scanned %1 keys")
                                 : tr("%1 lists"))
                          .arg(done)};
    if (progress.paused) {
        parts.prepend(tr("Paused"));
        return parts.join(" · ");
    }
    if (progress.perSecond >= 1) {
        parts << tr("%1 a second").arg(amount(std::llround(progress.perSecond)));
    }
    if (progress.timeLeft) {
        parts << tr("%1 left").arg(spanText(std::chrono::ceil<std::chrono::seconds>(*progress.timeLeft)));
    }
    return parts.join(" · ");
}

} // namespace unread::ui
