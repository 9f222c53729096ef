#pragma once

#include "ops/fleet/saved_fleets.h"
#include "ops/support/paths.h"
#include "ui/support/console.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace unread::test {

enum class ConnectTab : std::uint8_t { Servers, Keys, Network, Counters, Settings };

inline void showTab(const Console& console, ConnectTab tab) {
    console.find<QTabWidget>("connectTabs").setCurrentIndex(static_cast<int>(tab));
}

inline void paste(const Console& console, const QString& objectName, const std::string& text) {
    console.find<QPlainTextEdit>(objectName).setPlainText(QString::fromStdString(text));
}

/// Opens the connection dialog with those addresses, and a timeout for a busy machine.
inline void startConnecting(const Console& console, const std::string& addresses) {
    console.trigger("connectAction");
    showTab(console, ConnectTab::Network);
    console.type("serversTimeout", "10s");
    showTab(console, ConnectTab::Servers);
    paste(console, "serversUrls", addresses);
}

/// Points the session bus at nothing, so that no test meets the developer's own keyring.
inline void hideKeyring() {
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + ops::configFolder().toUtf8() + "/no-bus");
}

inline void removeSavedFleets() {
    ops::waitForBackground();
    QDir(ops::configFolder() + "/fleets").removeRecursively();
}

[[nodiscard]] inline QString saveAs(FleetSpec spec, const std::string& name) {
    spec.name = name;
    QString path = ops::newFleetPath(name);
    ops::saveFleet(spec, path);
    return path;
}

/// Whether the open fleet has instances, and all of them are up.
[[nodiscard]] inline bool allUp(const Console& console) {
    const ui::Session* session = console.window.session();
    return session != nullptr && session->status().upCount() > 0 &&
           session->status().upCount() == session->status().instances.size();
}

} // namespace unread::test
