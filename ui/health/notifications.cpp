#include "ui/health/notifications.h"

#include "ops/support/async.h"
#include "platform/notification.h"
#include "ui/health/concern_card.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/text.h"

#include <QApplication>

namespace unread::ui {
namespace {

constexpr auto notificationsKey = "notifications";
constexpr qsizetype linesInANotice = 4;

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
    ops::runInBackground(std::bind_front(platform::notifyDesktop, state + ": " + fleetName_, lines.join('\n'),
                                         worst.severity == ops::Severity::Critical));
}

} // namespace unread::ui
