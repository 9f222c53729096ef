#include "ui/jobs/job_status.h"

#include "ui/jobs/job_text.h"
#include "ui/jobs/running_job.h"
#include "ui/session/job_feed.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QProgressBar>

namespace unread::ui {

JobStatus::JobStatus(Session& session)
    : runner_(session.part<JobRunner>()), feed_(session.part<JobFeed>()), sign_(new IconLabel({}, 14)),
      bar_(named(new QProgressBar, "jobStatusBar", tr("Progress"))),
      text_(named(new ElidedLabel({}, TextStyle::Caption), "jobStatusText")),
      undo_(makeButton(tr("Undo…"), "jobStatusUndo")), details_(makeButton(tr("Details"), "jobStatusDetails")) {
    named(this, "jobStatus", tr("Jobs"));
    bar_->setFixedWidth(120);
    for (QPushButton* button : {undo_, details_}) {
        button->setProperty("role", "link");
        button->setFont(fontOf(TextStyle::CaptionStrong));
    }
    setLayout(hbox({sign_, bar_, text_, undo_, details_, stretch()}));
    layout()->setContentsMargins(space::m, 0, space::m, 0);
    setFixedHeight(22);
    connect(details_, &QPushButton::clicked, &session, [&session] { Q_EMIT session.requestPage("jobs"); });
    connect(undo_, &QPushButton::clicked, &session,
            [this, &session] { Q_EMIT session.requestJob({.kind = ops::JobKind::Undo, .undoes = undoable_}); });
    connect(&runner_, &JobRunner::progressed, this, &JobStatus::refresh);
    connect(&feed_, &JobFeed::changed, this, &JobStatus::refresh);
    connect(&runner_, &JobRunner::ended, this, [this](const ActiveJob&, const ops::JobReport& report) {
        lastOwn_ = report.name;
        showOutcome(JobText::tone(report.state),
                    tr("%1: %2 · %3")
                        .arg(JobText::state(report.state), qs(traitsOf(report.spec).title),
                             JobText::totals(report.subject, report.totals)),
                    report.canUndo() ? report.id : std::nullopt);
    });
    connect(&runner_, &JobRunner::refused, this, [this](const ActiveJob& job, const Error& error) {
        showOutcome(Tone::Critical,
                    tr("Not started: %1 · %2").arg(qs(traitsOf(job.request.spec).title), sentence(error.phrase())), {});
    });
    refresh();
}

void JobStatus::showOutcome(Tone tone, const QString& text, std::optional<ops::JobId> undoable) {
    tone_ = tone;
    outcome_ = text;
    undoable_ = undoable;
}

void JobStatus::refresh() {
    const auto& active = runner_.active();
    // One of this console's that has just ended may still be running in the feed's last reading.
    const auto jobs = feed_.jobs();
    const auto other = std::ranges::find_if(jobs, [this](const ops::JobSummary& job) {
        return job.state == ops::JobState::Running && job.name != lastOwn_;
    });
    const bool idle = active.empty() && other == jobs.end();
    sign_->setHidden(!idle || outcome_.isEmpty());
    bar_->setHidden(idle);
    undo_->setHidden(!idle || !undoable_);
    details_->setHidden(idle && outcome_.isEmpty());
    text_->setColor(idle && outcome_.isEmpty() ? Color::Muted : Color::Text);
    if (idle) {
        sign_->setIcon(icon(tone_));
        text_->setText(outcome_.isEmpty() ? tr("No job is running") : outcome_);
        return;
    }
    if (active.empty()) {
        showJobProgress(*bar_, other->progress);
        text_->setText(ops::displayText(other->who) + " · " + qs(other->title) + " · " + JobText::progress(*other));
        return;
    }
    const ActiveJob& job = active.front();
    const ops::JobProgress progress = job.control->progress();
    showJobProgress(*bar_, progress);
    const QString line =
        qs(traitsOf(job.request.spec).title) + " · " + JobText::progress(traitsOf(job.request.spec).subject, progress);
    text_->setText(active.size() == 1 ? line : tr("%1 (and %2 more)").arg(line, countText(std::ssize(active) - 1)));
}

} // namespace unread::ui
