#include "ui/fleet/instance_panel.h"

#include "ui/charts/axis.h"
#include "ui/fleet/instance_users.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>

namespace unread::ui {
namespace {

/// These explain most trouble with unread counters, and are listed first.
constexpr std::array<std::string_view, 6> tellingSettings{
    "maxmemory", "maxmemory-policy", "timeout", "maxclients", "set-max-intset-entries", "slowlog-log-slower-than"};

void showUnreadable(StateView& view, const QString& what, const Error& error, Offer retry) {
    if (error.kind() == ErrorKind::Denied) {
        view.showEmpty("lock", InstancePanel::tr("This server does not show its %1").arg(what),
                       sentence(error.phrase()));
    } else {
        view.showFailed(InstancePanel::tr("The %1 could not be read").arg(what), sentence(error.phrase()),
                        std::move(retry));
    }
}

} // namespace

InstancePanel::InstancePanel(Session& session)
    : session_(session), tabs_(named(new QTabWidget, "instanceTabs")), users_(new InstanceUsers(session)) {
    tabs_->tabBar()->setAccessibleName(tr("Details of the instance"));
    users_->layout()->setContentsMargins(0, space::xs, 0, 0);
    tabs_->addTab(users_, tr("Biggest users"));
    tabs_->addTab(makeSlowLog(), tr("Slow log"));
    tabs_->addTab(makeSettings(), tr("Settings"));
    layout()->setContentsMargins(space::m, space::xs, space::m, space::s);
    body()->addWidget(tabs_);
    setMinimumHeight(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        if (tabs_->currentWidget() != users_) {
            refresh();
        }
    });
}

QWidget* InstancePanel::makeSlowLog() {
    using Entry = const ops::SlowCommand&;
    const auto when = [](Entry entry) {
        return Cell{timeText(entry.time), static_cast<double>(unixMillis(entry.time))};
    };
    const auto took = [](Entry entry) {
        const double millis = std::chrono::duration<double, std::milli>(entry.duration).count();
        return Cell{valueText(Unit::Milliseconds, millis), millis};
    };
    const auto command = [](Entry entry) {
        QStringList words;
        std::ranges::transform(entry.words, std::back_inserter(words), ops::displayText);
        return Cell{.text = words.join(' '), .style = TextStyle::Mono};
    };
    slowLog_ = new RowModel<ops::SlowCommand>(
        {{{tr("When"), 140}, when},
         {{tr("Took"), 100, Qt::AlignRight}, took},
         {{tr("Command")}, command},
         {{tr("Client"), 170}, [](Entry entry) { return Cell{ops::displayText(entry.client)}; }}},
        this);
    slowLogView_ = named(new StateView(new Table(slowLog_, "slowLog", tr("Slow log"))), "slowLogState");
    return slowLogView_;
}

QWidget* InstancePanel::makeSettings() {
    const auto name = [](const Setting& setting) { return ops::displayText(setting.first); };
    settings_ =
        new RowModel<Setting>({{{tr("Setting"), 320}, [name](const Setting& setting) { return Cell{name(setting)}; }},
                               {{tr("Value")},
                                [](const Setting& setting) {
                                    return Cell{.text = ops::displayText(setting.second), .style = TextStyle::Mono};
                                }}},
                              this, name);
    settingsFilter_ = named(new QLineEdit, "settingsFilter", tr("Filter the settings"));
    settingsFilter_->setPlaceholderText(tr("Filter the settings"));
    settingsFilter_->setClearButtonEnabled(true);
    connect(settingsFilter_, &QLineEdit::textChanged, this, &InstancePanel::filterSettings);
    QVBoxLayout* column = vbox({settingsFilter_, {new Table(settings_, "serverSettings", tr("Settings")), 1}}, 0);
    column->setContentsMargins(0, space::s, 0, 0);
    settingsView_ = named(new StateView(boxed(column)), "settingsState");
    return settingsView_;
}

void InstancePanel::setInstance(const std::string& address, const std::string& holder) {
    users_->setInstance(holder);
    if (std::exchange(address_, address) != address) {
        reading_.cancel();
        slowLogView_->showLoading(tr("Reading the slow log…"));
        settingsView_->showLoading(tr("Reading the settings…"));
        tabs_->setCurrentWidget(users_);
    }
}

void InstancePanel::refresh() {
    if (tabs_->currentWidget() == slowLogView_) {
        readSlowLog();
    } else if (tabs_->currentWidget() == settingsView_) {
        readSettings();
    } else {
        session_.part<CensusRunner>().scan();
    }
}

void InstancePanel::readSlowLog() {
    reading_.start([fleet = session_.fleet(),
                    address = address_](const auto&) { return ops::readSlowLog(fleet->instance(address)); },
                   [this](Result<std::vector<ops::SlowCommand>> entries) {
                       if (!entries.ok()) {
                           showUnreadable(*slowLogView_, tr("slow log"), entries.error(),
                                          {tr("Try again"), [this] { refresh(); }});
                       } else if (entries.value().empty()) {
                           slowLogView_->showEmpty("good", tr("The slow log is empty"),
                                                   tr("No command has taken longer than slowlog-log-slower-than."));
                       } else {
                           slowLog_->setRows(std::move(entries).value());
                           slowLogView_->showContent();
                       }
                   });
}

void InstancePanel::readSettings() {
    reading_.start([fleet = session_.fleet(),
                    address = address_](const auto&) { return ops::readServerSettings(fleet->instance(address)); },
                   [this](Result<std::map<std::string, std::string>> settings) {
                       if (settings.ok()) {
                           allSettings_ = std::move(settings).value();
                           filterSettings();
                           settingsView_->showContent();
                       } else {
                           showUnreadable(*settingsView_, tr("settings"), settings.error(),
                                          {tr("Try again"), [this] { refresh(); }});
                       }
                   });
}

void InstancePanel::filterSettings() {
    const std::string wanted = settingsFilter_->text().trimmed().toLower().toStdString();
    std::vector<Setting> shown;
    std::ranges::copy_if(allSettings_, std::back_inserter(shown),
                         [&](const auto& setting) { return setting.first.find(wanted) != std::string::npos; });
    std::ranges::stable_sort(shown, {},
                             [](const Setting& setting) { return std::ranges::find(tellingSettings, setting.first); });
    settings_->setRows(std::move(shown));
}

} // namespace unread::ui
