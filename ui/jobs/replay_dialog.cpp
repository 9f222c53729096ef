#include "ui/jobs/replay_dialog.h"

#include "ops/jobs/replay/replay.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QFileInfo>
#include <QLineEdit>

namespace unread::ui {

ReplayDialog::ReplayDialog(Session& session, QWidget* parent)
    : PreviewDialog(session, {.kind = ops::JobKind::Replay}, parent),
      file_(makePathEdit("replayFile", tr("A CSV file"), tr("CSV files (*.csv *.tsv *.txt);;All files (*)"))),
      rows_(new Stat(tr("Rows"), "replayRows")), messages_(new Stat(tr("Messages"), "replayMessages")),
      reads_(new Stat(tr("Reads and retractions"), "replayReads")), remarks_(new Banner("replayRemarks")) {
    connect(file_, &QLineEdit::textChanged, this, &ReplayDialog::previewSoon);
    setContents(
        field(tr("Message log"), file_,
              tr("It needs the columns user, type and id. It may have event (message, read or retract) and time (ISO "
                 "8601 or Unix seconds).")),
        boxed(vbox({hbox({{rows_, 1}, {messages_, 1}, {reads_, 1}}), remarks_, stretch()})));
    resizeWithin({900, 480});
    file_->setFocus();
}

ops::JobRequest ReplayDialog::request() const {
    const QString path = file_->text().trimmed();
    if (path.isEmpty()) {
        throw Error(ErrorKind::InvalidInput, tr("choose the log to replay").toStdString());
    }
    return {ops::replayOf(QFileInfo(path).absoluteFilePath())};
}

PreviewDialog::Previewing ReplayDialog::previewing(const ops::JobRequest& request) {
    return [this, spec = request.spec](const ops::Operations& operations, ops::JobControl& control) -> Showing {
        (void)regularFile(spec.log);
        return [this, preview = operations.preview(spec, control)] {
            const ops::ReplayCounts& replay = preview.replay;
            rows_->setFigure(countText(replay.rows()), tr("all of them sound"));
            messages_->setFigure(countText(replay.messages), tr("a repeat counts once"));
            reads_->setFigure(countText(replay.reads + replay.retracts), tr("each can lower a badge"),
                              replay.reads + replay.retracts > 0 ? Tone::Warning : Tone::Neutral);
            QStringList warnings;
            std::ranges::transform(preview.warnings, std::back_inserter(warnings), sentence);
            remarks_->showMessage(warnings.isEmpty() ? Tone::Info : Tone::Warning,
                                  warnings.isEmpty()
                                      ? tr("The rows are applied in their order, as the service would have "
                                           "applied them. Which messages are new shows only then.")
                                      : warnings.join('\n'));
            ops::JobReport report = preview;
            report.totals.changed = replay.rows();
            return report;
        };
    };
}

} // namespace unread::ui
