#pragma once

#include "ops/operations/open_move.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

class QCheckBox;

namespace unread::ui {

class Banner;

/// Says what a switch, a step back or the finish would do and what speaks against it, and takes the step.
class StepDialog : public Dialog {
    Q_OBJECT

public:
    StepDialog(std::shared_ptr<const ops::OpenMove> move, ops::MoveStep step, QWidget* parent);

private:
    void showPreview(const Result<ops::StepReport>& preview);
    void take();

    std::shared_ptr<const ops::OpenMove> move_;
    ops::MoveStep step_;
    Label* effect_;
    Banner* problem_;
    QCheckBox* force_;
    QPushButton* confirm_;
    bool comparesFirst_ = false;
    ops::LatestTask task_{this};
};

} // namespace unread::ui
