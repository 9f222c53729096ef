#pragma once

#include "ops/fleet/saved_fleets.h"
#include "ops/support/async.h"

#include <QIcon>

namespace unread::ui {

class ConnectDialog;
class MainWindow;
class Passwords;
class Session;

/// The saved fleets, and what can be done with them. The welcome view and the top bar's menu both show it.
class FleetShelf : public QObject {
    Q_OBJECT

public:
    explicit FleetShelf(MainWindow& window);

    [[nodiscard]] const std::vector<ops::SavedFleet>& fleets() const { return fleets_; }
    /// Reads the folder again.
    void reload();
    void open(const QString& path);
    /// Shows the connection dialog. With a `path` it edits that file.
    ConnectDialog* edit(FleetSpec spec = {}, const QString& path = {});
    /// The same with what the file says now, as someone may have changed it by hand.
    void editFile(const QString& path);
    /// Asks first.
    void remove(const ops::SavedFleet& fleet);

Q_SIGNALS:
    void changed();

private:
    void follow(Session* session);
    void fillMenu();

    MainWindow& window_;
    Passwords* passwords_;
    std::vector<ops::SavedFleet> fleets_;
    std::optional<ops::SavedFleet> destination_; ///< The new fleet of a move, if its file lies elsewhere.
    std::optional<QString> toPublish_;           ///< The file of a fleet that is to be published once it is open.
    ops::LatestTask reading_{this};
    ops::LatestTask opening_{this};
    ops::Mailbox mailbox_{this};
};

/// Its name, or that of its file if that cannot be read.
[[nodiscard]] QString savedFleetName(const ops::SavedFleet& fleet);
/// A spot of its colour, or a warning sign.
[[nodiscard]] QIcon savedFleetIcon(const ops::SavedFleet& fleet);

/// Adds connecting, passwords and saved fleets to a new window.
void installConnections(MainWindow& window);

} // namespace unread::ui
