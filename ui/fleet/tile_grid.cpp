#include "ui/fleet/tile_grid.h"

#include "ui/fleet/instance_text.h"
#include "ui/fleet/instance_tile.h"
#include "ui/fleet/trends.h"
#include "ui/widgets/label.h"
#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

constexpr int hostHeadingHeight = 18;

int dividedUp(int count, int by) {
    return (count + by - 1) / by;
}

} // namespace

TileGrid::TileGrid() {
    setObjectName("tiles");
    setAccessibleName(tr("Instances"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void TileGrid::setStatus(const ops::FleetStatus& status, const std::map<std::string, ops::FillForecast>& forecasts,
                         const Session& session) {
    std::vector<Place> places;
    const std::vector<ops::InstanceStatus> instances = status.withOtherFleet();
    for (const ops::InstanceStatus& instance : instances) {
        places.push_back({instance.otherFleet, instance.store, instance.host, instance.address});
    }
    if (places != places_) {
        places_ = std::move(places);
        regroup();
    }
    const ops::InstanceStatus* fullest = status.instances.size() > 1 ? status.fullest() : nullptr;
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const auto forecast = forecasts.find(places_[i].address);
        tiles_[i]->setStatus(instances[i], forecast == forecasts.end() ? ops::FillForecast{} : forecast->second,
                             toneOf(instances[i], session),
                             fullest != nullptr && instances[i].address == fullest->address);
    }
}

void TileGrid::setTrends(const Trends& trends) {
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const auto memory = trends.memory.find(places_[i].address);
        tiles_[i]->setTrend(memory == trends.memory.end() ? QList<QPointF>() : memory->second);
    }
}

void TileGrid::regroup() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    groups_.clear();
    tiles_.assign(places_.size(), nullptr);
    const bool twoStores = std::ranges::count(places_, StoreKind::Counters, &Place::store) > 0;
    for (std::size_t first = 0; first < places_.size(); ++first) {
        if (tiles_[first] != nullptr) {
            continue;
        }
        const Place& place = places_[first];
        QString title = ops::displayText(place.host);
        if (place.otherFleet) {
            title = (place.otherFleet == Side::New ? tr("New fleet, on %1") : tr("Old fleet, on %1")).arg(title);
        } else if (twoStores) {
            title = (place.store == StoreKind::Counters ? tr("Counters on %1") : tr("Ids on %1")).arg(title);
        }
        Group& group = groups_.emplace_back(Group{new ElidedLabel(title, TextStyle::CaptionStrong, Color::Muted), {}});
        group.heading->setParent(this);
        group.heading->show();
        for (std::size_t i = first; i < places_.size(); ++i) {
            if (places_[i].otherFleet == place.otherFleet && places_[i].store == place.store &&
                places_[i].host == place.host) {
                tiles_[i] = group.tiles.emplace_back(new InstanceTile(this));
                tiles_[i]->show();
                connect(tiles_[i], &InstanceTile::clicked, this,
                        [this, i] { Q_EMIT places_[i].otherFleet ? otherFleetOpened() : opened(places_[i].address); });
            }
        }
    }
    arrange();
}

void TileGrid::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void TileGrid::arrange() {
    const int most = std::max(1, (width() + space::s) / (InstanceTile::narrowest + space::s));
    const auto columnsNeeded = [this](int rows) {
        int needed = 0;
        for (const Group& group : groups_) {
            needed += dividedUp(static_cast<int>(group.tiles.size()), rows);
        }
        return needed;
    };
    // The fewest rows at which all hosts fit side by side. With more hosts than columns, each gets one column.
    int rows = 1;
    while (columnsNeeded(rows) > std::max(most, static_cast<int>(groups_.size()))) {
        ++rows;
    }
    const int columns = std::clamp(columnsNeeded(rows), 1, most);
    const bool roomy = rows * dividedUp(columnsNeeded(rows), columns) <= 2;
    const int tileHeight = roomy ? InstanceTile::roomyHeight : InstanceTile::compactHeight;
    const int rowPitch = tileHeight + (roomy ? space::s : space::xs);
    const auto leftOf = [&](int column) { return column * (width() + space::s) / columns; };

    int column = 0;
    int top = 0;
    int bottom = 0;
    for (const Group& group : groups_) {
        const int wide = dividedUp(static_cast<int>(group.tiles.size()), rows);
        if (column + wide > columns) {
            column = 0;
            top = bottom + space::xs;
        }
        group.heading->setGeometry(leftOf(column) + 2, top, leftOf(column + wide) - leftOf(column) - space::m,
                                   hostHeadingHeight - space::xs);
        int index = 0;
        for (InstanceTile* tile : group.tiles) {
            const int at = column + index % wide;
            tile->setGeometry(leftOf(at), top + hostHeadingHeight + index / wide * rowPitch,
                              leftOf(at + 1) - leftOf(at) - space::s, tileHeight);
            bottom = std::max(bottom, tile->geometry().bottom() + 1);
            ++index;
        }
        column += wide;
    }
    setFixedHeight(bottom);
}

} // namespace unread::ui
