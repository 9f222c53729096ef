#include "ui/session/session.h"

#include "ops/health/watch/health_watcher.h"
#include "ui/widgets/text.h"

#include <QPainter>

namespace unread::ui {

Session::Session(std::shared_ptr<ops::Fleet> fleet, QString file, std::shared_ptr<void> servers)
    : servers_(std::move(servers)), fleet_(std::move(fleet)), file_(std::move(file)),
      poller_(std::make_unique<ops::StatusPoller>(fleet_)), watcher_(operations().watch(*poller_)) {}

Session::~Session() {
    while (!parts_.empty()) {
        const auto last = std::move(parts_.back());
        parts_.pop_back();
    }
    watcher_.reset();
    poller_.reset();
    ops::releaseInBackground(std::move(census_));
    ops::releaseInBackground(std::move(fleet_));
    ops::releaseInBackground(std::move(servers_));
}

bool Session::readOnly() const {
    return spec().config.readOnly;
}

Tone Session::usageTone(std::optional<double> ratio) const {
    if (!ratio) {
        return Tone::Neutral;
    }
    const ops::Thresholds& marks = watcher_->state().rules.thresholds;
    return *ratio >= marks.memoryCritical ? Tone::Critical : *ratio >= marks.memoryWarning ? Tone::Warning : Tone::Good;
}

void Session::setCensus(std::shared_ptr<const ops::Census> census) {
    auto previous = std::exchange(census_, std::move(census));
    Q_EMIT censusChanged();
    ops::releaseInBackground(std::move(previous));
}

QColor fleetColor(const FleetSpec& spec) {
    return spec.color.empty() ? rgb(seriesColor(qChecksum(spec.displayName()))) : QColor(qs(spec.color));
}

QIcon fleetSpot(const QColor& color) {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(4, 12, 40, 40);
    painter.end();
    return {picture};
}

} // namespace unread::ui
