#pragma once

#include "ops/health/watch/rules.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace unread::ui {

class Banner;
class Session;

/// Tests and saves the connection to the service's database, and the query for what is unread.
class DatabaseDialog : public Dialog {
    Q_OBJECT

public:
    DatabaseDialog(Session& session, QWidget* parent);

    [[nodiscard]] const ops::SavedDatabase& saved() const { return saved_; }

private:
    /// Reads the fields. False, with a message shown, if they are not sound.
    bool collect();
    void test();
    void save();
    void write();

    Session& session_;
    ops::SavedDatabase saved_;
    std::string newPassword_;
    QLineEdit* url_;
    QLineEdit* password_;
    QCheckBox* keep_;
    QPlainTextEdit* query_;
    QLineEdit* every_;
    QLineEdit* sample_;
    Banner* banner_;
    QPushButton* save_;
    ops::LatestTask task_{this};
};

} // namespace unread::ui
