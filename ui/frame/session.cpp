#include "ui/frame/session.h"

#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

/// Closing tunnels, stopping servers and freeing millions of rows all take too long for the GUI thread.
void releaseInBackground(std::vector<std::shared_ptr<const void>> owners) {
    // QThreadPool copies what it is given, so the one copy of each pointer sits behind another.
    ops::runInBackground([held = std::make_shared<decltype(owners)>(std::move(owners))] { held->clear(); });
}

} // namespace

Session::Session(FleetSpec spec, QString file, std::shared_ptr<void> servers)
    : servers_(std::move(servers)), fleet_(std::make_shared<ops::Fleet>(std::move(spec))), file_(std::move(file)),
      monitor_(std::make_unique<ops::Monitor>(fleet_)) {}

Session::~Session() {
    while (!parts_.empty()) {
        const auto last = std::move(parts_.back());
        parts_.pop_back();
    }
    monitor_.reset();
    std::vector<std::shared_ptr<const void>> owners;
    owners.emplace_back(std::move(census_));
    owners.emplace_back(std::move(fleet_));
    owners.emplace_back(std::move(servers_));
    releaseInBackground(std::move(owners));
}

bool Session::readOnly() const {
    return spec().config.readOnly;
}

void Session::setCensus(std::shared_ptr<const ops::Census> census) {
    std::vector<std::shared_ptr<const void>> previous;
    previous.emplace_back(std::exchange(census_, std::move(census)));
    Q_EMIT censusChanged();
    releaseInBackground(std::move(previous));
}

QColor fleetColor(const FleetSpec& spec) {
    return spec.color.empty() ? rgb(seriesColor(qChecksum(spec.displayName()))) : QColor(qs(spec.color));
}

} // namespace unread::ui
