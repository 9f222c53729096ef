#pragma once

#include "ops/jobs/audit_report.h"
#include "ops/support/async.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

class QPushButton;

namespace unread::ui {

class Banner;
class Stat;

/// What an audit has found: how many users are wrong, on which shards and in which types, and some of them by name.
class AuditView : public QWidget {
    Q_OBJECT

public:
    AuditView();

    /// `remarks` are what the job adds.
    void setAudit(std::shared_ptr<const ops::AuditReport> audit, const std::vector<Phrase>& remarks);

private:
    using Group = std::pair<std::string, ops::AuditFigures>;

    [[nodiscard]] RowModel<Group>* makeGroups(const QString& noun);
    [[nodiscard]] RowModel<ops::WrongList>* makeExamples();
    void exportTo(const QString& path);

    std::shared_ptr<const ops::AuditReport> audit_;
    Stat* users_;
    Stat* high_;
    Stat* low_;
    Stat* unsure_;
    Banner* objections_;
    Banner* remarks_;
    RowModel<Group>* instances_;
    RowModel<Group>* types_;
    RowModel<ops::WrongList>* examples_;
    QPushButton* export_;
    ops::LatestTask exporting_{this};
};

} // namespace unread::ui
