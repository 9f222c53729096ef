#include "ui/move/move_view.h"

#include "ops/fleet/low_priority.h"
#include "ui/jobs/job_runner.h"
#include "ui/move/deploy_dialog.h"
#include "ui/move/keep_dialog.h"
#include "ui/move/move_tables.h"
#include "ui/move/step_card.h"
#include "ui/move/step_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <algorithm>

namespace unread::ui {

MoveView::MoveView(Session& session, std::shared_ptr<const ops::OpenMove> move)
    : session_(session), move_(std::move(move)), phase_(new Banner("movePhase")), evidence_(new Banner("moveEvidence")),
      problem_(new Banner("moveProblem")), tables_(new MoveTables(session)) {
    setLayout(vbox({phase_, evidence_, problem_, makeSteps(), {tables_, 1}}, space::m));
    phase_->showMessage(Tone::Neutral, tr("Asking the servers where the move stands…"));
    present();
    connect(&ticker_, &QTimer::timeout, this, [this] {
        if (isVisible() && !reading_.running()) {
            refresh();
        }
    });
    ticker_.start(std::chrono::seconds(1));
    // A compare only looks, and the switch needs one.
    connect(&session.part<JobRunner>(), &JobRunner::ended, this,
            [this](const ActiveJob&, const ops::JobReport& report) {
                if (report.spec.kind == ops::JobKind::Copy && report.state == ops::JobState::Done && !comparing_) {
                    compare({});
                }
            });
}

MoveView::~MoveView() {
    if (comparing_) {
        comparing_->cancel();
    }
    ops::releaseInBackground(std::move(move_));
}

QLayout* MoveView::makeSteps() {
    deploy_ =
        new StepCard("stepDeploy", tr("1  Deploy"), tr("The service starts with both fleets, and follows the steps."));
    copy_ = new StepCard("stepCopy", tr("2  Copy"), tr("Writers write to both fleets, and the lists are copied."));
    compare_ = new StepCard("stepCompare", tr("3  Compare"), tr("Looks at every list on both sides."));
    switch_ =
        new StepCard("stepSwitch", tr("4  Switch"), tr("Writers read from the new fleet. The old one stays whole."));
    finish_ = new StepCard("stepFinish", tr("5  Finish"),
                           tr("Writers leave the old fleet for good. Its keys stay until dropped."));
    using enum ops::MoveAction;
    const auto add = [this](StepCard* card, ops::MoveAction action, const QString& text, const char* name,
                            const auto& run) {
        connect(buttons_[action] = card->addButton(text, name), &QPushButton::clicked, this, run);
    };
    const auto job = [this](ops::JobKind kind) {
        return [this, kind] { Q_EMIT session_.requestJob(move_->job(kind)); };
    };
    add(deploy_, Deploy, tr("Code and files…"), "moveDeploy", [this] { (new DeployDialog(move_, this))->open(); });
    add(copy_, Copy, tr("Copy…"), "moveCopy", job(ops::JobKind::Copy));
    add(compare_, Compare, tr("Compare"), "moveCompare", [this] { compare({}); });
    add(compare_, Repair, tr("Repair"), "moveRepair", [this] { compare({.repair = true}); });
    add(switch_, Switch, tr("Switch…"), "moveSwitch", [this] { ask(ops::MoveStep::Switch); });
    add(switch_, Back, tr("Go back…"), "moveBack", [this] { ask(ops::MoveStep::Back); });
    add(finish_, Finish, tr("Finish…"), "moveFinish", [this] { ask(ops::MoveStep::Finish); });
    add(finish_, DropOld, tr("Drop keys…"), "moveDrop", job(ops::JobKind::DropOld));
    return hbox({{deploy_, 1}, {copy_, 1}, {compare_, 1}, {switch_, 1}, {finish_, 1}}, space::m);
}

void MoveView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void MoveView::refresh() {
    reading_.start(
        [move = move_](const auto&) { return std::pair(move->steps.status(), move->steps.memory()); },
        [this](const auto& read) {
            if (!read.ok()) {
                status_.reset();
                phase_->showMessage(
                    Tone::Critical,
                    tr("The new fleet does not say where the move stands. %1").arg(sentence(read.error().phrase())));
            } else {
                const auto& [status, memory] = read.value();
                status_ = status;
                tables_->setStatus(status, memory);
                presentPhase(status.state.phase);
                Q_EMIT phaseKnown(status.state.phase);
            }
            presentEvidence();
            present();
        });
}

void MoveView::presentPhase(MovePhase phase) {
    switch (phase) {
    case MovePhase::Idle:
        phase_->showMessage(Tone::Neutral, tr("Idle. Writers use only the old fleet."));
        break;
    case MovePhase::Copying:
        phase_->showMessage(Tone::Info, tr("Copying. Writers write to both fleets, and read badges from the old one."));
        break;
    case MovePhase::Switched:
        phase_->showMessage(Tone::Info,
                            tr("Switched. Writers write to both fleets, and read badges from the new one."));
        break;
    case MovePhase::Finished:
        phase_->showMessage(Tone::Good, tr("Finished. Writers use only the new fleet."),
                            {tr("Open the new fleet"),
                             [this] { Q_EMIT session_.requestFleet(move_->to->resolution().given, move_->file); }});
        break;
    }
}

void MoveView::presentEvidence() {
    const auto sentences = [](const std::vector<Phrase>& lines) {
        constexpr std::size_t mostLines = 3;
        QStringList texts;
        for (const Phrase& line : std::span(lines).first(std::min(mostLines, lines.size()))) {
            texts << qs(line);
        }
        return texts.join(' ');
    };
    if (!status_ || status_->state.phase == MovePhase::Idle) {
        evidence_->hide();
        return;
    }
    const ops::MoveStatus& status = *status_;
    const Offer repair =
        session_.readOnly() || comparing_ ? Offer() : Offer{tr("Repair"), [this] { compare({.repair = true}); }};
    const Side read = sideRead(status.state.phase);
    if (!status.failures.empty()) {
        evidence_->showMessage(Tone::Critical, sentence(status.failures.front().phrase()));
    } else if (const auto harm = status.harmTo(read); !harm.empty()) {
        evidence_->showMessage(Tone::Critical, tr("Badges may be wrong now. %1").arg(sentences(harm)), repair);
    } else if (const auto spoilers = status.spoilers(); !spoilers.empty() && status.state.compared) {
        evidence_->showMessage(Tone::Warning, tr("The last compare is out of date. %1").arg(sentences(spoilers)),
                               status.harmTo(otherSide(read)).empty() ? Offer() : repair);
    } else if (const auto lost = status.lostForGood()) {
        evidence_->showMessage(Tone::Warning, qs(*lost));
    } else {
        evidence_->hide();
    }
}

/// For a step that starts from the present phase.
void MoveView::presentStep(StepCard& card, ops::MoveStep step) {
    using State = StepCard::State;
    const ops::StepReport plan = ops::planStep(step, status_.value());
    if (!status_->state.compared) {
        card.setState(State::Later);
    } else if (!plan.objections.empty()) {
        using enum ops::StepReport::Obstacle;
        card.setState(State::Blocked,
                      plan.obstacle() == Server       ? tr("Waits for a server")
                      : plan.obstacle() == WrongLists ? tr("Needs a repair")
                                                      : tr("Waits for a writer"),
                      Color::Critical);
    } else if (plan.comparesFirst) {
        card.setState(State::Later, tr("Compares first"), Color::Muted);
    } else {
        card.setState(next_ >= ops::MoveAction::Switch ? State::Next : State::Later);
    }
}

void MoveView::presentDeploy() {
    using State = StepCard::State;
    const std::vector<ops::MoveWriter> writers = status_ ? status_->writers : std::vector<ops::MoveWriter>();
    const std::int64_t following = std::ranges::count_if(writers, &ops::MoveWriter::follows);
    deploy_->setState(next_ == ops::MoveAction::Deploy ? State::Next
                      : writers.empty()                ? State::Later
                                                       : State::Done,
                      !status_          ? QString()
                      : writers.empty() ? tr("No writer follows")
                                        : tr("%1 of %2 following").arg(following).arg(writers.size()));
}

void MoveView::presentCompare() {
    using State = StepCard::State;
    const MoveState state = status_ ? status_->state : MoveState();
    if (comparing_) {
        const ops::JobProgress progress = comparing_->progress();
        compare_->setState(State::Running, tr("%1 of %2").arg(countText(progress.done), countText(progress.total)));
    } else if (!state.compared) {
        compare_->setState(next_ == ops::MoveAction::Compare || next_ == ops::MoveAction::Repair ? State::Next
                                                                                                 : State::Later);
    } else {
        const bool finished = state.phase == MovePhase::Finished;
        const QString found =
            tr("%1 of %2 differ, %3 ago")
                .arg(countText(state.different), countText(state.compared),
                     spanText(std::max<Millis>(status_->time - state.comparedAt, std::chrono::seconds(1))));
        compare_->setState(state.different > 0 && !finished ? State::Next
                           : status_->spoilers().empty()    ? State::Done
                                                            : State::Outdated,
                           found, state.different > 0 ? Color::Critical : Color::Text);
    }
}

void MoveView::present() {
    using State = StepCard::State;
    const MoveState state = status_ ? status_->state : MoveState();
    const bool switched = state.phase >= MovePhase::Switched;
    // A migration may come first, under the copy's request.
    const bool copying = std::ranges::any_of(session_.part<JobRunner>().active(), [](const ActiveJob& job) {
        return job.request.spec.kind == ops::JobKind::Copy;
    });
    next_ = status_ && !copying && !comparing_ ? ops::nextAction(*status_) : std::nullopt;
    presentDeploy();
    copy_->setState(copying                          ? State::Running
                    : status_ && status_->isCopied() ? State::Done
                    : next_ == ops::MoveAction::Copy ? State::Next
                                                     : State::Later,
                    state.toCopy ? tr("%1 of %2 lists").arg(countText(state.copied), countText(state.toCopy))
                                 : QString());
    presentCompare();
    switch_->setState(switched ? State::Done : State::Later);
    finish_->setState(state.phase == MovePhase::Finished ? State::Done : State::Later);
    if (writesBoth(state.phase)) {
        presentStep(switched ? *finish_ : *switch_, switched ? ops::MoveStep::Finish : ops::MoveStep::Switch);
    }
    presentButtons(copying);
}

void MoveView::presentButtons(bool copying) {
    using enum ops::MoveAction;
    for (const auto& [action, button] : buttons_) {
        const bool onlyLooks = action == Deploy || action == Compare;
        const bool busy = (action == Copy && copying) || (action == Repair && comparing_);
        button->setEnabled((action == Compare && comparing_) ||
                           (status_ && status_->offers(action) && (onlyLooks || !session_.readOnly()) && !busy));
        setButtonRole(button, next_ == action ? ButtonRole::Primary : ButtonRole::Normal);
    }
    buttons_.at(Compare)->setText(comparing_ ? tr("Stop") : tr("Compare"));
    const bool finished = status_ && status_->state.phase == MovePhase::Finished;
    buttons_.at(Finish)->setHidden(finished);
    buttons_.at(DropOld)->setVisible(finished);
}

void MoveView::compare(const ops::CompareOptions& options) {
    if (comparing_) {
        comparing_->cancel();
        return;
    }
    problem_->hide();
    comparing_ = std::make_shared<ops::JobControl>();
    present();
    const auto work = [move = move_, control = comparing_, options](const auto&) {
        return ops::atLowPriority(*move->from, [&] { return move->compare(options, *control); });
    };
    comparison_.start(work, [this](const Result<ops::Comparison>& found) {
        comparing_.reset();
        if (found.ok()) {
            tables_->setDifferences(found.value().examples);
        }
        const std::vector<Error> failures = found.ok() ? found.value().failures : std::vector{found.error()};
        if (!failures.empty() && failures.front().kind() != ErrorKind::Cancelled) {
            problem_->showMessage(Tone::Critical, sentence(failures.front().phrase()));
        } else if (found.ok() && found.value().undecided > 0) {
            const QString lists = qs(words::listCount(found.value().undecided));
            const auto choose = [this, lists, doubts = found.value().doubts] { askWhichToKeep(lists, doubts); };
            problem_->showMessage(
                Tone::Critical,
                tr("Neither fleet is known to be whole for %1, so a repair needs your choice.").arg(lists),
                session_.readOnly() ? Offer() : Offer{tr("Choose…"), choose});
        } else if (found.ok() && found.value().different > 0 && !found.value().warnings.empty()) {
            problem_->showMessage(Tone::Warning, sentence(found.value().warnings.front()));
        } else if (found.ok() && status_ && status_->state.phase == MovePhase::Idle) {
            problem_->showMessage(
                Tone::Info,
                tr("%1 of %2 lists differ").arg(countText(found.value().different), countText(found.value().compared)));
        }
        refresh();
    });
}

void MoveView::askWhichToKeep(const QString& lists, const std::vector<Phrase>& doubts) {
    auto* dialog = new KeepDialog(lists, doubts, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { compare({.repair = true, .keep = dialog->choice()}); });
    dialog->open();
}

void MoveView::ask(ops::MoveStep step) {
    auto* dialog = new StepDialog(move_, step, this);
    connect(dialog, &QDialog::finished, this, &MoveView::refresh);
    dialog->open();
}

} // namespace unread::ui
