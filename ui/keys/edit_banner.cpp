#include "ui/keys/edit_banner.h"

#include "ui/session/session.h"
#include "ui/widgets/text.h"

namespace unread::ui {

EditBanner::EditBanner(Session& session, const QString& objectName) : Banner(objectName), session_(session) {
    const JobRunner& runner = session.part<JobRunner>();
    connect(&runner, &JobRunner::ended, this, [this](const ActiveJob& job, const ops::JobReport& report) {
        if (job.ticket == ticket_) {
            showOutcome(report);
        } else if (report.spec.undoes || !report.spec.keyEdit.keys.empty()) {
            hide();
        }
    });
    connect(&runner, &JobRunner::refused, this, [this](const ActiveJob& job, const Error& error) {
        if (job.ticket == ticket_) {
            showRefusal(job.request.spec, error);
        }
    });
}

void EditBanner::run(ops::KeyEdit edit, bool journalled) {
    hide();
    const ops::JobRequest request{{.kind = ops::JobKind::EditKeys, .keyEdit = std::move(edit)}, journalled};
    ticket_ = session_.part<JobRunner>().start(request).ticket;
}

void EditBanner::showOutcome(const ops::JobReport& report) {
    const QString why = !report.errors.empty()    ? sentence(report.errors.front())
                        : !report.remarks.empty() ? sentence(report.remarks.front().text)
                                                  : tr("It was so already.");
    Offer undo;
    if (report.canUndo() && report.totals.changed > 0) {
        undo = {tr("Undo…"),
                [this, id = report.id] { Q_EMIT session_.requestJob({.kind = ops::JobKind::Undo, .undoes = id}); }};
    }
    if (!report.clean()) {
        showMessage(Tone::Critical, tr("It failed. %1").arg(why), undo);
    } else if (report.totals.changed == 0) {
        showMessage(Tone::Info, tr("Nothing was changed. %1").arg(why));
    } else if (!report.warnings.empty()) {
        showMessage(Tone::Warning, tr("Done. %1").arg(qs(report.warnings.front())), undo);
    } else {
        showMessage(Tone::Good, tr("Done: %1.").arg(qs(traitsOf(report.spec).title)), undo);
    }
}

void EditBanner::showRefusal(const ops::JobSpec& spec, const Error& error) {
    Offer offer;
    if (error.kind() == ErrorKind::Busy) {
        ops::JobSpec replacing = spec;
        replacing.keyEdit.overwrite = true;
        offer = {tr("Replace it…"), [this, replacing] { Q_EMIT session_.requestJob(replacing); }};
    } else if (error.kind() == ErrorKind::Storage) {
        offer = {tr("Go without the journal"), [this, edit = spec.keyEdit] { run(edit, false); }};
    }
    showMessage(Tone::Warning, tr("Nothing was changed. %1").arg(sentence(error.phrase())), offer);
}

} // namespace unread::ui
