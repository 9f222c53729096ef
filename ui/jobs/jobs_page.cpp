#include "ui/jobs/jobs_page.h"

#include "ops/jobs/journal.h"
#include "ui/jobs/job_details.h"
#include "ui/jobs/job_dialog.h"
#include "ui/jobs/job_text.h"
#include "ui/jobs/replay_dialog.h"
#include "ui/jobs/running_job.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace unread::ui {
namespace {

using ops::JobKind;
using ops::JobReport;

/// The command line's jobs show up within this time.
constexpr Millis journalInterval{2000};

QString jobKey(const JobReport& job) {
    return job.id ? QString::number(*job.id) : "at " + QString::number(job.started.time_since_epoch().count());
}

RowModel<JobReport>* jobModel(QObject* parent) {
    const auto number = [](const JobReport& job) {
        Cell cell = countCell(job.id);
        cell.color = Color::Muted;
        return cell;
    };
    const auto started = [](const JobReport& job) {
        return Cell{timeText(job.started), static_cast<double>(job.started.time_since_epoch().count()), Color::Muted};
    };
    const auto state = [](const JobReport& job) {
        return badgeCell(JobText::state(job.state), colorOf(JobText::tone(job.state)));
    };
    return new RowModel<JobReport>(
        {{{JobsPage::tr("#"), 48, Qt::AlignRight}, number},
         {{JobsPage::tr("Job")}, [](const JobReport& job) { return Cell{qs(traitsOf(job.spec).title)}; }},
         {{JobsPage::tr("State"), 100}, state},

         {{JobsPage::tr("Started"), 116, Qt::AlignRight}, started}},
        parent, jobKey);
}

} // namespace

JobsPage::JobsPage(Session& session)
    : Page(tr("Jobs")), session_(session), runner_(session.part<JobRunner>()), problem_(new Banner("jobsProblem")),
      running_(vbox({})), jobs_(jobModel(this)), table_(new Table(jobs_, "pastJobs", tr("Past jobs"))),
      history_(new Card(tr("History"), table_)), details_(new JobDetails(session)),
      stage_(named(new StateView(boxed(hbox({{history_, 1}, {details_, 1}}, space::m))), "jobsStage")) {
    setNote(session.readOnly() ? tr("This fleet is read-only, so jobs can only be previewed")
                               : tr("Bulk changes: previewed first, paced by latency, journalled for undo"));
    addNewJobMenu();
    body()->addWidget(problem_);
    body()->addLayout(running_);
    body()->addWidget(stage_, 1);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    stage_->showLoading(tr("Reading the journal…"));
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &JobsPage::showSelected);
    connect(&runner_, &JobRunner::progressed, this, &JobsPage::addRunningJobs);
    connect(&runner_, &JobRunner::ended, this, [this](const ActiveJob&, const JobReport& report) {
        wantedJob_ = jobKey(report);
        refresh();
    });
    connect(&runner_, &JobRunner::refused, this, &JobsPage::showRefusal);
    poller_.callOnTimeout(this, [this] {
        if (!reading_.running()) {
            refresh();
        }
    });
    refresh();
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
}

void JobsPage::newJob(JobKind kind) {
    if (kind == JobKind::Replay) {
        (new ReplayDialog(session_, window()))->open();
        return;
    }
    const ops::JobSpec spec{.kind = kind,
                            .target = session_.fleet()->keyspace().nearestSupported(Scheme::Packed),
                            .below = kind == JobKind::Cleanup ? std::optional(0.8) : std::nullopt};
    const auto lists = kind == JobKind::MoveCounters ? JobDialog::Lists::AsGiven : JobDialog::Lists::ToChoose;
    (new JobDialog(session_, spec, lists, window()))->open();
}

void JobsPage::refresh() {
    reading_.start([operations = session_.operations()](const std::stop_token&) { return operations.jobs(); },
                   [this](const Result<ops::JobList>& journal) { showJournal(journal); });
}

void JobsPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    poller_.start(journalInterval);
    refresh();
}

void JobsPage::hideEvent(QHideEvent* event) {
    Page::hideEvent(event);
    poller_.stop();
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
    showAttention();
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

void JobsPage::showJournal(const Result<ops::JobList>& journal) {
    std::vector<JobReport> jobs = journal.ok() ? journal.value().jobs : std::vector<JobReport>();
    // This console's own running jobs have their cards, with fresher figures than the journal's.
    std::erase_if(jobs, [this](const JobReport& job) {
        return std::ranges::any_of(runner_.active(), [&](const ActiveJob& own) {
            return own.request.resumes == job.id || own.control->progress().id == job.id;
        });
    });
    std::ranges::copy(runner_.unjournalled(), std::back_inserter(jobs));
    std::ranges::stable_sort(jobs, std::greater(), &JobReport::started);
    jobs_->setRows(std::move(jobs));
    showAttention();
    history_->setNote(journal.ok()
                          ? tr("the journal holds %1 of at most %2")
                                .arg(bytesText(journal.value().usedBytes), bytesText(journal.value().limitBytes))
                          : sentence(journal.error().phrase()));
    if (jobs_->rowCount() > 0) {
        stage_->showContent();
        if (const auto wanted = jobs_->rowOf(std::exchange(wantedJob_, {})); wanted || table_->selectedRows().empty()) {
            table_->selectRow(wanted.value_or(0));
        }
        showSelected();
    } else if (!journal.ok()) {
        stage_->showFailed(tr("The journal cannot be read"), sentence(journal.error().phrase()),
                           {tr("Try again"), [this] { refresh(); }});
    } else if (!runner_.active().empty()) {
        stage_->showEmpty("jobs", tr("No earlier jobs"), tr("A job appears here when it ends."));
    } else {
        stage_->showEmpty("jobs", tr("No job has run on this fleet"),
                          tr("Clean up a full instance, or move users to a smaller scheme, without a badge changing. "
                             "Jobs from the command line on this computer appear here too."),
                          {tr("Preview a cleanup"), [this] { newJob(JobKind::Cleanup); }});
    }
}

void JobsPage::showSelected() {
    if (const auto rows = table_->selectedRows(); !rows.empty()) {
        details_->showJob(jobs_->at(rows.front()));
    }
}

void JobsPage::showAttention() {
    const auto stopped = std::ranges::count(jobs_->rows(), ops::JobState::Interrupted, &JobReport::state);
    if (!runner_.active().empty()) {
        Q_EMIT attentionChanged(countText(std::ssize(runner_.active())), Tone::Info);
    } else {
        Q_EMIT attentionChanged(stopped > 0 ? countText(stopped) : QString(), Tone::Warning);
    }
}

} // namespace unread::ui
