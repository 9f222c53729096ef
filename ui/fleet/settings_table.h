#pragma once

#include "fleetfile/server_settings.h"
#include "ui/widgets/table.h"

#include <QCoreApplication>

namespace unread::ui {

/// A fleet's settings as its file would have them, each with where it comes from.
class SettingsTable : public Table {
    Q_DECLARE_TR_FUNCTIONS(SettingsTable)

public:
    explicit SettingsTable(const QString& objectName);

    void setSettings(const SharedSettings& settings, std::size_t shardCount,
                     const std::map<Setting, SettingOrigin>& origins);

private:
    using Row = std::pair<QString, SettingOrigin>;

    SettingsTable(RowModel<Row>* rows, const QString& objectName);
    [[nodiscard]] static Cell originCell(const Row& row);

    RowModel<Row>* rows_;
};

} // namespace unread::ui
