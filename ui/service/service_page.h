#pragma once

#include "ops/health/history/traffic.h"
#include "ops/support/async.h"
#include "ui/session/page.h"

namespace unread::ui {

class Banner;
class Segments;
class Session;
class Stat;
class StateView;
class TimeAxis;
class TimeChart;
class TrafficTables;

/// Whether badges are right, and what the service's writers have counted over a period.
class ServicePage : public Page {
    Q_OBJECT

public:
    explicit ServicePage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Periods {
        ops::Traffic now{};
        ops::Traffic before{};
    };

    void presentTrouble();
    void presentFigures();
    void presentCharts();
    void exportTo(const QString& path);

    Session& session_;
    Segments* period_;
    Banner* badges_;
    Banner* writers_;
    Banner* surge_;
    std::array<Stat*, 5> figures_;
    TimeAxis* axis_;
    TimeChart* messages_;
    TimeChart* others_;
    TrafficTables* tables_;
    StateView* view_ = nullptr;
    Periods periods_;
    SteadyClock::time_point due_;
    ops::LatestTask reading_{this};
    ops::LatestTask exporting_{this};
};

} // namespace unread::ui
