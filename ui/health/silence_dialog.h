#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

namespace unread::ui {

class Session;

/// Acknowledges an alert or a finding, or silences it for a time, with a note for colleagues.
class SilenceDialog : public Dialog {
    Q_OBJECT

public:
    SilenceDialog(Session& session, const std::string& subject, const ops::Concern& concern, QWidget* parent);

private:
    ops::LatestTask sending_{this};
};

} // namespace unread::ui
