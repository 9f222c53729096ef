#include "ui/move/goal_form.h"

#include "ops/fleet/saved_fleets.h"
#include "ui/connect/address_form.h"
#include "ui/connect/network_form.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QScrollArea>

namespace unread::ui {
namespace {

constexpr ServerGroup goalServers{SecretSlot::Servers, SecretSlot::ServerSentinels, "goal"};

FleetSpec withPasswordsLifted(FleetSpec spec) {
    // URLs with differing passwords stay as they are, and the form shows them without.
    (void)attempt([&] { ops::liftPasswords(spec); });
    return spec;
}

} // namespace

GoalForm::GoalForm(const ops::Fleet& fleet)
    : servers_(withPasswordsLifted(fleet.spec())), scheme_(makeComboBox("goalScheme", {})),
      addresses_(new AddressForm(servers_, goalServers)),
      ourKeys_(makeCheckBox(tr("Our key names in place of the service's"), "goalOurKeys",
                            fleet.config().externalWriters())) {
    const Config& config = fleet.config();
    if (config.atomic()) {
        scheme_->addItem(tr("Keep the scheme"));
    }
    const int first = scheme_->count();
    for (const Scheme scheme : allSchemes) {
        scheme_->insertItem(first, qs(schemeNames(scheme)), static_cast<int>(scheme));
    }
    scheme_->setCurrentIndex(0);
    scheme_->setAccessibleName(tr("Scheme"));
    Label* summary = hintLabel();
    const auto explain = [this, summary] {
        const auto chosen = scheme();
        summary->setText(chosen ? summaryOf(*chosen) : tr("Lists that are copied take the fleet's default scheme."));
    };
    connect(scheme_, &QComboBox::currentIndexChanged, this, explain);
    explain();

    ourKeys_->setEnabled(config.keys && !config.externalWriters());
    const QString keys = !config.keys ? tr("This fleet has our key names already.")
                         : config.externalWriters()
                             ? tr("The service's own code writes its keys, so the new fleet needs ours.")
                             : tr("The scripts write under the service's names. They can go on doing so.");
    QPushButton* network = makeButton(tr("Ring, TLS and SSH…"), "goalNetwork", ButtonRole::Link);
    connect(network, &QPushButton::clicked, this, &GoalForm::editNetwork);
    const auto heading = [](const QString& text) { return new Label(text, TextStyle::Heading); };
    body()->addLayout(vbox(
        {vbox({heading(tr("Another scheme")), scheme_, summary}),
         {vbox({hbox({heading(tr("More shards, fewer, or other servers")), stretch(), network}), {addresses_, 1}}), 1},
         vbox({heading(tr("Our keys")), ourKeys_, hintLabel(keys)})},
        space::l));
    onAnyEdit(this, [this] { Q_EMIT changed(); });
    connect(addresses_, &AddressForm::pasted, this, [this] { addresses_->hidePassword(nullptr); });
}

std::optional<Scheme> GoalForm::scheme() const {
    const QVariant chosen = scheme_->currentData();
    return chosen.isValid() ? std::optional(static_cast<Scheme>(chosen.toInt())) : std::nullopt;
}

ops::MoveGoal GoalForm::goal() const {
    ops::MoveGoal goal{servers_, scheme(), ourKeys_->isChecked()};
    addresses_->store(goal.servers);
    ops::liftPasswords(goal.servers);
    return goal;
}

void GoalForm::startAnotherAddress() {
    auto* urls = addresses_->findChild<QPlainTextEdit*>();
    urls->setPlainText(urls->toPlainText().trimmed() + '\n');
    urls->moveCursor(QTextCursor::End);
    urls->setFocus();
}

void GoalForm::editNetwork() {
    auto* dialog = new Dialog("goalNetworkDialog", "connect", tr("How the new fleet is reached"), window());
    auto* form = new NetworkForm(servers_, goalServers);
    auto* problem = new Banner("goalNetworkProblem");
    dialog->body()->addWidget(scrolling(form), 1);
    dialog->body()->addWidget(problem);
    connect(dialog->addButton(tr("Use these"), "goalNetworkConfirm", ButtonRole::Primary), &QPushButton::clicked, this,
            [=, this] {
                const auto stored = attempt([&] {
                    FleetSpec spec = goal().servers;
                    form->store(spec);
                    servers_ = std::move(spec);
                });
                if (!stored.ok()) {
                    return problem->showMessage(Tone::Critical, sentence(stored.error().phrase()));
                }
                addresses_->setEndpoints(servers_.config.servers.endpoints);
                Q_EMIT changed();
                dialog->accept();
            });
    connect(this, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    dialog->resizeWithin({940, 520});
    dialog->open();
}

} // namespace unread::ui
