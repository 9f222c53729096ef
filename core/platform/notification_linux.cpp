#include "platform/notification.h"

#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusMessage>

namespace unread::platform {

void notifyDesktop(const QString& summary, const QString& body, bool critical) {
    constexpr int deadlineMillis = 2000;
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    const QVariantMap hints{{"urgency", QVariant::fromValue<uchar>(critical ? 2 : 1)},
                            {"desktop-entry", "unread-console"}};
    call << "Unread Console" << 0U << "unread-console" << summary << body.toHtmlEscaped() << QStringList() << hints
         << -1;
    QDBusConnection::sessionBus().call(call, QDBus::Block, deadlineMillis);
}

} // namespace unread::platform
