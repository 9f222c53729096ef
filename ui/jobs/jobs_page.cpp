#include "ui/jobs/jobs_page.h"

#include "ui/jobs/job_details.h"
#include "ui/jobs/job_dialog.h"
#include "ui/jobs/job_table.h"
#include "ui/jobs/job_text.h"
#include "ui/jobs/replay_dialog.h"
#include "ui/jobs/running_job.h"
#include "ui/session/job_feed.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace unread::ui {

using ops::JobKind;

JobsPage::JobsPage(Session& session)
    : Page(tr("Jobs")), session_(session), runner_(session.part<JobRunner>()), feed_(session.part<JobFeed>()),
      problem_(new Banner("jobsProblem")), running_(vbox({})), jobs_(makeJobModel(this)),
      table_(new Table(jobs_, "pastJobs", tr("Past jobs"))), history_(new Card(tr("History"), table_)),
      details_(new JobDetails(session)),
      stage_(named(new StateView(boxed(hbox({{history_, 1}, {details_, 1}}, space::m))), "jobsStage")) {
    setNote(session.readOnly() ? tr("This fleet is read-only, so jobs can only be previewed")
                               : tr("Bulk changes: previewed first, paced by latency, journalled for undo"));
    QPushButton* import = makeButton(tr("Import…"), "importJob", ButtonRole::Normal, "folder");
    import->setToolTip(tr("Take a job that a colleague has exported into this journal, so that you can undo it."));
    const auto chooseJobFile = [this] {
        chooseFile(this, tr("Import a job"), tr("Exported jobs (*.unread-job);;All files (*)"),
                   [this](const QString& file) { importJob(file); });
    };
    connect(import, &QPushButton::clicked, this, chooseJobFile);
    connect(details_, &JobDetails::importWanted, this, chooseJobFile);
    addTool(import);
    addNewJobMenu();
    body()->addWidget(problem_);
    body()->addLayout(running_);
    body()->addWidget(stage_, 1);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    stage_->showLoading(tr("Reading the journal…"));
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &JobsPage::showSelected);
    connect(&runner_, &JobRunner::progressed, this, &JobsPage::addRunningJobs);
    connect(&runner_, &JobRunner::ended, this,
            [this](const ActiveJob&, const ops::JobReport& report) { wantedJob_ = qs(report.name); });
    connect(&runner_, &JobRunner::refused, this, &JobsPage::showRefusal);
    connect(&feed_, &JobFeed::changed, this, &JobsPage::showJobs);
    addRunningJobs();
    showAttention();
}

void JobsPage::addNewJobMenu() {
    QPushButton* button = makeButton(tr("New job"), "newJob", ButtonRole::Primary, "add");
    QMenu* menu = addButtonMenu(button);
    bool undoable = true;
    for (const JobKind kind : ops::jobsOnOffer(session_.spec().config)) {
        const ops::JobTraits traits = ops::traitsOf({.kind = kind});
        if (std::exchange(undoable, traits.undoable()) != traits.undoable()) {
            menu->addSeparator();
        }
        QAction* action = menu->addAction(icon(qs(traits.icon)), tr("%1…").arg(qs(traits.verb)), this,
                                          [this, kind] { newJob(kind); });
        action->setObjectName("newJob-" + qs(ops::jobKindNames(kind)));
        action->setToolTip(qs(traits.purpose));
    }
    addTool(button);
    button->setHidden(menu->isEmpty());
}

void JobsPage::newJob(JobKind kind) {
    if (kind == JobKind::Replay) {
        (new ReplayDialog(session_, window()))->open();
        return;
    }
    const ops::JobSpec spec{.kind = kind,
                            .target = session_.fleet()->keyspace().nearestSupported(usualScheme),
                            .below = kind == JobKind::Cleanup ? std::optional(0.8) : std::nullopt};
    const auto lists = kind == JobKind::MoveCounters ? JobDialog::Lists::AsGiven : JobDialog::Lists::ToChoose;
    (new JobDialog(session_, spec, lists, window()))->open();
}

void JobsPage::refresh() {
    feed_.refresh();
}

void JobsPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    showJobs();
    refresh();
}

void JobsPage::importJob(const QString& file) {
    problem_->showMessage(Tone::Info, tr("Importing %1…").arg(file));
    importing_.start([operations = session_.operations(), file](const auto&) { return operations.importJob(file); },
                     [this](const Result<ops::JobReport>& job) {
                         const Offer dismiss{tr("Dismiss"), [this] { problem_->hide(); }};
                         if (!job.ok()) {
                             return problem_->showMessage(Tone::Critical, sentence(job.error().phrase()), dismiss);
                         }
                         problem_->showMessage(
                             Tone::Good, tr("It is job %1 in this journal.").arg(job.value().id.value_or(0)), dismiss);
                         wantedJob_ = qs(job.value().name);
                         showJobs();
                         refresh();
                     });
}

