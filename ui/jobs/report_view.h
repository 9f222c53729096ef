#pragma once

#include "ops/jobs/job.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

class QStackedWidget;
class QVBoxLayout;

namespace unread::ui {

class Session;

class Card;
class Label;
class Segments;
class Stat;

/// A preview's forecast or a job's outcome: its figures, what it has to say, each instance's memory, and the lists
/// that failed or were skipped.
class ReportView : public QWidget {
    Q_OBJECT

public:
    /// `name` starts the object names of its parts.
    ReportView(const Session& session, const QString& name);

    void setReport(const ops::JobReport& report);

Q_SIGNALS:
    void remarksShown();

private:
    void showFigures(const ops::JobReport& report);
    void showMessages(const ops::JobReport& report);
    void showTables(const ops::JobReport& report);
    void showTable(int index);

    Stat* lists_;
    Stat* memory_;
    Stat* applied_;
    Stat* repeats_;
    Stat* time_;
    QVBoxLayout* messages_;
    RowModel<ops::MemoryChange>* instances_;
    RowModel<ops::ListRemark>* remarks_;
    QStackedWidget* tables_;
    Segments* tableChoice_;
    Card* card_;
    Label* cause_;
    std::optional<std::pair<std::optional<ops::JobId>, Timestamp>> shown_;
    QStringList tableNotes_;
    QStringList messageTexts_;
};

} // namespace unread::ui
