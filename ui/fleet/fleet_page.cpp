#include "ui/fleet/fleet_page.h"

#include "ops/health/alerts/conditions.h"
#include "ops/health/watch/health_watcher.h"
#include "ui/fleet/fleet_stats.h"
#include "ui/fleet/instance_panel.h"
#include "ui/fleet/instance_text.h"
#include "ui/fleet/limit_dialog.h"
#include "ui/fleet/settings_view.h"
#include "ui/fleet/tile_grid.h"
#include "ui/fleet/trend_charts.h"
#include "ui/session/session.h"
#include "ui/session/settings_watch.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QKeyEvent>
#include <QScrollArea>

namespace unread::ui {

FleetPage::FleetPage(Session& session)
    : Page(tr("Fleet")), session_(session), trouble_(new Banner("fleetTrouble")), stats_(new FleetStats(session)),
      tiles_(new TileGrid), charts_(new TrendCharts(session)),
      back_(makeButton(tr("All instances"), "allInstances", ButtonRole::Quiet, "back")),
      lists_(makeButton(tr("Its lists"), "instanceLists", ButtonRole::Normal, "users")),
      limit_(makeButton(tr("Memory limit…"), "instanceLimit", ButtonRole::Normal, "edit")),
      cleanUp_(makeButton(tr("Clean up…"), "instanceCleanup", ButtonRole::Primary, "cleanup")),
      views_(named(new Segments({tr("Instances"), tr("Settings and writers")}), "fleetViews", tr("View"))),
      addShard_(makeButton(tr("Add a shard…"), "fleetAddShard", ButtonRole::Normal, "add")) {
    content_ = vbox({trouble_, stats_, tiles_, {charts_, 1}}, space::m);
    view_ = named(new StateView(named(scrolling(boxed(content_)), "fleetContent")), "fleetState");
    body()->addWidget(view_);
    addTool(addShard_);
    addTool(views_);
    connect(addShard_, &QPushButton::clicked, &session, &Session::requestShard);
    connect(views_, &Segments::chosen, this, &FleetPage::present);
    connect(&session, &Session::requestSettings, this, [this] {
        views_->setCurrent(1);
        turnTo({});
        Q_EMIT wantsFront();
    });
    for (QPushButton* tool : {back_, lists_, limit_, cleanUp_}) {
        addTool(tool);
    }
    cleanUp_->setToolTip(tr("Preview what shrinking this instance's biggest lists would free."));

    connect(tiles_, &TileGrid::opened, this, &FleetPage::turnTo);
    connect(tiles_, &TileGrid::otherFleetOpened, this, [this] { Q_EMIT session_.requestPage("move"); });
    connect(back_, &QPushButton::clicked, this, [this] { turnTo({}); });
    connect(lists_, &QPushButton::clicked, this, [this] { Q_EMIT session_.requestLists({.instances = {holder_}}); });
    connect(limit_, &QPushButton::clicked, this, [this] {
        const auto& instances = session_.status().instances;
        if (const auto one = std::ranges::find(instances, address_, &ops::InstanceStatus::address);
            one != instances.end()) {
            auto* dialog = new LimitDialog(session_, *one, window());
            connect(dialog, &QDialog::accepted, panel_, &InstancePanel::rereadServer);
            dialog->open();
        }
    });
    cleanUp_->setEnabled(!session.spec().config.shape());
    connect(cleanUp_, &QPushButton::clicked, this, [this] {
        const auto& instances = session_.status().instances;
        const auto holder = std::ranges::find(instances, holder_, &ops::InstanceStatus::address);
        const bool limited = holder != instances.end() && holder->usedRatio();
        Q_EMIT session_.requestJob(
            {.kind = ops::JobKind::Cleanup,
             .selection = {.instances = {holder_}},
             .below = limited ? std::optional(ops::cleanupMarkFor(*holder, session_.watcher().state().rules.thresholds))
                              : std::nullopt});
    });
    connect(charts_, &TrendCharts::trendsChanged, this, [this] { tiles_->setTrends(charts_->trends()); });
    connect(&session, &Session::requestInstance, this, [this](const std::string& address) {
        if (std::ranges::count(session_.status().otherFleet, address, &ops::InstanceStatus::address) > 0) {
            Q_EMIT session_.requestPage("move");
            return;
        }
        turnTo(address);
        Q_EMIT wantsFront();
    });
    connect(&session.poller(), &ops::StatusPoller::changed, this, [this] {
        announceTrouble();
        if (isVisible()) {
            present();
        }
    });
    announceTrouble();
    turnTo({});
}

void FleetPage::refresh() {
    session_.part<SettingsWatch>().survey();
    if (!address_.empty() && panel_ != nullptr) {
        panel_->refresh();
    }
}

void FleetPage::showEvent(QShowEvent* /*event*/) {
    present();
}

void FleetPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        turnTo({});
    } else {
        Page::keyPressEvent(event);
    }
}

