#pragma once

#include "ops/fleet/status/scan_meter.h"
#include "ops/support/async.h"

#include <QTimer>

namespace unread::ops {

/// Watches a fleet from an event loop. Each instance is asked on its own, so a hung one delays no other.
class StatusPoller : public QObject {
    Q_OBJECT

public:
    explicit StatusPoller(std::shared_ptr<Fleet> fleet, Millis interval = Millis(1000), QObject* parent = nullptr);

    /// The latest word from each instance, in a steady order.
    [[nodiscard]] const FleetStatus& status() const { return status_; }

Q_SIGNALS:
    /// For each answer or failure.
    void sampled(const unread::ops::InstanceStatus& instance);
    /// Shortly after answers have come in, once for all of them.
    void changed();

private:
    void tick();
    void adopt(StoreKind store, std::vector<FleetMember> members);
    void adopt(const Surroundings& around);
    void pollInTurn(const std::vector<FleetMember>& members);
    void poll(const FleetMember& member);
    void publish(InstanceStatus instance);
    void announceSoon();

    std::shared_ptr<Fleet> fleet_;
    Mailbox mailbox_{this};
    QTimer ticker_;
    QTimer announcer_;
    std::map<StoreKind, std::vector<FleetMember>> members_;
    std::set<StoreKind> discovering_;
    std::vector<FleetMember> otherFleet_;
    SteadyClock::time_point surroundingsDue_;
    std::set<const redis::Node*> polling_;
    std::map<std::pair<StoreKind, std::string>, ScanMeter> meters_;
    FleetStatus status_{.awaitsNews = true};
};

} // namespace unread::ops
