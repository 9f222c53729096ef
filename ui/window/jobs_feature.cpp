#include "ui/window/jobs_feature.h"

#include "ui/jobs/job_dialog.h"
#include "ui/jobs/job_status.h"
#include "ui/jobs/replay_dialog.h"
#include "ui/service/audit_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/text.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QStatusBar>

namespace unread::ui {
namespace {

QString stopConsequence(const Session& session, const ActiveJob& job) {
    const bool resumable = !session.isDemo() && job.request.journalled && traitsOf(job.request.spec).resumable;
    return (resumable ? JobRunner::tr("%1: it can be resumed later, from the Jobs page or the command line.")
                      : JobRunner::tr("%1: it cannot be resumed."))
        .arg(qs(traitsOf(job.request.spec).title));
}

void askBeforeLeaving(MainWindow& window, const std::function<void()>& proceed) {
    JobRunner& runner = window.session()->part<JobRunner>();
    auto* dialog = new Dialog("leaveDialog", "jobs",
                              runner.active().size() == 1 ? JobRunner::tr("A job is still running")
                                                          : JobRunner::tr("Jobs are still running"),
                              &window);
    dialog->body()->addWidget(paragraph(
        JobRunner::tr("Leaving %1 stops the work after the batch in hand. Lists that have been changed stay so.")
            .arg(ops::displayText(window.session()->spec().displayName()))));
    for (const ActiveJob& job : runner.active()) {
        dialog->body()->addWidget(paragraph(stopConsequence(*window.session(), job), Color::Muted));
    }

    dialog->cancelButton()->setText(JobRunner::tr("Stay"));
    QPushButton* leave = dialog->addButton(JobRunner::tr("Stop and leave"), "leaveConfirm", ButtonRole::Danger);
    const auto leaveIfIdle = [&runner, dialog] {
        if (runner.active().empty() && dialog->isVisible()) {
            dialog->accept();
        }
    };
    QObject::connect(leave, &QPushButton::clicked, dialog, [&runner, dialog, leave, leaveIfIdle] {
        leave->setText(JobRunner::tr("Stopping…"));
        leave->setEnabled(false);
        runner.interruptAll();
        QObject::connect(&runner, &JobRunner::progressed, dialog, leaveIfIdle);
        leaveIfIdle();
    });
    // Leaving destroys the runner, so it must wait until the runner's signal has returned.
    QObject::connect(dialog, &QDialog::accepted, &window,
                     [&window, proceed] { QMetaObject::invokeMethod(&window, proceed, Qt::QueuedConnection); });
    QObject::connect(&runner, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    dialog->fitWords();
    dialog->open();
}

} // namespace

void installJobs(MainWindow& window) {
    auto* replay = new QAction(JobRunner::tr("&Replay a Message Log…"), &window);
    replay->setObjectName("replayAction");
    window.addFileAction(replay);
    QObject::connect(replay, &QAction::triggered, &window,
                     [&window] { (new ReplayDialog(*window.session(), &window))->open(); });

    QObject::connect(&window, &MainWindow::sessionChanged, &window, [&window, replay](Session* session) {
        replay->setEnabled(session != nullptr);
        if (session == nullptr) {
            return;
        }
        auto* status = new JobStatus(*session);
        window.statusBar()->addWidget(status, 1);
        QObject::connect(session, &QObject::destroyed, status, [status] { delete status; });
        QObject::connect(session, &Session::requestJob, &window, [&window, session](const ops::JobSpec& spec) {
            if (spec.kind == ops::JobKind::Audit) {
                (new AuditDialog(*session, spec, &window))->open();
            } else {
                (new JobDialog(*session, spec, JobDialog::Lists::AsGiven, &window))->open();
            }
        });
    });

    window.setLeaveStep([&window](const std::function<void()>& proceed) {
        if (window.session() == nullptr || window.session()->part<JobRunner>().active().empty()) {
            proceed();
        } else if (const auto* asking = window.findChild<QDialog*>("leaveDialog");
                   asking == nullptr || asking->isHidden()) {
            askBeforeLeaving(window, proceed);
        }
    });
}

} // namespace unread::ui
