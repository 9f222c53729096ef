#include "ui/fleet/settings_view.h"

#include "ui/fleet/settings_table.h"
#include "ui/session/session.h"
#include "ui/session/settings_watch.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

#include "ops/settings/server_mismatches.h"
#include "ops/support/format.h"

namespace unread::ui {

SettingsView::SettingsView(Session& session)
    : session_(session), settings_(new SettingsTable("fleetSettings")),
      settingsCard_(new Card(tr("Settings"), settings_)),
      writers_(
          new RowModel<Announcement>(columns(), this, [](const Announcement& writer) { return qs(writer.token); })),
      writersView_(
          named(new StateView(new Table(writers_, "fleetWriters", tr("The fleet's writers"))), "writersState")),
      writersCard_(new Card(tr("Writers"), writersView_)) {
    QPushButton* publish = makeButton(tr("Publish…"), "publishFleet", ButtonRole::Normal, "send");
    publish->setToolTip(tr("Put these settings on the servers, for every operator and writer to go by."));
    settingsCard_->addTool(publish);
    settingsCard_->setObjectName("settingsCard");
    // So that both headings and both tables are level.
    auto* strut = new QPushButton;
    QSizePolicy keepsRoom = strut->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    strut->setSizePolicy(keepsRoom);
    strut->setFixedWidth(0);
    writersCard_->addTool(strut);
    strut->hide();
    setLayout(hbox({{settingsCard_, 5}, {writersCard_, 6}}, space::m));
    settings_->setSettings(sharedSettingsOf(session.spec().config), session.fleet()->resolution().facts.shards.size(),
                           session.fleet()->resolution().origins);
    writersView_->showLoading(tr("Asking the servers…"));
    connect(publish, &QPushButton::clicked, &session, &Session::requestPublish);
    connect(&session.part<SettingsWatch>(), &SettingsWatch::changed, this, &SettingsView::present);
    if (session.part<SettingsWatch>().check()) {
        present();
    }
}

std::vector<RowModel<Announcement>::Column> SettingsView::columns() const {
    const auto settingsOf = [](const Announcement& writer) { return withSettings({}, writer.settings).settings; };
    const auto agreement = [this](const Announcement& writer) {
        QStringList names;
        for (const Setting setting : ops::differences(session_.spec().config, writer)) {
            names << qs(settingNames(setting));
        }
        return names.isEmpty() ? Cell{.text = tr("the same"), .color = Color::Muted}
                               : Cell{.text = tr("other %1").arg(names.join(", ")),
                                      .color = Color::Critical,
                                      .tip = names.join(", ")};
    };
    return {{{tr("Host")}, [](const Announcement& writer) { return Cell{ops::displayText(writer.host)}; }},
            {{tr("Client"), 100}, [](const Announcement& writer) { return Cell{ops::displayText(writer.client)}; }},
            {{tr("Cap"), 60, Qt::AlignRight},
             [=](const Announcement& writer) { return countCell(settingsOf(writer).cap); }},
            {{tr("Retention"), 90, Qt::AlignRight},
             [=](const Announcement& writer) { return spanCell(settingsOf(writer).retention); }},
            {{tr("Its settings")}, agreement}};
}

void SettingsView::present() {
    const ops::FleetCheck& check = *session_.part<SettingsWatch>().check();
    const FleetRecord* record = check.facts.record();
    settingsCard_->setNote(record != nullptr     ? tr("published %1").arg(timeText(record->published))
                           : check.facts.heard() ? tr("not published")
                                                 : QString());
    writers_->setRows(check.writers);
    writersCard_->setNote(check.writers.empty() ? QString() : tr("%1 live").arg(check.writers.size()));
    if (!check.writers.empty()) {
        writersView_->showContent();
    } else if (check.facts.heard()) {
        writersView_->showEmpty("users", tr("No writer has announced itself"),
                                tr("A service that uses the library appears here from its first write. One with code "
                                   "of its own does not."));
    } else {
        writersView_->showFailed(tr("No server says who writes"),
                                 sentence(check.facts.shards.front().failure->phrase()));
    }
}

} // namespace unread::ui
