#pragma once

#include "ui/jobs/preview_dialog.h"

namespace unread::ui {

class Stat;

/// Checks a CSV log of messages, and replays it into the fleet.
class ReplayDialog : public PreviewDialog {
    Q_OBJECT

public:
    ReplayDialog(Session& session, QWidget* parent);

protected:
    [[nodiscard]] ops::JobRequest request() const override;
    [[nodiscard]] Previewing previewing(const ops::JobRequest& request) override;

private:
    QLineEdit* file_;
    Stat* rows_;
    Stat* messages_;
    Stat* reads_;
    Banner* remarks_;
};

} // namespace unread::ui
