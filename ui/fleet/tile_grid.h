#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/forecast/forecast.h"
#include "ui/session/session.h"

#include <QWidget>

namespace unread::ui {

class InstanceTile;
class Label;
struct Trends;

/// A tile for each instance, under the name of its host. Hosts stand side by side, each as wide as keeps the whole low.
class TileGrid : public QWidget {
    Q_OBJECT

public:
    TileGrid();

    void setStatus(const ops::FleetStatus& status, const std::map<std::string, ops::FillForecast>& forecasts,
                   const Session& session);
    void setTrends(const Trends& trends);

Q_SIGNALS:
    void opened(const std::string& address);
    /// For an instance of a move's other fleet.
    void otherFleetOpened();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Place {
        std::optional<Side> otherFleet;
        StoreKind store;
        std::string host;
        std::string address;

        bool operator==(const Place&) const = default;
    };

    struct Group {
        Label* heading;
        std::vector<InstanceTile*> tiles;
    };

    void regroup();
    void arrange();

    std::vector<Place> places_;        ///< In the order of the fleet's status.
    std::vector<InstanceTile*> tiles_; ///< Likewise.
    std::vector<Group> groups_;
};

} // namespace unread::ui
