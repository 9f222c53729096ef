#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/forecast/forecast.h"

#include <QWidget>

namespace unread::ui {

class Session;
class Stat;

/// The row of big figures, for the whole fleet or for one instance.
class FleetStats : public QWidget {
    Q_OBJECT

public:
    explicit FleetStats(const Session& session);

    void showFleet(const ops::FleetStatus& status, const std::map<std::string, ops::FillForecast>& forecasts);
    void showInstance(const ops::InstanceStatus& instance, const ops::FillForecast& forecast);

private:
    void showMemory(const ops::FleetStatus& status);
    void showOutlook(const ops::FillForecast& forecast, const QString& whose);
    void showCounts(const ops::FleetStatus& status);

    const Session& session_;
    Stat* instances_;
    Stat* memory_;
    Stat* fullest_;
    Stat* outlook_;
    Stat* keys_;
    Stat* operations_;
    Stat* clients_;
};

} // namespace unread::ui
