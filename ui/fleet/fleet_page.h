#pragma once

#include "ui/session/page.h"

class QPushButton;

namespace unread::ops {
struct InstanceStatus;
}

namespace unread::ui {

class Banner;
class FleetStats;
class InstancePanel;
class Segments;
class Session;
class SettingsView;
class StateView;
class TileGrid;
class TrendCharts;

/// The fleet's totals, tiles and charts. Opening a tile turns all of it to that instance.
class FleetPage : public Page {
    Q_OBJECT

public:
    explicit FleetPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Empty for the whole fleet.
    void turnTo(const std::string& address);
    void present();
    void presentFleet();
    void presentInstance(const ops::InstanceStatus& instance);
    void announceTrouble();

    Session& session_;
    std::string address_;
    std::string holder_; ///< The primary with that instance's lists.
    Banner* trouble_;
    FleetStats* stats_;
    TileGrid* tiles_;
    TrendCharts* charts_;
    StateView* view_;
    QPushButton* back_;
    QPushButton* lists_;
    QPushButton* limit_;
    QPushButton* cleanUp_;
    Segments* views_;
    QPushButton* addShard_;
    QVBoxLayout* content_ = nullptr;
    // These two are made when first wanted, as they would be most of the time that opening a fleet takes.
    InstancePanel* panel_ = nullptr;
    SettingsView* settings_ = nullptr;
};

} // namespace unread::ui
