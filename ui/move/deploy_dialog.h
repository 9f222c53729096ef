#pragma once

#include "ops/operations/open_move.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

namespace unread::ui {

class Banner;

/// The code and the files with which a service follows a move.
class DeployDialog : public Dialog {
    Q_OBJECT

public:
    DeployDialog(std::shared_ptr<const ops::OpenMove> move, QWidget* parent);

private:
    [[nodiscard]] QPushButton* makeSaveButton(Side side);

    std::shared_ptr<const ops::OpenMove> move_;
    Banner* outcome_;
    ops::LatestTask saving_{this};
};

} // namespace unread::ui
