#pragma once

#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

class QLineEdit;

namespace unread::ui {

class Banner;
class Session;

/// Asks for the address of one more shard, and writes the file of the fleet that has it.
class ShardDialog : public Dialog {
    Q_OBJECT

public:
    ShardDialog(Session& session, QWidget* parent);

Q_SIGNALS:
    void written(const QString& file);

private:
    void write();

    Session& session_;
    QLineEdit* address_;
    QLineEdit* name_;
    QLineEdit* file_;
    Banner* problem_;
    QPushButton* confirm_;
    ops::LatestTask task_{this};
};

} // namespace unread::ui
