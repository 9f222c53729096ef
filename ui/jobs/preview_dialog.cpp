#include "ui/jobs/preview_dialog.h"

#include "ui/session/mismatch_banner.h"
#include "ui/session/session.h"

#include "ui/jobs/job_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace unread::ui {
namespace {

using ops::JobKind;

/// Typing must not start a scan for each key press.
constexpr Millis previewDelay{350};
constexpr int optionsWidth = 300;

} // namespace

PreviewDialog::PreviewDialog(Session& session, const ops::JobSpec& spec, QWidget* parent)
    : Dialog("jobDialog", qs(traitsOf(spec).icon), qs(traitsOf(spec).verb), parent), session_(session),
      runner_(session.part<JobRunner>()), kind_(spec.kind), traits_(traitsOf(spec)),
      reason_(makeLineEdit("jobReason", tr("Optional, for the journal"))),
      journal_(makeCheckBox(traits_.undoable() ? tr("Keep a journal, for undo") : tr("Log it in the journal"),
                            "jobJournal", true)),
      problem_(new Banner("jobProblem")), question_(named(paragraph(), "jobQuestion")), keeps_(paragraph()),
      loses_(paragraph()), undoing_(paragraph()),
      apply_(addButton(qs(traits_.verb), "jobApply", traits_.destructive ? ButtonRole::Danger : ButtonRole::Primary)) {
    setManualPage(this, "jobs.md");
    auto* fleet = new ElidedLabel(ops::displayText(session.spec().displayName()), TextStyle::Strong);
    fleet->setMaximumWidth(220);
    addToHeader(boxed(hbox({new IconLabel(fleetSpot(fleetColor(session.spec())), 16), fleet}, space::xs)));
    addToHeader(new Badge(session.readOnly() ? tr("Read-only") : QString(), Tone::Warning));
    delay_.setSingleShot(true);
    delay_.callOnTimeout(this, &PreviewDialog::preview);
    ticker_.callOnTimeout(this, &PreviewDialog::showPreviewProgress);
    connect(apply_, &QPushButton::clicked, this, &PreviewDialog::start);
    connect(journal_, &QCheckBox::toggled, this, &PreviewDialog::showConfirmation);
    connect(&runner_, &JobRunner::progressed, this, &PreviewDialog::followStart);
    connect(&runner_, &JobRunner::refused, this, [this](const ActiveJob& job, const Error& error) {
        if (starting_ && starting_->ticket == job.ticket) {
            showRefusal(error);
        }
    });
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
}

void PreviewDialog::setContents(QWidget* options, QWidget* preview, const QString& reason) {
    reason_->setText(reason);
    reason_->setMaxLength(500);
    reason_->setCursorPosition(0);
    options_ = boxed(vbox({options, field(tr("Reason"), reason_), journal_, stretch()}, space::m));
    // An undo reads the journal, so it cannot go without.
    journal_->setHidden(kind_ == JobKind::Undo);
    auto* left = new Card({}, scrolling(options_));
    left->setFixedWidth(optionsWidth);
    stage_ = named(new StateView(scrolling(preview)), "jobStage");
    body()->addLayout(hbox({left, {stage_, 1}}, space::m), 1);
    body()->addWidget(makeConfirmation());
    body()->addWidget(problem_);

    this->preview();
}

QWidget* PreviewDialog::makeConfirmation() {
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(space::s);
    grid->setVerticalSpacing(space::xs);
    grid->setColumnStretch(2, 1);
    question_->setFont(fontOf(TextStyle::Strong));
    grid->addWidget(question_, 0, 0, 1, 3);
    const auto addLine = [grid](const QIcon& sign, const QString& caption, Label* text) {
        const int row = grid->rowCount();
        grid->addWidget(new IconLabel(sign, 16), row, 0, Qt::AlignTop);
        grid->addWidget(new Label(caption, TextStyle::Body, Color::Muted), row, 1, Qt::AlignTop);
        grid->addWidget(text, row, 2, Qt::AlignTop);
    };
    addLine(icon(Tone::Good), tr("Kept"), keeps_);
    addLine(icon(Tone::Warning), tr("Lost"), loses_);
    if (traits_.undoable()) {
        addLine(icon("undo"), tr("Undo"), undoing_);
    } else {
        undoing_->setParent(this);
        undoing_->hide();
        loses_->setColor(kind_ == JobKind::Undo ? Color::Text : Color::Critical);
    }
    return named(new Card({}, boxed(grid)), "jobConfirmation", tr("Confirmation"));
}

void PreviewDialog::reject() {
    if (starting_) {
        starting_->control->cancel();
    }
    forgetPreview();
    Dialog::reject();
}

void PreviewDialog::goWithoutJournal() {
    journal_->setChecked(false);
    problem_->hide();
}

void PreviewDialog::previewSoon() {
    forgetPreview();
    stage_->showLoading(tr("Previewing…"), tr("Nothing is changed."));
    delay_.start(previewDelay);
}

void PreviewDialog::forgetPreview() {
    delay_.stop();
    ticker_.stop();
    previewTask_.cancel();
    report_.reset();
    problem_->hide();
    showConfirmation();
}

