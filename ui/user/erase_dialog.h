#pragma once

#include "ops/operations/erase.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

namespace unread::ui {

class Banner;
class Session;

/// Shows what is kept of a user, and erases it if the operator confirms.
class EraseDialog : public Dialog {
    Q_OBJECT

public:
    EraseDialog(Session& session, std::string user, QWidget* parent);

private:
    void presentPreview(const Result<ops::Erasure>& found);
    void erase();
    void showMessage(Tone tone, const QString& text);

    Session& session_;
    std::string user_;
    Label* summary_;
    Banner* problem_;
    QPushButton* confirm_;
    ops::LatestTask task_{this};
};

} // namespace unread::ui
