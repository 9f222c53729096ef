#pragma once

#include "ops/operations/connection_check.h"
#include "ui/widgets/state_view.h"

class QScrollArea;

namespace unread::ui {

/// What each instance answered when the connection was tested.
class CheckView : public StateView {
    Q_OBJECT

public:
    CheckView();

    void showUntested(Offer test);
    void showCheck(const ops::ConnectionCheck& check);

private:
    QScrollArea* area_;
};

} // namespace unread::ui
