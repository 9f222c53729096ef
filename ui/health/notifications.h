#pragma once

#include "ops/health/alerts/alert.h"

#include <QTimer>

class QWidget;

namespace unread::ui {

/// Tells the desktop of a fleet's alerts, through its notification service. Events that come together share a notice.
class Notifications : public QObject {
    Q_OBJECT

public:
    /// The taskbar entry of `page`'s window asks for attention too.
    Notifications(QString fleetName, QWidget* page);

    [[nodiscard]] static bool enabled();
    static void setEnabled(bool enabled);

    void tell(const ops::WatchEvent& event);

private:
    void show();

    QString fleetName_;
    QWidget* page_;
    std::vector<ops::WatchEvent> waiting_;
    QTimer gatherer_;
};

} // namespace unread::ui
