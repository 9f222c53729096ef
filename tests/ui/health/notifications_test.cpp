#include "ops/health/watch/rules.h"
#include "ui/health/notifications.h"
#include "ui/support/console.h"

#include <QStandardPaths>
#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusMessage>
#include <QtDBus/QDBusVirtualObject>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

/// Plays the desktop's notification service, on a message bus of its own.
class NotificationsTest : public QDBusVirtualObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::optional<demo::ChildProcess> bus_;
    QList<QVariantList> notices_;

    [[nodiscard]] QString introspect(const QString& /*path*/) const override { return {}; }

    bool handleMessage(const QDBusMessage& call, const QDBusConnection& connection) override {
        if (call.member() == "Notify" && call.signature() == "susssasa{sv}i") {
            QMetaObject::invokeMethod(this, [this, call] { notices_.append(call.arguments()); });
        }
        return connection.send(call.createReply(1U));
    }

private Q_SLOTS:
    void initTestCase() {
        const QString program = QStandardPaths::findExecutable("dbus-daemon");
        if (program.isEmpty()) {
            QSKIP("dbus-daemon is not installed.");
        }
        const QString address = "unix:path=" + folder_.filePath("bus");
        bus_.emplace(program, QStringList{"--session", "--nofork", "--address", address}, folder_.filePath("log"));
        EVENTUALLY(QFile::exists(folder_.filePath("bus")));
        qputenv("DBUS_SESSION_BUS_ADDRESS", address.toLocal8Bit());
        QDBusConnection service = QDBusConnection::connectToBus(address, "desktop");
        QVERIFY(service.registerService("org.freedesktop.Notifications"));
        QVERIFY(service.registerVirtualObject("/org/freedesktop/Notifications", this));
    }

    void anOutageReachesTheDesktopFromAnyPage() {
        TestFleet servers;
        servers.spec.name = "push-prod";
        ops::saveRules(ops::rulesPath(servers.spec), {.thresholds = {.raiseAfter = 0s}});
        const Console console(servers);
        servers.server().kill();
        EVENTUALLY_EQUAL(notices_.size(), 1);
        QCOMPARE(notices_[0][3], "Critical: push-prod");
        QCOMPARE(notices_[0][4], QString::fromStdString(servers.server().address() + " is down"));
    }

    void aBurstIsOneNoticeOfPlainTextAndCanBeTurnedOff() {
        notices_.clear();
        QWidget page;
        ui::Notifications notifications("prod", &page);
        ui::Notifications::setEnabled(false);
        notifications.tell({.severity = ops::Severity::Critical, .message = Phrase::verbatim("unwanted")});
        ui::Notifications::setEnabled(true);
        for (int i = 0; i < 6; ++i) {
            notifications.tell({.severity = ops::Severity::Warning, .message = Phrase::verbatim("<b>")});
        }
        EVENTUALLY_EQUAL(notices_.size(), 1);
        QCOMPARE(notices_[0][4], QString("&lt;b&gt;\n").repeated(4) + "and 2 more");
    }
};

UNREAD_SUITE(NotificationsTest)
#include "notifications_test.moc"