void FleetPage::turnTo(const std::string& address) {
    address_ = address;
    charts_->setInstance(address);
    present();
    if (isVisible()) {
        // The widget that had the focus is hidden now, and Escape should still reach this page.
        setFocus();
    }
}

void FleetPage::present() {
    const auto& instances = session_.status().instances;
    const auto chosen = std::ranges::find(instances, address_, &ops::InstanceStatus::address);
    const bool one = chosen != instances.end();
    if (!one && !address_.empty() && !instances.empty()) {
        return turnTo({});
    }
    addShard_->setVisible(!one);
    if (one) {
        presentInstance(*chosen);
    } else {
        presentFleet();
    }
    const bool showsSettings = !one && views_->current() == 1;
    views_->setHidden(one);
    view_->setHidden(showsSettings);
    if (showsSettings && settings_ == nullptr) {
        settings_ = new SettingsView(session_);
        body()->addWidget(settings_);
    }
    if (settings_ != nullptr) {
        settings_->setHidden(!showsSettings);
    }
    tiles_->setHidden(one);
    for (QWidget* part : std::initializer_list<QWidget*>{panel_, back_, lists_, limit_, cleanUp_}) {
        if (part != nullptr) {
            part->setHidden(!one);
        }
    }
    if (instances.empty()) {
        view_->showLoading(tr("Finding the fleet's instances…"));
    } else {
        view_->showContent();
    }
}

void FleetPage::presentFleet() {
    const ops::FleetStatus& status = session_.status();
    const auto& forecasts = session_.watcher().state().forecasts;
    setTitle(tr("Fleet"));
    QString note = tr("Open an instance to see who fills it.");
    if (const auto loaded =
            std::ranges::count(status.instances, ops::ModuleState::Loaded, &ops::InstanceStatus::module)) {
        note += ' ' + tr("The module is loaded on %1 of %2.").arg(loaded).arg(status.instances.size());
    }
    setNote(status.instances.empty() || views_->current() == 1 ? QString() : note);
    stats_->showFleet(status, forecasts);
    tiles_->setStatus(status, forecasts, session_);

    std::vector<const ops::InstanceStatus*> troubled;
    const std::vector<ops::InstanceStatus> all = status.withOtherFleet();
    for (const ops::InstanceStatus& instance : all) {
        if (instance.problem) {
            troubled.push_back(&instance);
        }
    }
    if (troubled.empty()) {
        trouble_->hide();
        return;
    }
    const ops::InstanceStatus& worst =
        **std::ranges::max_element(troubled, {}, [this](auto* one) { return toneOf(*one, session_); });
    QString text = InstanceText::trouble(worst);
    if (troubled.size() > 1) {
        text += ' ' + tr("Also affected: %1.")
                          .arg(qs(PLURAL("otherInstanceCount", "%n other instance",
                                         "%n other instances")(std::ssize(troubled) - 1)));
    }
    trouble_->showMessage(toneOf(worst, session_), text);
}

void FleetPage::presentInstance(const ops::InstanceStatus& instance) {
    const auto& forecasts = session_.watcher().state().forecasts;
    const auto forecast = forecasts.find(instance.address);
    QStringList facts{InstanceText::role(instance), ops::displayText(instance.product.value_or("")),
                      InstanceText::module(instance), ops::displayText(instance.evictionPolicy.value_or("")),
                      instance.uptime ? tr("up %1").arg(spanText(*instance.uptime)) : InstanceText::state(instance)};
    facts.removeAll(QString());
    setTitle(ops::displayText(instance.address));
    setNote(facts.join(" · "));
    holder_ = instance.primary.empty() ? instance.address : instance.primary;
    stats_->showInstance(instance, forecast == forecasts.end() ? ops::FillForecast{} : forecast->second);
    if (panel_ == nullptr) {
        panel_ = new InstancePanel(session_);
        content_->insertWidget(content_->indexOf(charts_), panel_, 1);
    }
    panel_->setInstance(instance.address, holder_);
    if (instance.problem) {
        trouble_->showMessage(toneOf(instance, session_), InstanceText::trouble(instance));
    } else {
        trouble_->hide();
    }
}

void FleetPage::announceTrouble() {
    const auto failing =
        std::ranges::count_if(session_.status().withOtherFleet(), [](const ops::InstanceStatus& instance) {
            return instance.state == ops::InstanceState::Down || instance.state == ops::InstanceState::Refused;
        });
    setAttention(failing > 0 ? tr("%1 down").arg(failing) : QString(), Tone::Critical);
}

} // namespace unread::ui
