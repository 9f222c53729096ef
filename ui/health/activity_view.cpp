#include "ui/health/activity_view.h"

#include "ops/health/watch/health_watcher.h"
#include "ui/health/concern_card.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

Cell eventBadge(const ops::WatchEvent& event) {
    const Color color = colorOf(toneOf(event.severity));
    switch (event.kind) {
    case ops::EventKind::Cleared:
        return badgeCell(ActivityView::tr("Cleared"), Color::Good);
    case ops::EventKind::CleanupStarted:
        return badgeCell(ActivityView::tr("Cleanup started"), color);
    case ops::EventKind::CleanupEnded:
        return badgeCell(ActivityView::tr("Cleanup ended"), color);
    default:
        return badgeCell(severityText(event.severity), color);
    }
}

} // namespace

ActivityView::ActivityView(Session& session)
    : Card(tr("Recent events")),
      model_(new RowModel<ops::WatchEvent>(
          columns(), this,
          [](const ops::WatchEvent& event) { return QString::number(unixMillis(event.time)) + qs(event.message); })),
      view_(named(new StateView(new Table(model_, "events", tr("Recent events"))), "activity")) {
    setNote(tr("from this console and from unreadctl watch"));
    body()->addWidget(view_, 1);
    present({});
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, [this, &session] {
        if (const auto& events = session.watcher().state().recent; events != model_->rows()) {
            present(events);
        }
    });
}

std::vector<RowModel<ops::WatchEvent>::Column> ActivityView::columns() {
    using Event = const ops::WatchEvent&;
    return {
        {{tr("Time"), 170},
         [](Event event) {
             return Cell{timeText(event.time), static_cast<double>(unixMillis(event.time))};
         }},
        {{tr("Event"), 140}, eventBadge},
        {{tr("Alert"), 110},
         [](Event event) {
             return Cell{.text = event.alert ? qs(ops::alertKindNames(*event.alert)) : noFigure(),
                         .color = Color::Muted};
         }},
        {{tr("What happened")}, [](Event event) { return Cell{.text = qs(event.message), .tip = qs(event.message)}; }}};
}

void ActivityView::present(const std::vector<ops::WatchEvent>& events) {
    model_->setRows(events);
    if (events.empty()) {
        view_->showEmpty("clock", tr("Nothing has happened yet"),
                         tr("Alerts and the cleanup rule's jobs are listed here, and kept for 31 days."));
    } else {
        view_->showContent();
    }
}

} // namespace unread::ui
