#include "ui/jobs/job_text.h"

#include "ui/widgets/text.h"

namespace unread::ui {

using ops::JobKind;
using ops::JobPhase;

QString JobText::verb(JobKind kind) {
    return QStringList{tr("Clear"), tr("Migrate"),   tr("Clean up"), tr("Move counters"),
                       tr("Undo"),  tr("Mark read"), tr("Replay"),   tr("Change")}
        .at(static_cast<int>(kind));
}

QString JobText::iconName(JobKind kind) {
    return QStringList{"clear", "migrate", "cleanup", "export", "undo", "read", "play", "keys"}.at(
        static_cast<int>(kind));
}

QString JobText::items(JobKind kind, std::int64_t count, ops::JobSubject subject) {
    if (subject == ops::JobSubject::Members) {
        return count == 1 ? tr("1 member") : tr("%1 members").arg(countText(count));
    }
    if (subject == ops::JobSubject::Keys) {
        return count == 1 ? tr("1 key") : tr("%1 keys").arg(countText(count));
    }
    if (kind == JobKind::Replay) {
        return count == 1 ? tr("1 row") : tr("%1 rows").arg(countText(count));
    }
    return count == 1 ? tr("1 list") : tr("%1 lists").arg(countText(count));
}

QString JobText::command(const ops::JobSpec& spec, std::int64_t count, ops::JobSubject subject) {
    const QStringList keyCommands{tr("Add %1"), tr("Remove %1"), tr("Delete %1"),
                                  spec.keyEdit.overwrite ? tr("Replace %1") : tr("Store %1")};
    const QStringList commands{
        tr("Clear %1"),   tr("Migrate %1"),   tr("Clean up %1"), tr("Move the counters of %1"),
        tr("Restore %1"), tr("Mark %1 read"), tr("Replay %1"),   keyCommands.at(static_cast<int>(spec.keyEdit.action))};
    // A cleanup to a mark changes as many lists as it takes.
    return count == 0 || spec.cleanupMark()
               ? verb(spec.kind)
               : commands.at(static_cast<int>(spec.kind)).arg(items(spec.kind, count, subject));
}

QString JobText::state(ops::JobState state) {
    return QStringList{tr("Preview"),    tr("Running"),   tr("Interrupted"), tr("Done"),
                       tr("Incomplete"), tr("Cancelled"), tr("Undone")}
        .at(static_cast<int>(state));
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

QString JobText::memoryChange(std::int64_t bytesFreed) {
    return (bytesFreed > 0 ? "−" : bytesFreed < 0 ? "+" : "") + bytesText(std::abs(bytesFreed));
}

QString JobText::message(std::string_view words) {
    return sentence(words)
        .replace("--no-journal runs without undo", tr("without the journal it runs with no undo"))
        .replace("--forget-ids", tr("“Forget ids”"));
}

QString JobText::totals(JobKind kind, const ops::JobTotals& totals, ops::JobSubject subject) {
    QStringList parts{
        (kind == JobKind::Replay ? tr("%1 applied") : tr("%1 changed")).arg(items(kind, totals.changed, subject))};
    if (totals.skipped > 0) {
        parts << tr("%1 skipped").arg(countText(totals.skipped));
    }
    if (totals.failed > 0) {
        parts << tr("%1 failed").arg(countText(totals.failed));
    }
    if (totals.bytesFreed != 0) {
        parts << (totals.bytesFreed > 0 ? tr("%1 freed") : tr("%1 added")).arg(bytesText(std::abs(totals.bytesFreed)));
    }
    return parts.join(", ");
}

QString JobText::progress(JobKind kind, const ops::JobProgress& progress) {
    if (progress.phase == JobPhase::Starting) {
        return progress.paused ? tr("Paused") : tr("Starting…");
    }
    const bool finding = progress.phase == JobPhase::Finding;
    const bool bytes = kind == JobKind::Replay;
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
