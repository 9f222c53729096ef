#pragma once

#include "ops/support/async.h"
#include "ui/session/page.h"

namespace unread::ui {

class PlanForm;
class PlanView;
class Session;
class StateView;

/// The memory and instances that each scheme would need, for typed figures or the last census.
class PlannerPage : public Page {
    Q_OBJECT

public:
    explicit PlannerPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void adoptCensus();
    void replan();

    Session& session_;
    PlanForm* form_;
    PlanView* plan_;
    StateView* view_;
    bool censusIsNew_ = true;
    ops::LatestTask counting_{this};
    ops::LatestTask planning_{this};
};

} // namespace unread::ui
