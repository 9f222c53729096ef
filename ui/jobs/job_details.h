#pragma once

#include "ops/jobs/job.h"
#include "ops/support/async.h"

#include <QWidget>

class QPushButton;

namespace unread::ui {

class Badge;
class Label;
class ReportView;
class Session;

/// One past job: who ran it and why, what it did, and what can still be done about it.
class JobDetails : public QWidget {
    Q_OBJECT

public:
    explicit JobDetails(Session& session);

    /// The journal's remarks on it follow a moment later.
    void showJob(ops::JobReport job);

private:
    void confirmResume();

    Session& session_;
    Label* title_;
    Badge* state_;
    Label* origin_;
    QPushButton* resume_;
    QPushButton* undo_;
    QPushButton* repeat_;
    ReportView* report_;
    ops::JobReport job_;
    ops::LatestTask reading_{this};
};

} // namespace unread::ui
