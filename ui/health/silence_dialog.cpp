#include "ui/health/silence_dialog.h"

#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {

SilenceDialog::SilenceDialog(Session& session, const std::string& subject, const ops::Concern& concern, QWidget* parent)
    : Dialog("silenceDialog", "check", tr("Acknowledge or silence"), parent) {
    using namespace std::chrono_literals;
    static constexpr std::array<std::optional<Millis>, 5> lengths{std::nullopt, 1h, 8h, 24h, 7 * 24h};
    setManualPage(this, "health.md#acknowledging-and-silencing");
    const bool ofLosses = concern.standsUntilAcknowledged;
    QComboBox* length = makeComboBox(
        "silenceLength", {ofLosses ? tr("For good, with all data lost so far") : tr("Until it ends or gets worse"),
                          tr("For an hour"), tr("For 8 hours"), tr("For a day"), tr("For a week")});
    QLineEdit* note = makeLineEdit("silenceNote", tr("What is being done, or why nothing needs to be"));
    note->setMaxLength(160);
    auto* banner = new Banner("silenceProblem");
    body()->addWidget(paragraph(sentence(concern.message)));
    body()->addWidget(field(tr("Tell nobody of it"), length));
    body()->addWidget(field(tr("Note"), note,
                            session.readOnly() ? tr("The fleet is read-only, so this holds only on this computer.")
                                               : tr("Every operator of the fleet sees it, with your name.")));
    body()->addWidget(banner);
    QPushButton* confirm = addButton(tr("Acknowledge"), "silenceConfirm", ButtonRole::Primary);
    connect(length, &QComboBox::currentIndexChanged, this,
            [confirm](int index) { confirm->setText(index == 0 ? tr("Acknowledge") : tr("Silence")); });
    connect(confirm, &QPushButton::clicked, this, [=, this, &session] {
        const ops::SilenceRequest request{
            subject,         concern.instance, lengths.at(static_cast<std::size_t>(length->currentIndex())),
            typedText(note), concern.severity, concern.mark};
        confirm->setEnabled(false);
        sending_.start(
            [operations = session.operations(), request, ofLosses](const auto&) -> std::optional<Phrase> {
                if (ofLosses && !request.length) {
                    operations.acknowledgeLosses(request.note);
                    return std::nullopt;
                }
                return operations.silence(request).unshared;
            },
            [=, this, &session](const Result<std::optional<Phrase>>& done) {
                confirm->setEnabled(true);
                Q_EMIT session.acknowledged();
                if (done.ok() && (!done.value() || session.readOnly())) {
                    accept();
                } else {
                    banner->showMessage(done.ok() ? Tone::Warning : Tone::Critical,
                                        sentence(done.ok() ? done.value().value_or(Phrase()) : done.error().phrase()));
                    fitWords();
                }
            });
    });
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    fitWords();
    note->setFocus();
}

} // namespace unread::ui
