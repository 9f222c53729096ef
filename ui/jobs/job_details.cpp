#include "ui/jobs/job_details.h"

#include "ops/jobs/journal.h"
#include "ui/jobs/job_runner.h"
#include "ui/jobs/job_steering.h"
#include "ui/jobs/job_text.h"
#include "ui/jobs/report_view.h"
#include "ui/session/session.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QScrollArea>

namespace unread::ui {

JobDetails::JobDetails(Session& session)
    : session_(session), title_(named(new ElidedLabel({}, TextStyle::Heading), "pastJobTitle")),
      state_(named(new Badge, "pastJobState")), origin_(named(paragraph({}, Color::Muted), "pastJobOrigin")),
      resume_(makeButton({}, "pastJobResume", ButtonRole::Primary, "play")),
      undo_(makeButton(tr("Undo…"), "pastJobUndo", ButtonRole::Normal, "undo")),
      repeat_(makeButton(tr("Run again…"), "pastJobRepeat", ButtonRole::Normal, "refresh")),
      export_(makeButton(tr("Export…"), "pastJobExport", ButtonRole::Normal, "export")),
      import_(makeButton(tr("Import its file…"), "pastJobImport", ButtonRole::Normal, "folder")),
      steering_(new JobSteering(session)), exported_(new Banner("jobExported")),
      report_(new ReportView(session, "outcome")) {
    named(this, "pastJob", tr("The selected job"));
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* header = new Card;
    header->body()->addLayout(vbox({hbox({{title_, 1}, state_}), origin_}, space::xs));
    header->body()->addWidget(steering_);
    header->body()->addLayout(hbox({resume_, undo_, repeat_, export_, import_, stretch()}));
    header->body()->addWidget(exported_);
    export_->setToolTip(tr("Write a file with which a colleague can undo this job."));
    connect(export_, &QPushButton::clicked, this, &JobDetails::confirmExport);
    connect(import_, &QPushButton::clicked, this, &JobDetails::importWanted);
    setLayout(vbox({header, {scrolling(report_), 1}}));
    connect(resume_, &QPushButton::clicked, this, &JobDetails::confirmResume);
    connect(undo_, &QPushButton::clicked, this,
            [this] { Q_EMIT session_.requestJob({.kind = ops::JobKind::Undo, .undoes = job_.id}); });
    connect(repeat_, &QPushButton::clicked, this, [this] {
        // The dialog has no field for this, so it would go unseen.
        ops::JobSpec again = job_.spec;
        again.fullSpeed = false;
        Q_EMIT session_.requestJob(again);
    });
}

void JobDetails::showOrigin(const ops::JobSummary& job) {
    const QString label = job.report && !job.report->id ? tr("Not in the journal") : tr("Job %1").arg(qs(job.label()));
    QStringList lines{label + " · " + tr("started %1 by %2").arg(timeText(job.started), ops::displayText(job.who))};
    if (!job.reason.empty()) {
        lines << tr("Reason: %1").arg(ops::displayText(job.reason));
    }
    if (job.state == ops::JobState::Running && job.progress.paused && !job.steeredBy.empty()) {
        lines << tr("Paused by %1.").arg(ops::displayText(job.steeredBy));
    }
    if (!job.remark.empty()) {
        lines << qs(job.remark);
    }
    if (!import_->isHidden()) {
        lines << tr("What it changed is saved in their journal. To undo it, ask them to export it.");
    }
    origin_->setText(lines.join('\n'));
}

void JobDetails::showButtons(const ops::JobSummary& summary) {
    resume_->setText(job_.state == ops::JobState::Incomplete ? tr("Retry…") : tr("Resume…"));
    resume_->setVisible(job_.canResume());
    resume_->setEnabled(!session_.readOnly());
    resume_->setToolTip(session_.readOnly() ? tr("The fleet is read-only.") : QString());
    undo_->setVisible(summary.report && traitsOf(job_.spec).undoable());
    undo_->setEnabled(job_.canUndo());
    undo_->setToolTip(job_.canUndo() ? QString()
                      : job_.state == ops::JobState::Undone
                          ? tr("It has been undone, but for any lists that the undo names as skipped.")
                      : job_.id ? tr("It is still running.")
                                : tr("It ran without a journal."));
    repeat_->setVisible(summary.report && job_.subject != ops::JobSubject::Rows && !job_.spec.undoes &&
                        job_.state != ops::JobState::Running);
    export_->setVisible(job_.canUndo());
    const auto kind = ops::jobKindNames.find(summary.kind);
    import_->setVisible(!summary.report && kind && ops::traitsOf({.kind = *kind}).undoable() &&
                        summary.totals().changed > 0 && summary.state != ops::JobState::Running &&
                        summary.state != ops::JobState::Undone);
}

void JobDetails::showJob(const ops::JobSummary& summary) {
    const auto kind = ops::jobKindNames.find(summary.kind);
    // The log has only the figures of another operator's job.
    ops::JobReport job = summary.report.value_or(ops::JobReport{.spec = {.kind = kind.value_or(ops::JobKind::Clear)},
                                                                .state = summary.state,
                                                                .totals = summary.totals(),
                                                                .duration = summary.duration,
                                                                .started = summary.started,
                                                                .subject = summary.subject,
                                                                .name = summary.name});
    const bool sameJob = job.id && job.id == job_.id;
    const bool unchanged = sameJob && job.state == job_.state && job.totals == job_.totals;
    if (sameJob) {
        job.remarks = std::move(job_.remarks);
    } else {
        exported_->hide();
    }
    job_ = std::move(job);
    title_->setText(qs(summary.title));
    state_->setBadge(JobText::state(summary), JobText::tone(summary));
    showButtons(summary);
    showOrigin(summary);
    steering_->showJob(summary);
    report_->setVisible(kind.has_value());
    report_->setReport(job_);
    if (!job_.id) {
        reading_.cancel();
    } else if (!unchanged) {
        reading_.start([id = *job_.id, operations = session_.operations()](
                           const std::stop_token&) { return operations.job(id, ops::JobReport::mostRemarks).remarks; },
                       [this](Result<std::vector<ops::ListRemark>> remarks) {
                           if (remarks.ok()) {
                               job_.remarks = std::move(remarks).value();
                           } else {
                               job_.errors.emplace_back(remarks.error().phrase());
                           }
                           report_->setReport(job_);
                       });
    }
}

void JobDetails::confirmExport() {
    auto* dialog = new Dialog("exportJobDialog", "export", tr("Export job %1?").arg(job_.id.value_or(0)), this);
    dialog->body()->addWidget(
        paragraph(tr("A colleague who imports the file can undo the job from their own computer.")));
    dialog->body()->addWidget(paragraph(qs(words::exportIsPrivate()), Color::Warning));
    connect(dialog->addButton(tr("Choose a file…"), "exportJobConfirm", ButtonRole::Primary), &QPushButton::clicked,
            dialog, &Dialog::accept);
    connect(dialog, &Dialog::accepted, this, [this, id = job_.id.value_or(0), name = qs(job_.name)] {
        chooseFileToSave(this, tr("Export a job"), name + ".unread-job",
                         [this, id](const QString& file) { exportTo(id, file); });
    });
    dialog->fitWords();
    dialog->open();
}

void JobDetails::exportTo(ops::JobId id, const QString& file) {
    exported_->showMessage(Tone::Info, tr("Writing %1…").arg(file));
    exporting_.start(
        [operations = session_.operations(), id, file](const auto&) { return operations.exportJob(id, file); },
        [this, file](const Result<ops::JobReport>& job) {
            exported_->showMessage(job.ok() ? Tone::Good : Tone::Critical,
                                   job.ok() ? tr("Wrote %1").arg(file) : sentence(job.error().phrase()));
        });
}

void JobDetails::confirmResume() {
    const bool retry = job_.state == ops::JobState::Incomplete;
    auto* dialog = new Dialog("resumeDialog", "play", qs(traitsOf(job_.spec).title), this);
    const QString fleet = ops::displayText(session_.spec().displayName());
    const QString sofar = JobText::totals(job_.subject, job_.totals);
    dialog->body()->addWidget(paragraph((retry ? tr("This tries again what the job failed to do on %1. So far: %2.")
                                               : tr("This goes on with the job on %1, where it stopped. So far: %2."))
                                            .arg(fleet, sofar)));
    dialog->body()->addWidget(
        paragraph(qs(traitsOf(job_.spec).keeps) + ' ' + qs(traitsOf(job_.spec).loses), Color::Muted));

    connect(dialog->addButton(retry ? tr("Retry") : tr("Resume"), "resumeConfirm", ButtonRole::Primary),
            &QPushButton::clicked, this,
            [this, dialog, request = ops::JobRequest{.spec = job_.spec, .resumes = job_.id}] {
                session_.part<JobRunner>().start(request);
                dialog->accept();
            });
    dialog->fitWords();
    dialog->open();
}

} // namespace unread::ui
