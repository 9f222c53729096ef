#pragma once

#include "ui/jobs/job_runner.h"
#include "ui/widgets/banner.h"

namespace unread::ui {

/// Runs the edits that need no preview as journalled jobs, and says how the latest one ended, with a way back.
class EditBanner : public Banner {
    Q_OBJECT

public:
    EditBanner(Session& session, const QString& objectName);

    void run(ops::KeyEdit edit, bool journalled = true);

private:
    void showOutcome(const ops::JobReport& report);
    void showRefusal(const ops::JobSpec& spec, const Error& error);

    Session& session_;
    int ticket_ = 0;
};

} // namespace unread::ui