void PreviewDialog::preview() {
    const auto wanted = attempt([this] { return request(); });
    request_ = wanted.ok() ? wanted.value() : ops::JobRequest{.spec = {.kind = kind_}};
    traits_ = traitsOf(request_.spec);
    forgetPreview();
    setTitle(titleFor(wanted.ok() ? &request_.spec : nullptr));
    if (!wanted.ok()) {
        stage_->showEmpty("edit", tr("Nothing to preview yet"), sentence(wanted.error().phrase()));
        return;
    }
    const bool scans = traits_.selectsLists && request_.spec.selection.needsScan();
    if (const auto warning = ops::scanWarning(session_.status()); warning && scans && !scanAllowed_) {
        stage_->showEmpty("warning", tr("The preview has to scan the servers"), qs(*warning),
                          {tr("Scan and preview"), [this] {
                               scanAllowed_ = true;
                               preview();
                           }});
        return;
    }
    previewControl_ = std::make_shared<ops::JobControl>();
    previewTask_.start(
        [work = previewing(request_), operations = session_.operations(),
         control = previewControl_](const std::stop_token& stop) {
            const std::stop_callback onStop(stop, [&] { control->cancel(); });
            return work(operations, *control);
        },
        [this](const Result<Showing>& showing) {
            ticker_.stop();
            if (!showing.ok()) {
                stage_->showFailed(tr("The preview failed"), sentence(showing.error().phrase()),
                                   {tr("Try again"), [this] { preview(); }});
                return;
            }
            report_ = showing.value()();
            stage_->showContent();
            showConfirmation();
        });
    ticker_.start(Millis(200));
    showPreviewProgress();
}

void PreviewDialog::showPreviewProgress() {
    const auto stop = [this] {
        forgetPreview();
        stage_->showEmpty("stop", tr("The preview was stopped"), tr("Nothing was changed."),
                          {tr("Preview again"), [this] { preview(); }});
    };
    stage_->showLoading(tr("Previewing…"), JobText::progress(traits_.subject, previewControl_->progress()),
                        {tr("Stop"), stop});
}

QString PreviewDialog::titleFor(const ops::JobSpec* spec) const {
    return qs(spec != nullptr ? traits_.title : traits_.verb);
}

bool PreviewDialog::wouldAct() const {
    return report_ && report_->fits() && hindrance().isEmpty() && (report_->totals.changed > 0 || traits_.setsChoices);
}

QString PreviewDialog::question() const {
    const QString fleet = ops::displayText(session_.spec().displayName());
    if (session_.readOnly()) {
        return tr("%1 is read-only: this can be previewed, but not applied.").arg(fleet);
    }
    if (!report_) {
        return tr("Nothing changes on %1 until you have seen a preview and confirmed it.").arg(fleet);
    }
    if (!report_->fits()) {
        return tr("%1 has no room for this, so it cannot start.").arg(fleet);
    }
    if (!hindrance().isEmpty()) {
        return hindrance();
    }
    const QString partial = report_->errors.empty() ? QString() : ' ' + tr("Not every instance could be counted.");
    if (report_->totals.changed == 0) {
        return (wouldAct() ? tr("This changes no list on %1 now, but at most the scheme that new lists take.")
                           : tr("There is nothing to change on %1."))
                   .arg(fleet) +
               partial;
    }
    return (report_->subject == ops::JobSubject::Rows ? tr("This replays %1 into %2.")
            : request_.spec.cleanupMark()             ? tr("This changes about %1 on %2.")
                                                      : tr("This changes %1 on %2."))
               .arg(qs(countOf(report_->subject, report_->totals.changed)), fleet) +
           partial;
}

void PreviewDialog::showConfirmation() {
    question_->setText(question());
    keeps_->setText(qs(traits_.keeps));
    loses_->setText(qs(traits_.loses));
    undoing_->setText(journal_->isChecked()
                          ? tr("It can be undone from the Jobs page, for whatever has not changed since.")
                          : tr("Without a journal it cannot be undone, or resumed."));
    undoing_->setColor(journal_->isChecked() ? Color::Text : Color::Critical);
    apply_->setText(starting_ ? tr("Starting…")
                    : report_ ? JobText::command(request_.spec, report_->totals.changed, report_->subject)
                              : qs(traits_.verb));
    apply_->setEnabled(wouldAct() && !session_.readOnly() && !starting_);
    options_->setEnabled(!starting_);
}

void PreviewDialog::start() {
    ops::JobRequest request = request_;
    request.spec.reason = typedText(reason_);
    request.journalled = journal_->isChecked();
    amend(request);
    problem_->hide();
    cancelButton()->setFocus();
    starting_ = runner_.start(std::move(request));
    showConfirmation();
}

/// The dialog stays until the job is under way, so that a refusal appears beside the options that it concerns.
void PreviewDialog::followStart() {
    // A repair can still be refused for what its own audit finds.
    const auto underWay = kind_ == JobKind::Audit ? ops::JobPhase::Changing : ops::JobPhase::Finding;
    if (starting_ && (starting_->control->progress().phase >= underWay ||
                      std::ranges::count(runner_.active(), starting_->ticket, &ActiveJob::ticket) == 0)) {
        starting_.reset();
        accept();
    }
}

void PreviewDialog::showRefusal(const Error& error) {
    Offer offer = MismatchBanner::offerToTrust(session_, error, [this] { problem_->hide(); });
    if (starting_->request.couldSkipJournal(error)) {
        offer = {tr("Go without the journal"), [this] { goWithoutJournal(); }};
    }
    starting_.reset();
    problem_->showMessage(Tone::Critical, tr("Nothing was changed. %1").arg(sentence(error.phrase())), offer);
    showConfirmation();
}

} // namespace unread::ui
