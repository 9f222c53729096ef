#pragma once

#include "ops/forecast/forecast.h"
#include "ops/monitor/status.h"

#include <QWidget>

namespace unread::ui {

class Stat;

/// The row of big figures, for the whole fleet or for one instance.
class FleetStats : public QWidget {
    Q_OBJECT

public:
    FleetStats();

    void showFleet(const ops::FleetStatus& status, const std::map<std::string, ops::Forecast>& forecasts);
    void showInstance(const ops::InstanceStatus& instance, const ops::Forecast& forecast);

private:
    void showMemory(const ops::FleetStatus& status);
    void showOutlook(const ops::Forecast& forecast, const QString& whose);
    void showCounts(const ops::FleetStatus& status);

    Stat* instances_;
    Stat* memory_;
    Stat* fullest_;
    Stat* outlook_;
    Stat* keys_;
    Stat* operations_;
    Stat* clients_;
};

} // namespace unread::ui
