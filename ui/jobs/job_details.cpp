#include "ui/jobs/job_details.h"

#include "ops/jobs/journal.h"
#include "ui/jobs/job_runner.h"
#include "ui/jobs/job_text.h"
#include "ui/jobs/report_view.h"
#include "ui/session/session.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QScrollArea>

namespace unread::ui {

JobDetails::JobDetails(Session& session)
    : session_(session), title_(named(new ElidedLabel({}, TextStyle::Heading), "pastJobTitle")),
      state_(named(new Badge, "pastJobState")), origin_(named(paragraph({}, Color::Muted), "pastJobOrigin")),
      resume_(makeButton({}, "pastJobResume", ButtonRole::Primary, "play")),
      undo_(makeButton(tr("Undo…"), "pastJobUndo", ButtonRole::Normal, "undo")),
      repeat_(makeButton(tr("Run again…"), "pastJobRepeat", ButtonRole::Normal, "refresh")),
      report_(new ReportView(session, "outcome")) {
    named(this, "pastJob", tr("The selected job"));
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* header = new Card;
    header->body()->addLayout(vbox({hbox({{title_, 1}, state_}), origin_}, space::xs));
    header->body()->addLayout(hbox({resume_, undo_, repeat_, stretch()}));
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

void JobDetails::showJob(ops::JobReport job) {
    const bool sameJob = job.id && job.id == job_.id;
    const bool unchanged = sameJob && job.state == job_.state && job.totals == job_.totals;
    if (sameJob) {
        job.remarks = std::move(job_.remarks);
    }
    job_ = std::move(job);
    title_->setText(qs(traitsOf(job_.spec).title));
    state_->setBadge(JobText::state(job_.state), JobText::tone(job_.state));
    QString origin = (job_.id ? tr("Job %1").arg(*job_.id) : tr("Not in the journal")) + " · " +
                     tr("started %1 by %2").arg(timeText(job_.started), ops::displayText(job_.who));
    if (!job_.spec.reason.empty()) {
        origin += '\n' + tr("Reason: %1").arg(ops::displayText(job_.spec.reason));
    }
    if (job_.state == ops::JobState::Running) {
        origin += '\n' + tr("It runs in another console or on the command line, and is steered there.");
    }
    origin_->setText(origin);
    resume_->setText(job_.state == ops::JobState::Incomplete ? tr("Retry…") : tr("Resume…"));
    resume_->setVisible(job_.canResume());
    resume_->setEnabled(!session_.readOnly());
    resume_->setToolTip(session_.readOnly() ? tr("The fleet is read-only.") : QString());
    undo_->setVisible(traitsOf(job_.spec).undoable());
    undo_->setEnabled(job_.canUndo());
    undo_->setToolTip(job_.canUndo() ? QString()
                      : job_.state == ops::JobState::Undone
                          ? tr("It has been undone, but for any lists that the undo names as skipped.")
                      : job_.id ? tr("It is still running.")
                                : tr("It ran without a journal."));
    repeat_->setVisible(job_.spec.kind != ops::JobKind::Replay && job_.spec.kind != ops::JobKind::Undo &&
                        job_.state != ops::JobState::Running);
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

void JobDetails::confirmResume() {
    const bool retry = job_.state == ops::JobState::Incomplete;
    auto* dialog = new Dialog("resumeDialog", "play", qs(traitsOf(job_.spec).title), this);
    const QString fleet = ops::displayText(session_.spec().displayName());
    const QString sofar = JobText::totals(job_.spec.kind, job_.totals);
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
