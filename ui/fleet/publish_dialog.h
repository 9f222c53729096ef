#pragma once

#include "ops/operations/publish.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

namespace unread::ui {

class Banner;
class Session;
class SettingsTable;
class StateView;

/// Shows what publishing the fleet's settings would do, and does it.
class PublishDialog : public Dialog {
    Q_OBJECT

public:
    PublishDialog(Session& session, QWidget* parent);

private:
    void preview();
    void showPreview(const ops::Publication& publication);
    void publish();

    Session& session_;
    SettingsTable* settings_;
    Label* effect_;
    StateView* stage_;
    Banner* problem_;
    QPushButton* confirm_;
    ops::LatestTask task_{this};
};

} // namespace unread::ui
