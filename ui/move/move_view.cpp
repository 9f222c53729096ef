#include "ui/move/move_view.h"

#include "ui/jobs/job_runner.h"
#include "ui/move/move_tables.h"
#include "ui/move/step_card.h"
#include "ui/move/step_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <algorithm>

namespace unread::ui {

MoveView::MoveView(Session& session, std::shared_ptr<const ops::OpenMove> move)
    : session_(session), move_(std::move(move)), phase_(new Banner("movePhase")), problem_(new Banner("moveProblem")),
      tables_(new MoveTables(session)) {
    setLayout(vbox({phase_, problem_, makeSteps(), {tables_, 1}}, space::m));
    phase_->showMessage(Tone::Neutral, tr("Asking the servers where the move stands…"));
    present();
    connect(&ticker_, &QTimer::timeout, this, [this] {
        if (isVisible() && !reading_.running()) {
            refresh();
        }
    });
    ticker_.start(std::chrono::seconds(1));
}

MoveView::~MoveView() {
    if (comparing_) {
        comparing_->cancel();
    }
    ops::releaseInBackground(std::move(move_));
}

QLayout* MoveView::makeSteps() {
    steps_ = {
        new StepCard("stepCopy", tr("1  Copy"), tr("Writers start writing to both fleets, and the lists are copied.")),
        new StepCard("stepCompare", tr("2  Compare"),
                     tr("Looks at every list on both sides. A repair copies again what differs.")),
        new StepCard("stepSwitch", tr("3  Switch"), tr("Writers read from the new fleet. The old one stays whole.")),
        new StepCard("stepFinish", tr("4  Finish"),
                     tr("Writers leave the old fleet for good. Its keys stay until dropped."))};
    const auto add = [this](std::size_t step, const QString& text, const char* name, const auto& action) {
        QPushButton* button = steps_.at(step)->addButton(text, name);
        connect(button, &QPushButton::clicked, this, action);
        return button;
    };
    copy_ = add(0, tr("Copy…"), "moveCopy", [this] { Q_EMIT session_.requestJob(move_->job(ops::JobKind::Copy)); });
    compare_ = add(1, tr("Compare"), "moveCompare", [this] { compare(false); });
    repair_ = add(1, tr("Repair"), "moveRepair", [this] { compare(true); });
    switch_ = add(2, tr("Switch…"), "moveSwitch", [this] { ask(ops::MoveStep::Switch); });
    back_ = add(2, tr("Go back…"), "moveBack", [this] { ask(ops::MoveStep::Back); });
    finish_ = add(3, tr("Finish…"), "moveFinish", [this] { ask(ops::MoveStep::Finish); });
    drop_ =
        add(3, tr("Drop keys…"), "moveDrop", [this] { Q_EMIT session_.requestJob(move_->job(ops::JobKind::DropOld)); });
    return hbox({{steps_[0], 1}, {steps_[1], 1}, {steps_[2], 1}, {steps_[3], 1}}, space::m);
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
            }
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
                             [this] { Q_EMIT session_.requestFleet(move_->to->opening().given, move_->file); }});
        break;
    }
}

void MoveView::present() {
    using State = StepCard::State;
    const MoveState state = status_ ? status_->state : MoveState();
    const bool writable = status_ && !session_.readOnly();
    const bool both = state.phase == MovePhase::Copying || state.phase == MovePhase::Switched;
    const bool switched = state.phase >= MovePhase::Switched;
    const bool finished = state.phase == MovePhase::Finished;
    const bool copying = std::ranges::any_of(session_.part<JobRunner>().active(), [](const ActiveJob& job) {
        return job.request.spec.kind == ops::JobKind::Copy;
    });
    const bool clean = state.compared && state.different == 0;
    const bool copied = switched || clean || state.toCopy == state.copied;
    const auto stateOf = [&](bool running, bool done, bool due) {
        return running ? State::Running : done ? State::Done : due && status_ ? State::Next : State::Later;
    };
    steps_[0]->setState(stateOf(copying, copied, true),
                        state.toCopy ? tr("%1 of %2 lists").arg(countText(state.copied), countText(state.toCopy))
                                     : QString());
    const ops::JobProgress progress = comparing_ ? comparing_->progress() : ops::JobProgress();
    const QString found = comparing_ ? tr("%1 of %2").arg(countText(progress.done), countText(progress.total))
                          : state.compared
                              ? tr("%1 of %2 lists differ").arg(countText(state.different), countText(state.compared))
                              : QString();
    steps_[1]->setState(stateOf(comparing_ != nullptr, clean || finished, copied), found,
                        !comparing_ && state.compared && !clean ? Color::Critical : Color::Text);
    steps_[2]->setState(stateOf(false, switched, clean));
    steps_[3]->setState(stateOf(false, finished, switched));
    copy_->setEnabled(writable && !switched && !copying);
    compare_->setText(comparing_ ? tr("Stop") : tr("Compare"));
    compare_->setEnabled(comparing_ || (status_ && !finished));
    repair_->setEnabled(writable && both && !comparing_);
    switch_->setEnabled(writable && state.phase == MovePhase::Copying);
    back_->setEnabled(writable && both);
    finish_->setEnabled(writable && state.phase == MovePhase::Switched);
    drop_->setEnabled(writable && finished);
}

void MoveView::compare(bool repair) {
    if (comparing_) {
        comparing_->cancel();
        return;
    }
    problem_->hide();
    comparing_ = std::make_shared<ops::JobControl>();
    present();
    const auto work = [move = move_, control = comparing_, repair](const auto&) {
        return ops::atLowPriority([&] { return move->steps.compare({.repair = repair}, *control); });
    };
    comparison_.start(work, [this](const Result<ops::Comparison>& found) {
        comparing_.reset();
        if (found.ok()) {
            tables_->setDifferences(found.value().examples);
        }
        const std::vector<Error> failures = found.ok() ? found.value().failures : std::vector{found.error()};
        if (!failures.empty() && failures.front().kind() != ErrorKind::Cancelled) {
            problem_->showMessage(Tone::Critical, sentence(failures.front().phrase()));
        } else if (found.ok() && status_ && status_->state.phase == MovePhase::Idle) {
            problem_->showMessage(
                Tone::Info,
                tr("%1 of %2 lists differ").arg(countText(found.value().different), countText(found.value().compared)));
        }
        refresh();
    });
}

void MoveView::ask(ops::MoveStep step) {
    auto* dialog = new StepDialog(move_, step, this);
    connect(dialog, &QDialog::finished, this, &MoveView::refresh);
    dialog->open();
}

} // namespace unread::ui
