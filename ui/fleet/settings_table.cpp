#include "ui/fleet/settings_table.h"

#include "ui/widgets/text.h"

#include "fleetfile/fleet_file.h"

namespace unread::ui {

SettingsTable::SettingsTable(const QString& objectName)
    : SettingsTable(new RowModel<Row>({{{tr("Setting")},
                                        [](const Row& row) {
                                            return Cell{.text = row.first, .style = TextStyle::Mono, .tip = row.first};
                                        }},
                                       {{tr("From"), 116}, originCell}},
                                      nullptr),
                    objectName) {}

SettingsTable::SettingsTable(RowModel<Row>* rows, const QString& objectName)
    : Table(rows, objectName, tr("The fleet's settings")), rows_(rows) {
    rows->setParent(this);
}

Cell SettingsTable::originCell(const Row& row) {
    switch (row.second) {
    case SettingOrigin::File:
        return badgeCell(tr("fleet file"), Color::Accent);
    case SettingOrigin::Record:
        return badgeCell(tr("published"), Color::Good);
    case SettingOrigin::Writers:
        return badgeCell(tr("writers"), Color::Good);
    case SettingOrigin::Default:
        break;
    }
    return badgeCell(tr("default"), Color::Muted);
}

void SettingsTable::setSettings(const SharedSettings& settings, std::size_t shardCount,
                                const std::map<Setting, SettingOrigin>& origins) {
    std::vector<Row> rows;
    for (const auto& [setting, text] : settingsInUse(settings, shardCount)) {
        rows.emplace_back(qs(formatSetting(setting, text)), origins.at(setting));
    }
    rows_->setRows(std::move(rows));
}

} // namespace unread::ui
