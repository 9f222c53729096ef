#include "ui/move/step_dialog.h"

#include "ops/fleet/low_priority.h"
#include "ops/support/format.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QCheckBox>

namespace unread::ui {
namespace {

/// The question, and the button that answers it.
std::pair<QString, QString> wordsOf(ops::MoveStep step) {
    switch (step) {
    case ops::MoveStep::Switch:
        return {StepDialog::tr("Switch to the new fleet?"), StepDialog::tr("Switch")};
    case ops::MoveStep::Back:
        return {StepDialog::tr("Go back one phase?"), StepDialog::tr("Go back")};
    case ops::MoveStep::Finish:
        break;
    }
    return {StepDialog::tr("Finish the move?"), StepDialog::tr("Finish")};
}

} // namespace

StepDialog::StepDialog(std::shared_ptr<const ops::OpenMove> move, ops::MoveStep step, QWidget* parent)
    : Dialog("stepDialog", "move", wordsOf(step).first, parent), move_(std::move(move)), step_(step),
      effect_(named(paragraph(tr("Asking the servers…")), "stepEffect")), problem_(new Banner("stepProblem")),
      force_(makeCheckBox(tr("Do it anyway, though badges may be wrong"), "stepForce")),
      confirm_(addButton(wordsOf(step).second, "stepConfirm",
                         step == ops::MoveStep::Finish ? ButtonRole::Danger : ButtonRole::Primary)) {
    setManualPage(this, "moving.md");
    const Side leaves = step == ops::MoveStep::Back ? Side::New : Side::Old;
    const auto name = [this](Side side) { return ops::displayText(move_->steps.pair()[side].spec().displayName()); };
    body()->addWidget(paragraph(tr("From %1 to %2").arg(name(leaves), name(otherSide(leaves))), Color::Muted));
    body()->addWidget(effect_);
    body()->addWidget(problem_);
    body()->addWidget(force_);
    force_->hide();
    confirm_->setEnabled(false);
    connect(force_, &QCheckBox::toggled, confirm_, &QWidget::setEnabled);
    connect(confirm_, &QPushButton::clicked, this, &StepDialog::take);
    fitWords();
    task_.start([move = move_, step](const auto&) { return move->steps.preview(step); },
                [this](const Result<ops::StepReport>& preview) { showPreview(preview); });
}

void StepDialog::showPreview(const Result<ops::StepReport>& preview) {
    if (!preview.ok()) {
        effect_->setText(sentence(preview.error().phrase()));
        fitWords();
        return;
    }
    const ops::StepReport& report = preview.value();
    const bool refused = !report.objections.empty();
    comparesFirst_ = report.comparesFirst;
    effect_->setText(qs(report.effect));
    QStringList lines;
    for (const Phrase& line : refused ? report.objections : report.warnings) {
        lines << qs(line);
    }
    lines.removeDuplicates();
    if (!lines.isEmpty()) {
        constexpr int mostLines = 6;
        problem_->showMessage(refused ? Tone::Critical : Tone::Warning, lines.mid(0, mostLines).join('\n'));
    }
    force_->setVisible(refused);
    confirm_->setEnabled(!refused);
    fitWords();
}

void StepDialog::take() {
    confirm_->setEnabled(false);
    cancelButton()->setText(tr("Close"));
    problem_->showMessage(Tone::Info, comparesFirst_ && !force_->isChecked()
                                          ? tr("Comparing the fleets, and then waiting for the writers to follow…")
                                          : tr("Waiting for the writers to follow…"));
    fitWords();
    task_.start(
        [move = move_, step = step_, force = force_->isChecked()](const std::stop_token& stop) {
            ops::JobControl control;
            const std::stop_callback cancel(stop, [&] { control.cancel(); });
            return ops::atLowPriority(*move->from, [&] { return move->take(step, force, control); });
        },
        [this](const Result<ops::StepReport>& done) {
            if (done.ok()) {
                accept();
            } else {
                problem_->showMessage(Tone::Critical, sentence(done.error().phrase()));
                force_->setVisible(done.error().kind() == ErrorKind::Busy);
                force_->setChecked(false);
                fitWords();
            }
        });
}

} // namespace unread::ui
