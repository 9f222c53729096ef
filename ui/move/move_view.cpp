#include "ui/move/move_view.h"

#include "ops/fleet/low_priority.h"
#include "ui/jobs/job_runner.h"
#include "ui/move/keep_dialog.h"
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
                     tr("Looks at every list on both sides. A repair copies from the whole one.")),
        new StepCard("stepSwitch", tr("3  Switch"), tr("Writers read from the new fleet. The old one stays whole.")),
        new StepCard("stepFinish", tr("4  Finish"),
                     tr("Writers leave the old fleet for good. Its keys stay until dropped."))};
    const auto add = [this](std::size_t step, const QString& text, const char* name, const auto& action) {
        QPushButton* button = steps_.at(step)->addButton(text, name);
        connect(button, &QPushButton::clicked, this, action);
        return button;
    };
    copy_ = add(0, tr("Copy…"), "moveCopy", [this] { Q_EMIT session_.requestJob(move_->job(ops::JobKind::Copy)); });
    compare_ = add(1, tr("Compare"), "moveCompare", [this] { compare({}); });
    repair_ = add(1, tr("Repair"), "moveRepair", [this] { compare({.repair = true}); });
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
        card.setState(State::Next);
    }
}

void MoveView::presentCompare(bool due) {
    using State = StepCard::State;
    const MoveState state = status_ ? status_->state : MoveState();
    if (comparing_) {
        const ops::JobProgress progress = comparing_->progress();
        steps_[1]->setState(State::Running, tr("%1 of %2").arg(countText(progress.done), countText(progress.total)));
    } else if (!state.compared) {
        steps_[1]->setState(due && status_ ? State::Next : State::Later);
    } else {
        const bool finished = state.phase == MovePhase::Finished;
        const QString found =
            tr("%1 of %2 differ, %3 ago")
                .arg(countText(state.different), countText(state.compared),
                     spanText(std::max<Millis>(status_->time - state.comparedAt, std::chrono::seconds(1))));
        steps_[1]->setState(state.different > 0 && !finished ? State::Next
                            : status_->spoilers().empty()    ? State::Done
                                                             : State::Outdated,
                            found, state.different > 0 ? Color::Critical : Color::Text);
    }
}

void MoveView::present() {
    using State = StepCard::State;
    const MoveState state = status_ ? status_->state : MoveState();
    using enum ops::MoveAction;
    const auto allowed = [&](ops::MoveAction action) {
        return status_ && status_->offers(action) && (action == Compare || !session_.readOnly());
    };
    const bool switched = state.phase >= MovePhase::Switched;
    const bool copying = std::ranges::any_of(session_.part<JobRunner>().active(), [](const ActiveJob& job) {
        return job.request.spec.kind == ops::JobKind::Copy;
    });
    const bool copied = status_ && status_->isCopied();
    steps_[0]->setState(copying   ? State::Running
                        : copied  ? State::Done
                        : status_ ? State::Next
                                  : State::Later,
                        state.toCopy ? tr("%1 of %2 lists").arg(countText(state.copied), countText(state.toCopy))
                                     : QString());
    presentCompare(copied);
    steps_[2]->setState(switched ? State::Done : State::Later);
    steps_[3]->setState(state.phase == MovePhase::Finished ? State::Done : State::Later);
    if (writesBoth(state.phase)) {
        presentStep(*steps_.at(switched ? 3 : 2), switched ? ops::MoveStep::Finish : ops::MoveStep::Switch);
    }
    copy_->setEnabled(allowed(Copy) && !copying);
    compare_->setText(comparing_ ? tr("Stop") : tr("Compare"));
    compare_->setEnabled(comparing_ || allowed(Compare));
    repair_->setEnabled(allowed(Repair) && !comparing_);
    switch_->setEnabled(allowed(Switch));
    back_->setEnabled(allowed(Back));
    finish_->setEnabled(allowed(Finish));
    drop_->setEnabled(allowed(DropOld));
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
