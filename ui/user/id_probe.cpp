#include "ui/user/id_probe.h"

#include "ops/settings/fleet_check.h"
#include "ui/session/mismatch_banner.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"
#include "unread/list_call.h"
#include "unread/list_reader.h"

#include <QLineEdit>

namespace unread::ui {
namespace {

struct ProbeAnswer {
    bool remembered = false;
    QString text{};
};

ProbeAnswer askList(ops::Fleet& fleet, const ListId& list, const std::string& id) {
    validateId(id);
    const std::string stored = storedId(fleet.config(), Scheme::Bloom, id);
    const auto filter = ListReader(fleet.keyspace()).filter(list);
    // The script also knows a set that an old writer has put beside the filter. A watching user may not run it.
    const auto remembered = attempt([&] { return fleet.store().contains(list.user, list.type, id); });
    if (filter && (!remembered.ok() || remembered.value() == filter->holds(stored))) {
        const auto bits = filter->geometry.offsets(stored);
        const auto clear = std::ranges::count_if(bits, [&](std::uint32_t bit) { return !filter->bit(bit); });
        if (clear > 0) {
            return {false,
                    IdProbe::tr(
                        "Not remembered: it finds %1 of its %2 bits clear. A message with this id would be counted.")
                        .arg(clear)
                        .arg(bits.size())};
        }
        return {true, IdProbe::tr("Remembered: all its %1 bits are set, so it would not be counted again. An id never "
                                  "seen looks the same with a chance of %2.")
                          .arg(bits.size())
                          .arg(chanceText(filter->geometry.missChance(filter->fillRatio())))};
    }
    if (remembered.value()) {
        return {true, IdProbe::tr("Remembered: it was counted, and would not be counted again.")};
    }
    return {false, IdProbe::tr("Not remembered: it is new, or was read, cleared or has expired. A message with this id "
                               "would be counted.")};
}

} // namespace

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
    checking_.start([fleet = session_.fleet(), list = list_, id](const auto&) { return askList(*fleet, list, id); },
                    [this, id](const Result<ProbeAnswer>& answer) {
                        if (!answer.ok()) {
                            return answer_->showMessage(Tone::Critical, sentence(answer.error().what()));
                        }
                        answer_->showMessage(answer.value().remembered ? Tone::Good : Tone::Info, answer.value().text);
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
        [fleet = session_.fleet(), message](const auto&) { return ops::recordByHand(*fleet, message).recorded; },
        [this, message](const Result<Recorded>& outcome) {
            send_->setEnabled(true);
            // Another list may be showing by now, so the answer names its own.
            const QString list = tr("%1 of user %2").arg(qs(inQuotes(message.type)), qs(inQuotes(message.user)));
            if (!outcome.ok()) {
                answer_->showMessage(
                    Tone::Critical, sentence(outcome.error().what()),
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
