#pragma once

#include "ops/support/async.h"
#include "ui/session/page.h"
#include "unread/tools/server_costs.h"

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
    void measure(const footprint::Samples& samples);

    Session& session_;
    PlanForm* form_;
    PlanView* plan_;
    StateView* view_;
    bool censusIsNew_ = true;
    std::optional<footprint::Samples> measured_; ///< What `server_` is, or is about to be, the measure of.
    Result<footprint::ServerCosts> server_ = footprint::ServerCosts();
    ops::LatestTask measuring_{this};
    ops::LatestTask counting_{this};
    ops::LatestTask planning_{this};
};

} // namespace unread::ui
