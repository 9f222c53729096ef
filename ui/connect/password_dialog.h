#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

class QLineEdit;

namespace unread::ui {

class Banner;

/// Asks for one password, tries it on the servers, and asks again while they refuse it.
class PasswordDialog : public Dialog {
    Q_OBJECT

public:
    /// `why` says what led to the question.
    PasswordDialog(FleetSpec spec, SecretSlot slot, const QString& why, QWidget* parent);

Q_SIGNALS:
    /// The spec with the password in it.
    void entered(const unread::FleetSpec& spec);

private:
    void tryPassword();

    FleetSpec spec_;
    SecretSlot slot_;
    QLineEdit* password_;
    Banner* refusal_;
    QPushButton* confirm_;
    ops::LatestTask trying_{this};
};

} // namespace unread::ui