void JobsPage::addRunningJobs() {
    for (const ActiveJob& job : runner_.active()) {
        if (job.ticket > newestTicket_) {
            newestTicket_ = job.ticket;
            running_->addWidget(new RunningJob(runner_, job));
            problem_->hide();
            refresh();
        }
    }
    // A job that has ended leaves its card for the table, whether or not the feed has changed.
    if (std::exchange(cardsShown_, runner_.active().size()) != runner_.active().size()) {
        showJobs();
    }
}

void JobsPage::showRefusal(const ActiveJob& job, const Error& error) {
    Offer offer{tr("Dismiss"), [this] { problem_->hide(); }};
    if (job.request.couldSkipJournal(error) && job.request.spec.kind != JobKind::Replay) {
        offer = {tr("Go without the journal…"), [this, spec = job.request.spec] {
                     auto* dialog = new JobDialog(session_, spec, JobDialog::Lists::AsGiven, window());
                     dialog->goWithoutJournal();
                     dialog->open();
                 }};
    }
    problem_->showMessage(Tone::Critical,
                          tr("Not started: %1. %2").arg(qs(traitsOf(job.request.spec).title), sentence(error.phrase())),
                          offer);
    refresh();
}

void JobsPage::showJobs() {
    showAttention();
    if (!feed_.latest() || !isVisible()) {
        return;
    }
    const Result<ops::JobList>& journal = *feed_.latest();
    std::vector<ops::JobSummary> jobs(feed_.jobs().begin(), feed_.jobs().end());
    // This console's own running jobs have their cards, and it knows more than the log of those without a journal.
    std::erase_if(jobs, [this](const ops::JobSummary& job) {
        return runner_.runs(job) || std::ranges::count(runner_.unjournalled(), job.name, &ops::JobReport::name) > 0;
    });
    std::ranges::transform(runner_.unjournalled(), std::back_inserter(jobs), ops::summaryOf);
    std::ranges::stable_sort(jobs, std::greater(), &ops::JobSummary::started);
    jobs_->setRows(std::move(jobs));
    history_->setNote(!journal.ok() ? sentence(journal.error().phrase())
                      : journal.value().gap
                          ? sentence(*journal.value().gap)
                          : tr("the journal holds %1 of at most %2")
                                .arg(bytesText(journal.value().usedBytes), bytesText(journal.value().limitBytes)));
    if (jobs_->rowCount() > 0) {
        stage_->showContent();
        if (const auto wanted = jobs_->rowOf(wantedJob_); wanted || table_->selectedRows().empty()) {
            wantedJob_ = wanted ? QString() : wantedJob_;
            table_->selectRow(wanted.value_or(0));
        }
        showSelected();
    } else if (!journal.ok()) {
        stage_->showFailed(tr("The journal cannot be read"), sentence(journal.error().phrase()),
                           {tr("Try again"), [this] { refresh(); }});
    } else if (const auto& gap = journal.value().gap) {
        stage_->showEmpty("jobs", tr("This journal has no job of this fleet"), sentence(*gap));
    } else if (!runner_.active().empty()) {
        stage_->showEmpty("jobs", tr("No earlier jobs"), tr("A job appears here when it ends."));
    } else {
        stage_->showEmpty("jobs", tr("No job has run on this fleet"),
                          tr("Clean up a full instance, or move users to a smaller scheme, without a badge changing. "
                             "Other operators' jobs appear here too."),
                          {tr("Preview a cleanup"), [this] { newJob(JobKind::Cleanup); }});
    }
}

void JobsPage::showSelected() {
    if (const auto rows = table_->selectedRows(); !rows.empty()) {
        details_->showJob(jobs_->at(rows.front()));
    }
}

void JobsPage::showAttention() {
    const auto stopped = std::ranges::count_if(
        feed_.jobs(), [](const ops::JobSummary& job) { return job.report && job.state == ops::JobState::Interrupted; });
    const auto running =
        std::ssize(runner_.active()) + std::ranges::count_if(feed_.jobs(), [this](const ops::JobSummary& job) {
            return job.state == ops::JobState::Running && !runner_.runs(job);
        });
    if (running > 0) {
        setAttention(countText(running), Tone::Info);
    } else {
        setAttention(stopped > 0 ? countText(stopped) : QString(), Tone::Warning);
    }
}

} // namespace unread::ui
