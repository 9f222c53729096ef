#pragma once

#include "ops/fleet/status/instance_details.h"
#include "ops/support/async.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_model.h"

class QLineEdit;
class QTabWidget;

namespace unread::ui {

class InstanceUsers;
class Session;
class StateView;

/// One instance's biggest users, slow log and settings.
class InstancePanel : public Card {
    Q_OBJECT

public:
    explicit InstancePanel(Session& session);

    /// `holder` is the primary whose lists it has, which for a replica is another instance.
    void setInstance(const std::string& address, const std::string& holder);
    /// Reads again what the current tab shows.
    void refresh();

private:
    using Setting = std::pair<std::string, std::string>;

    QWidget* makeSlowLog();
    QWidget* makeSettings();
    void readSlowLog();
    void readSettings();
    void filterSettings();

    Session& session_;
    std::string address_;
    QTabWidget* tabs_;
    InstanceUsers* users_;
    RowModel<ops::SlowCommand>* slowLog_ = nullptr;
    StateView* slowLogView_ = nullptr;
    RowModel<Setting>* settings_ = nullptr;
    StateView* settingsView_ = nullptr;
    QLineEdit* settingsFilter_ = nullptr;
    std::map<std::string, std::string> allSettings_;
    ops::LatestTask reading_{this};
};

} // namespace unread::ui
