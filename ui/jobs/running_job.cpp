#include "ui/jobs/running_job.h"

#include "ui/jobs/job_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QProgressBar>

namespace unread::ui {

RunningJob::RunningJob(JobRunner& runner, ActiveJob job)
    : job_(std::move(job)), totals_(new ElidedLabel({}, TextStyle::Caption, Color::Muted)),
      progress_(named(new ElidedLabel({}, TextStyle::Caption), "runningProgress")),
      bar_(named(new QProgressBar, "runningBar", tr("Progress"))),
      pause_(makeButton(tr("Pause"), "runningPause", ButtonRole::Normal, "pause")),
      resume_(makeButton(tr("Resume"), "runningResume", ButtonRole::Primary, "play")),
      cancel_(makeButton(tr("Cancel job"), "runningCancel", ButtonRole::Normal, "stop")) {
    const QString title = qs(traitsOf(job_.request.spec).title);
    named(this, "runningJob", title);
    totals_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cancel_->setToolTip(tr("Ends the job for good. What it has done so far stays."));
    body()->addLayout(
        hbox({new IconLabel(icon(qs(traitsOf(job_.request.spec).icon), Color::Accent), 24),
              {vbox({new ElidedLabel(title, TextStyle::Strong), bar_, hbox({{progress_, 1}, totals_})}, space::xs), 1},
              hbox({pause_, resume_, cancel_})},
             space::l));
    const auto steer = [this](QPushButton* button, void (ops::JobControl::*action)(), QPushButton* nextFocus) {
        connect(button, &QPushButton::clicked, this, [=, this] {
            const bool focused = button->hasFocus();
            (job_.control.get()->*action)();
            showProgress();
            if (focused) {
                nextFocus->setFocus();
            }
        });
    };
    steer(pause_, &ops::JobControl::pause, resume_);
    steer(resume_, &ops::JobControl::resume, pause_);
    steer(cancel_, &ops::JobControl::cancel, cancel_);
    const auto leave = [this](const ActiveJob& over) {
        if (over.ticket == job_.ticket) {
            hide();
            deleteLater();
        }
    };
    connect(&runner, &JobRunner::ended, this, leave);
    connect(&runner, &JobRunner::refused, this, leave);
    connect(&runner, &JobRunner::progressed, this, &RunningJob::showProgress);
    showProgress();
}

void RunningJob::showProgress() {
    const ops::JobProgress progress = job_.control->progress();
    const bool stopping = job_.control->stoppedAs().has_value();
    const ops::JobSubject subject = traitsOf(job_.request.spec).subject;
    showJobProgress(*bar_, progress);
    progress_->setText(stopping ? tr("Stopping after the batch in hand…") : JobText::progress(subject, progress));
    progress_->setColor(progress.paused ? Color::Warning : Color::Text);
    totals_->setText(progress.phase == ops::JobPhase::Changing ? JobText::totals(subject, progress.totals) : QString());
    pause_->setHidden(progress.paused);
    resume_->setHidden(!progress.paused);
    for (QPushButton* button : {pause_, resume_, cancel_}) {
        button->setEnabled(!stopping);
    }
}

void showJobProgress(QProgressBar& bar, const ops::JobProgress& progress) {
    constexpr int steps = 1000;
    bar.setTextVisible(false);
    bar.setMaximum(progress.total > 0 || progress.paused ? steps : 0);
    bar.setValue(progress.total > 0 ? static_cast<int>(std::min(progress.done, progress.total) * steps / progress.total)
                                    : 0);
}

} // namespace unread::ui
