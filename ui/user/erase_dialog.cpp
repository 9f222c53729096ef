#include "ui/user/erase_dialog.h"

#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace unread::ui {

EraseDialog::EraseDialog(Session& session, std::string user, QWidget* parent)
    : Dialog("eraseDialog", "trash", tr("Erase user %1?").arg(ops::displayText(user)), parent), session_(session),
      user_(std::move(user)), summary_(named(paragraph(tr("Looking for what is kept of them…")), "eraseSummary")),
      problem_(new Banner("eraseProblem")), confirm_(addButton(tr("Erase"), "eraseConfirm", ButtonRole::Danger)) {
    body()->addWidget(summary_);
    body()->addWidget(paragraph(tr("Their read markers go too, so a message that is delivered again would count. Other "
                                   "operators' journals and the servers' backups keep what they have. This cannot be "
                                   "undone."),
                                Color::Muted));
    body()->addWidget(problem_);
    problem_->hide();
    confirm_->setEnabled(false);
    connect(confirm_, &QPushButton::clicked, this, &EraseDialog::erase);
    fitWords();
    task_.start(
        [operations = session.operations(), name = user_](const auto&) { return operations.previewErasure(name); },
        [this](const Result<ops::Erasure>& found) { presentPreview(found); });
}

void EraseDialog::presentPreview(const Result<ops::Erasure>& found) {
    if (!found.ok()) {
        return showMessage(Tone::Critical, sentence(found.error().phrase()));
    }
    const ops::Erasure& erasure = found.value();
    QStringList sentences{qs(PLURAL("eraseLists", "It removes %n list from %1, with %2 unread.",
                                    "It removes %n lists from %1, with %2 unread.")(
        erasure.lists, session_.spec().displayName(), ops::formatCount(erasure.unread)))};
    if (erasure.pinned) {
        sentences << tr("It removes their pin.");
    }
    if (erasure.savedCopies > 0) {
        sentences << qs(PLURAL("eraseCopies", "It removes %n saved copy from this journal.",
                               "It removes %n saved copies from this journal.")(erasure.savedCopies));
    }
    summary_->setText(sentences.join(' '));
    confirm_->setEnabled(true);
    if (!erasure.warnings.empty()) {
        showMessage(Tone::Warning, sentence(erasure.warnings.front()));
    }
    fitWords();
}

void EraseDialog::erase() {
    confirm_->setEnabled(false);
    task_.start([operations = session_.operations(), name = user_](const auto&) { return operations.erase(name, ""); },
                [this](const Result<ops::Erasure>& done) {
                    if (done.ok()) {
                        Q_EMIT session_.dataChanged();
                        accept();
                    } else {
                        confirm_->setEnabled(true);
                        showMessage(Tone::Critical, sentence(done.error().phrase()));
                    }
                });
}

void EraseDialog::showMessage(Tone tone, const QString& text) {
    problem_->showMessage(tone, text);
    fitWords();
}

} // namespace unread::ui
