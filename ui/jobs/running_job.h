#pragma once

#include "ui/jobs/job_runner.h"
#include "ui/widgets/card.h"

class QProgressBar;
class QPushButton;

namespace unread::ui {

/// A job of this console while it runs, with the buttons that steer it.
class RunningJob : public Card {
    Q_OBJECT

public:
    RunningJob(JobRunner& runner, ActiveJob job);

private:
    void showProgress();

    ActiveJob job_;
    Label* totals_;
    Label* progress_;
    QProgressBar* bar_;
    QPushButton* pause_;
    QPushButton* resume_;
    QPushButton* cancel_;
};

/// Fills a bar to a job's progress, or makes it sweep while the total is not known.
void showJobProgress(QProgressBar& bar, const ops::JobProgress& progress);

} // namespace unread::ui
