#include "ui/user/id_probe.h"

#include "ui/session/mismatch_banner.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {

IdProbe::IdProbe(Session& session)
    : session_(session), id_(makeLineEdit("probeId", tr("Was this id counted?"))),
      check_(makeButton(tr("Check"), "probeCheck")),
      send_(makeButton(tr("Send test…"), "probeSend", ButtonRole::Normal, "send")), answer_(new Banner("probeAnswer")) {
    id_->setAccessibleName(tr("A message's id"));
    check_->setEnabled(false);
    send_->setEnabled(!session.readOnly());
    send_->setToolTip(session.readOnly() ? tr("This fleet is read-only.")
                                         : tr("Record a message with this id, or with a made-up one."));
    setLayout(vbox({hbox({{id_, 1}, check_, send_}), answer_}));
    send_->setHidden(session.spec().config.shape().has_value());
    connect(id_, &QLineEdit::textChanged, this, [this] {
        check_->setEnabled(!typedId().empty());
        forget();
    });
    connect(id_, &QLineEdit::returnPressed, check_, &QPushButton::click);
    connect(check_, &QPushButton::clicked, this, &IdProbe::check);
    connect(send_, &QPushButton::clicked, this, &IdProbe::confirmSending);
}

void IdProbe::setList(const ListId& list) {
    if (std::exchange(list_, list) != list) {
        forget();
    }
}

void IdProbe::forget() {
    checking_.cancel();
    answer_->hide();
    Q_EMIT answered({});
}

std::string IdProbe::typedId() const {
    return fromPrintable(typedText(id_));
}

void IdProbe::check() {
    const std::string id = typedId();
    checking_.start(
        [operations = session_.operations(), list = list_, id](const auto&) { return operations.checkId(list, id); },
        [this, id](const Result<ops::IdAnswer>& answer) {
            if (!answer.ok()) {
                return answer_->showMessage(Tone::Critical, sentence(answer.error().phrase()));
            }
            answer_->showMessage(answer.value().remembered ? Tone::Good : Tone::Info, qs(answer.value().explanation));
            Q_EMIT answered(id);
        });
}

void IdProbe::confirmSending() {
    const std::string typed = typedId();
    const Message message{list_.user, list_.type, typed.empty() ? std::to_string(unixMillis(systemTime())) : typed};
    auto* dialog = new Dialog("sendDialog", "send", tr("Send a test message?"), this);
    dialog->body()->addWidget(
        paragraph(tr("This records the id %1 in the %2 list of user %3, on the fleet %4.")
                      .arg(qs(inQuotes(message.id)), qs(inQuotes(message.type)), qs(inQuotes(message.user)),
                           qs(inQuotes(session_.spec().displayName())))));
    dialog->body()->addWidget(paragraph(tr("Nothing is lost. If the id is new, this user's unread count rises by "
                                           "one until they read their messages."),
                                        Color::Muted));
    connect(dialog->addButton(tr("Send"), "sendConfirm", ButtonRole::Primary), &QPushButton::clicked, dialog,
            &Dialog::accept);
    connect(dialog, &Dialog::accepted, this, [this, message] { send(message); });
    dialog->fitWords();
    dialog->open();
}

void IdProbe::send(const Message& message) {
    id_->setText(ops::displayText(message.id));
    send_->setEnabled(false);
    sending_.start(
        [operations = session_.operations(), message](const auto&) { return operations.record(message).recorded; },
        [this, message](const Result<Recorded>& outcome) {
            send_->setEnabled(true);
            // Another list may be showing by now, so the answer names its own.
            const QString list = tr("%1 of user %2").arg(qs(inQuotes(message.type)), qs(inQuotes(message.user)));
            if (!outcome.ok()) {
                answer_->showMessage(
                    Tone::Critical, sentence(outcome.error().phrase()),
                    MismatchBanner::offerToTrust(session_, outcome.error(), [this] { answer_->hide(); }));
            } else {
                const Settings& settings = session_.fleet()->settings();
                const std::int64_t count = outcome.value().count;
                const QString badge =
                    count < settings.cap
                        ? countText(count)
                        : tr("%1, with a count of %2").arg(qs(settings.badge(count)), countText(count));
                answer_->showMessage(outcome.value().isNew ? Tone::Good : Tone::Warning,
                                     (outcome.value().isNew ? tr("Counted. The badge for %1 is now %2.")
                                                            : tr("Taken for a repeat. The badge for %1 stays at %2."))
                                         .arg(list, badge));
                Q_EMIT answered(message.id);
            }
            Q_EMIT sent();
        });
}

} // namespace unread::ui
