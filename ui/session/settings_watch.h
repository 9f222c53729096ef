#pragma once

#include "ops/settings/fleet_check.h"
#include "ops/support/async.h"

#include <QTimer>

namespace unread::ui {

class Session;

/// The session's part that keeps holding the fleet's settings against its record, its writers and its data.
class SettingsWatch : public QObject {
    Q_OBJECT

public:
    explicit SettingsWatch(Session& session);

    /// Empty until the servers have been asked.
    [[nodiscard]] const std::optional<ops::FleetCheck>& check() const { return check_; }
    /// Whether opening the fleet again would give it other settings, or its id.
    [[nodiscard]] bool outdated() const;

    /// Samples the data too, which the routine look does not.
    void survey();

Q_SIGNALS:
    void changed();

private:
    void look();
    void adopt(ops::FleetCheck check);

    Session& session_;
    std::optional<ops::FleetCheck> check_;
    std::vector<ops::Mismatch> fromData_;
    QTimer ticker_;
    ops::LatestTask looking_{this};
};

} // namespace unread::ui
