#pragma once

#include "ops/health/history/traffic.h"
#include "ops/jobs/audit_report.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_model.h"

namespace unread::ui {

/// A row for each host of the service, or for each type.
class TrafficTables : public Card {
    Q_OBJECT

public:
    TrafficTables();

    void setTraffic(const ops::Traffic& traffic, const std::optional<ops::AuditSummary>& audit);

private:
    struct Row {
        ops::HostTraffic host{}; ///< For a type, only its name.
        std::optional<CallCounts> calls{};
        std::optional<ops::AuditFigures> audited{};
    };
    using Columns = std::vector<RowModel<Row>::Column>;

    [[nodiscard]] RowModel<Row>* makeModel(Columns first, const Columns& last);
    [[nodiscard]] RowModel<Row>* makeHosts();
    [[nodiscard]] RowModel<Row>* makeTypes();

    RowModel<Row>* hosts_;
    RowModel<Row>* types_;
};

} // namespace unread::ui
