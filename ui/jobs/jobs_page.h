#pragma once

#include "ops/operations/operations.h"
#include "ui/jobs/job_runner.h"
#include "ui/session/page.h"
#include "ui/widgets/table_model.h"

namespace unread::ui {

class Banner;
class Card;
class JobDetails;
class StateView;
class Table;

/// Starts jobs, steers those that run, and shows the journal, which the command line shares.
class JobsPage : public Page {
    Q_OBJECT

public:
    explicit JobsPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addNewJobMenu();
    void newJob(ops::JobKind kind);
    void addRunningJobs();
    void showRefusal(const ActiveJob& job, const Error& error);
    void showJournal(const Result<ops::JobList>& journal);
    void showSelected();
    void showAttention();

    Session& session_;
    JobRunner& runner_;
    Banner* problem_;
    QVBoxLayout* running_;
    RowModel<ops::JobReport>* jobs_;
    Table* table_;
    Card* history_;
    JobDetails* details_;
    StateView* stage_;
    QTimer poller_;
    ops::LatestTask reading_{this};
    int newestTicket_ = 0;
    QString wantedJob_; ///< The row to select once the journal has been read.
};

} // namespace unread::ui
