#include "ui/move/deploy_dialog.h"

#include "ops/fleet/saved_fleets.h"
#include "ops/operations/deployment.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace unread::ui {

DeployDialog::DeployDialog(std::shared_ptr<const ops::OpenMove> move, QWidget* parent)
    : Dialog("deployDialog", "service", tr("Deploy the service"), parent), move_(std::move(move)),
      outcome_(new Banner("deployOutcome")) {
    setManualPage(this, "moving.md");
    const bool ownCode = move_->from->config().externalWriters();
    auto* languages = named(new Segments({"Python", "Java", "C++"}), "deployLanguage", tr("Language"));
    auto* code = named(new QPlainTextEdit, "deployCode", tr("The code"));
    code->setReadOnly(true);
    code->setFont(fontOf(TextStyle::Mono));
    code->setLineWrapMode(QPlainTextEdit::NoWrap);
    code->setTabChangesFocus(true);
    const auto showCode = [code, ownCode](int language) {
        code->setPlainText(qs(ops::movingCode(static_cast<ops::ServiceLanguage>(language), ownCode)));
    };
    connect(languages, &Segments::chosen, code, showCode);
    showCode(0);
    QPushButton* copy = makeButton(tr("Copy the code"), "deployCopy");
    connect(copy, &QPushButton::clicked, this, [this, code] {
        QGuiApplication::clipboard()->setText(code->toPlainText());
        outcome_->showMessage(Tone::Good, tr("The code is on the clipboard."));
    });

    body()->addWidget(paragraph(
        ownCode
            ? tr("Wrap the service's own code like this, and send every message, count and read through the result. "
                 "Adding a message must say whether it was new. The service needs only new.toml.")
            : tr("Make the client like this, from both files. It has the calls of the one that it replaces.")));
    if (ownCode && move_->to->settings().types.empty()) {
        body()->addWidget(paragraph(tr("The fleet names no types. So also give that code a function types(user), which "
                                       "lists those in which the user has anything unread.")));
    }
    body()->addLayout(hbox({languages, stretch(), copy}));
    body()->addWidget(code, 1);
    body()->addWidget(hintLabel(tr("Deploy it everywhere before the copy. Until then it uses only the old fleet. Each "
                                   "process appears under Writers, and follows the later steps without a restart.")));
    body()->addWidget(outcome_);
    footer()->insertWidget(0, makeSaveButton(Side::Old));
    footer()->insertWidget(1, makeSaveButton(Side::New));
    cancelButton()->setText(tr("Close"));
    resizeWithin({820, ownCode ? 620 : 400});
}

QPushButton* DeployDialog::makeSaveButton(Side side) {
    const QString name = qs(sideNames(side)) + ".toml";
    QPushButton* button = makeButton(tr("Save %1…").arg(name), "deploySave " + name, ButtonRole::Normal, "export");
    const auto save = [this, side](const QString& path) {
        const auto write = [move = move_, side, path](const auto&) {
            FleetSpec spec = ops::fileForService(*move, side);
            ops::saveFleet(spec, path);
            return spec;
        };
        saving_.start(write, [this, path](const Result<FleetSpec>& saved) {
            if (!saved.ok()) {
                return outcome_->showMessage(Tone::Critical, sentence(saved.error().phrase()));
            }
            QStringList lines{tr("Wrote %1.").arg(path)};
            for (const auto& [slot, source] : saved.value().secrets) {
                lines << tr("It takes a password from the variable %1.").arg(qs(source.variable));
            }
            outcome_->showMessage(Tone::Good, lines.join(' '));
        });
    };
    connect(button, &QPushButton::clicked, this,
            [=, this] { chooseFileToSave(this, tr("Save a fleet file"), name, save); });
    return button;
}

} // namespace unread::ui
