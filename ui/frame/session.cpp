#include "ui/frame/session.h"

#include "ops/watch/watcher.h"
#include "ui/widgets/text.h"

namespace unread::ui {

Session::Session(std::shared_ptr<ops::Fleet> fleet, QString file, std::shared_ptr<void> servers)
    : servers_(std::move(servers)), fleet_(std::move(fleet)), file_(std::move(file)),
      monitor_(std::make_unique<ops::Monitor>(fleet_)), watcher_(std::make_unique<ops::Watcher>(fleet_, *monitor_)) {}

Session::~Session() {
    while (!parts_.empty()) {
        const auto last = std::move(parts_.back());
        parts_.pop_back();
    }
    watcher_.reset();
    monitor_.reset();
    ops::releaseInBackground(std::move(census_));
    ops::releaseInBackground(std::move(fleet_));
    ops::releaseInBackground(std::move(servers_));
}

bool Session::readOnly() const {
    return spec().config.readOnly;
}

void Session::setCensus(std::shared_ptr<const ops::Census> census) {
    auto previous = std::exchange(census_, std::move(census));
    Q_EMIT censusChanged();
    ops::releaseInBackground(std::move(previous));
}

QColor fleetColor(const FleetSpec& spec) {
    return spec.color.empty() ? rgb(seriesColor(qChecksum(spec.displayName()))) : QColor(qs(spec.color));
}

} // namespace unread::ui
