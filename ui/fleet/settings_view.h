#pragma once

#include "ui/widgets/table_model.h"
#include "unread/servers/fleet_record.h"

#include <QWidget>

namespace unread::ui {

class Card;
class Session;
class SettingsTable;
class StateView;

/// The settings in force beside the writers that have announced themselves.
class SettingsView : public QWidget {
    Q_OBJECT

public:
    explicit SettingsView(Session& session);

private:
    [[nodiscard]] std::vector<RowModel<Announcement>::Column> columns() const;
    void present();

    Session& session_;
    SettingsTable* settings_;
    Card* settingsCard_;
    RowModel<Announcement>* writers_;
    StateView* writersView_;
    Card* writersCard_;
};

} // namespace unread::ui
