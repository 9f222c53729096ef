#include "ui/window/shelf_view.h"

#include "ui/widgets/badge.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "ui/window/fleet_shelf.h"

#include <QFileInfo>
#include <QScrollArea>

namespace unread::ui {
namespace {

constexpr int shelfRowHeight = 44;
constexpr double mostShelfRowsInSight = 4.5;

QString shelfSummary(const ops::SavedFleet& fleet) {
    if (!fleet.spec.ok()) {
        return sentence(fleet.spec.error().phrase()).remove(QFileInfo(fleet.path).path() + '/');
    }
    const redis::ServerOptions& servers = fleet.spec.value().config.servers;
    QString summary = qs(servers.endpoints.front().label());
    if (servers.endpoints.size() > 1) {
        summary = ShelfView::tr("%1 and %2 more").arg(summary, QString::number(servers.endpoints.size() - 1));
    }
    return servers.ssh ? ShelfView::tr("%1, through %2").arg(summary, qs(servers.ssh->destination)) : summary;
}

QLayout* shelfRow(FleetShelf& shelf, const ops::SavedFleet& fleet) {
    const QString id = QFileInfo(fleet.path).completeBaseName();
    const QString name = savedFleetName(fleet);
    QPushButton* open = named(makeButton({}, {}, ButtonRole::Quiet), "open-" + id, ShelfView::tr("Open %1").arg(name));
    const bool readOnly = fleet.spec.ok() && fleet.spec.value().config.readOnly;
    open->setLayout(hbox({new IconLabel(savedFleetIcon(fleet), 18),
                          {vbox({new ElidedLabel(name, TextStyle::Strong),
                                 new ElidedLabel(shelfSummary(fleet), TextStyle::Caption, Color::Muted)},
                                0),
                           1},
                          new Badge(readOnly ? ShelfView::tr("Read-only") : QString(), Tone::Warning)}));
    open->layout()->setContentsMargins(space::s, space::xs, space::s, space::xs);
    open->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    open->setCursor(Qt::PointingHandCursor);
    QPushButton* edit =
        named(makeButton({}, {}, ButtonRole::Quiet, "edit"), "edit-" + id, ShelfView::tr("Edit %1").arg(name));
    QPushButton* remove =
        named(makeButton({}, {}, ButtonRole::Quiet, "trash"), "remove-" + id, ShelfView::tr("Remove %1").arg(name));
    edit->setToolTip(ShelfView::tr("Edit"));
    edit->setEnabled(fleet.spec.ok());
    remove->setToolTip(ShelfView::tr("Remove"));
    QObject::connect(open, &QPushButton::clicked, &shelf, [&shelf, fleet] { shelf.open(fleet.path); });
    QObject::connect(edit, &QPushButton::clicked, &shelf, [&shelf, path = fleet.path] { shelf.editFile(path); });
    QObject::connect(remove, &QPushButton::clicked, &shelf, [&shelf, fleet] { shelf.remove(fleet); });
    QHBoxLayout* row = hbox({{open, 1}, edit, remove}, space::xs);
    row->addStrut(shelfRowHeight);
    return row;
}

} // namespace

ShelfView::ShelfView(FleetShelf& shelf) : Card(tr("Saved fleets")), shelf_(shelf), area_(scrolling(new QWidget)) {
    setObjectName("savedFleets");
    body()->addWidget(area_);
    hide();
    connect(&shelf, &FleetShelf::changed, this, &ShelfView::showFleets);
}

void ShelfView::showFleets() {
    QVBoxLayout* rows = vbox({}, 0);
    for (const ops::SavedFleet& fleet : shelf_.fleets()) {
        rows->addLayout(shelfRow(shelf_, fleet));
    }
    area_->setWidget(boxed(rows));
    area_->setFixedHeight(static_cast<int>(std::min<double>(rows->count(), mostShelfRowsInSight) * shelfRowHeight));
    setHidden(shelf_.fleets().empty());
}

} // namespace unread::ui
