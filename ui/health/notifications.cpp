#include "ui/health/notifications.h"

#include "ops/support/async.h"
#include "ui/health/concern_card.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusMessage>

namespace unread::ui {
namespace {

constexpr auto notificationsKey = "notifications";
constexpr qsizetype linesInANotice = 4;
constexpr int busDeadlineMillis = 2000;

/// Connecting to the bus can block, so call this in the background. Without a service, nothing happens.
void notifyDesktop(const QString& summary, const QString& body, bool critical) {
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    const QVariantMap hints{{"urgency", QVariant::fromValue<uchar>(critical ? 2 : 1)},
                            {"desktop-entry", "unread-console"}};
    call << "Unread Console" << 0U << "unread-console" << summary << body.toHtmlEscaped() << QStringList() << hints
         << -1;
    QDBusConnection::sessionBus().call(call, QDBus::Block, busDeadlineMillis);
}

} // namespace

Notifications::Notifications(QString fleetName, QWidget* page)
    : QObject(page), fleetName_(std::move(fleetName)), page_(page) {
    gatherer_.setSingleShot(true);
    gatherer_.setInterval(std::chrono::seconds(1));
    connect(&gatherer_, &QTimer::timeout, this, &Notifications::show);
}

bool Notifications::enabled() {
    return preferences().value(notificationsKey, true).toBool();
}

void Notifications::setEnabled(bool enabled) {
    preferences().setValue(notificationsKey, enabled);
}

void Notifications::tell(const ops::WatchEvent& event) {
    if (enabled() && !event.silenced && event.kind != ops::EventKind::CleanupStarted) {
        waiting_.push_back(event);
        if (!gatherer_.isActive()) {
            gatherer_.start();
        }
    }
}

void Notifications::show() {
    std::vector<ops::WatchEvent> events = std::exchange(waiting_, {});
    std::ranges::stable_sort(events, std::greater(), &ops::WatchEvent::severity);
    QStringList lines;
    for (const ops::WatchEvent& event : events) {
        lines.append(qs(event.message));
    }
    if (const qsizetype more = lines.size() - linesInANotice; more > 0) {
        lines = lines.first(linesInANotice) << tr("and %1 more").arg(more);
    }
    const ops::WatchEvent& worst = events.front();
    if (worst.severity != ops::Severity::Info) {
        QApplication::alert(page_->window());
    }
    const QString state = worst.kind == ops::EventKind::Cleared ? tr("Recovered") : severityText(worst.severity);
    ops::runInBackground(std::bind_front(notifyDesktop, state + ": " + fleetName_, lines.join('\n'),
                                         worst.severity == ops::Severity::Critical));
}

} // namespace unread::ui
