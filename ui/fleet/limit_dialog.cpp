#include "ui/fleet/limit_dialog.h"

#include "ui/session/job_feed.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QCheckBox>
#include <QLineEdit>

namespace unread::ui {

LimitDialog::LimitDialog(Session& session, const ops::InstanceStatus& instance, QWidget* parent)
    : Dialog("limitDialog", "edit", tr("Memory limit of %1").arg(ops::displayText(instance.address)), parent),
      session_(session), address_(instance.address),
      formerPolicy_(ops::evictionPolicyNames.find(instance.evictionPolicy.value_or(""))),
      size_(makeLineEdit("limitSize", tr("512mb, 2gb, or 0 for none"))),
      policy_(makeComboBox("limitPolicy", choicesOf(ops::evictionPolicyNames))),
      reason_(makeLineEdit("limitReason", tr("For the fleet's job log"))), summary_(named(paragraph(), "limitSummary")),
      warning_(new Banner("limitWarning")),
      force_(makeCheckBox(tr("Set it anyway, and lose those badges"), "limitForce")),
      apply_(addButton(tr("Set the limit"), "limitApply", ButtonRole::Primary)) {
    setManualPage(this, "console.md#an-instance");
    size_->setText(qs(ops::formatMemoryLimit(instance.maxBytes.value_or(0))));
    policy_->setCurrentIndex(formerPolicy_ ? static_cast<int>(*formerPolicy_) : -1);
    body()->addLayout(fieldRow({field("maxmemory", size_), field(tr("Eviction policy"), policy_)}));
    body()->addWidget(field(tr("Reason"), reason_));
    body()->addWidget(summary_);
    body()->addWidget(paragraph(qs(words::limitLasts()), Color::Muted));
    body()->addWidget(warning_);
    body()->addWidget(force_);
    force_->hide();
    connect(size_, &QLineEdit::textChanged, this, &LimitDialog::preview);
    connect(policy_, &QComboBox::currentIndexChanged, this, &LimitDialog::preview);
    connect(force_, &QCheckBox::toggled, this,
            [this] { apply_->setEnabled(force_->isChecked() && !session_.readOnly()); });
    connect(apply_, &QPushButton::clicked, this, &LimitDialog::apply);
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    fitWords();
    size_->setFocus();
    preview();
}

ops::LimitRequest LimitDialog::request() const {
    const auto policy = ops::evictionPolicyNames.find(policy_->currentText().toStdString());
    return {address_, ops::parseMemoryLimit(typedText(size_)), policy != formerPolicy_ ? policy : std::nullopt,
            typedText(reason_), force_->isChecked()};
}

void LimitDialog::preview() {
    force_->setChecked(false);
    force_->hide();
    apply_->setEnabled(false);
    task_.start([operations = session_.operations(), asked = attempt([this] { return request(); })](
                    const auto&) { return operations.previewLimit(asked.value()); },
                [this](const Result<ops::LimitChange>& change) {
                    if (change.ok()) {
                        present(change.value());
                    } else {
                        summary_->clear();
                        warning_->showMessage(Tone::Critical, sentence(change.error().phrase()));
                    }
                    fitWords();
                });
}

void LimitDialog::present(const ops::LimitChange& change) {
    const bool differs = change.request.maxBytes != change.formerBytes || change.request.policy;
    const QString uses = tr("This instance of %1 uses %2.")
                             .arg(ops::displayText(session_.spec().displayName()), bytesText(change.usedBytes));
    summary_->setText(differs ? uses + '\n' + sentence(change.title) + ' ' + qs(change.notes.front()) : uses);
    const Phrase warnings = words::joined(change.warnings, words::then);
    if (session_.readOnly()) {
        warning_->showMessage(Tone::Info, tr("The fleet is read-only."));
    } else if (differs && (change.refusal || !warnings.empty())) {
        warning_->showMessage(change.refusal ? Tone::Critical : Tone::Warning, qs(change.refusal.value_or(warnings)));
    } else {
        warning_->hide();
    }
    force_->setVisible(differs && change.refusal);
    apply_->setEnabled(differs && !change.refusal && !session_.readOnly());
}

void LimitDialog::apply() {
    for (QWidget* input : std::initializer_list<QWidget*>{size_, policy_, force_, apply_}) {
        input->setEnabled(false);
    }
    task_.start(
        [operations = session_.operations(), asked = request()](const auto&) { return operations.setLimit(asked); },
        [this](const Result<ops::LimitChange>& change) {
            session_.part<JobFeed>().refresh();
            if (change.ok()) {
                return accept();
            }
            for (QWidget* input : std::initializer_list<QWidget*>{size_, policy_, force_, apply_}) {
                input->setEnabled(true);
            }
            warning_->showMessage(Tone::Critical, sentence(change.error().phrase()));
            fitWords();
        });
}

} // namespace unread::ui
