#include "ui/window/fleet_shelf.h"

#include "fleetfile/fleet_file.h"
#include "ui/connect/connect_dialog.h"
#include "ui/session/session.h"
#include "ui/window/main_window.h"
#include "ui/window/passwords.h"
#include "ui/window/shelf_view.h"

#include "ui/theme/icons.h"
#include "ui/widgets/text.h"
#include "ui/window/welcome.h"

#include <QFileInfo>
#include <QMenu>

namespace unread::ui {

FleetShelf::FleetShelf(MainWindow& window) : QObject(&window), window_(window), passwords_(new Passwords(window)) {
    connect(&window, &MainWindow::connectRequested, this, [this] { edit(); });
    connect(&window, &MainWindow::sessionChanged, this, &FleetShelf::follow);
    connect(this, &FleetShelf::changed, this, &FleetShelf::fillMenu);
}

void FleetShelf::follow(Session* session) {
    destination_.reset();
    reload();
    if (session == nullptr) {
        return;
    }
    connect(session, &Session::destinationOpened, this, [this](const FleetSpec& spec, const QString& file) {
        if (ops::isSavedFleet(file)) {
            passwords_->remember(spec);
        } else {
            destination_ = {file, spec};
        }
        reload();
    });
    // A file elsewhere is the operator's own, with comments that saving would drop. The dialog then saves a new one.
    connect(session, &Session::requestEdit, this, [this, session] {
        edit(session->given(), ops::isSavedFleet(session->file()) ? session->file() : QString())->propose();
    });
    if (std::exchange(toPublish_, std::nullopt) == session->file()) {
        Q_EMIT session->requestPublish();
    }
}

void FleetShelf::reload() {
    reading_.start([](const std::stop_token&) { return ops::savedFleets(); },
                   [this](Result<std::vector<ops::SavedFleet>> fleets) {
                       fleets_ = std::move(fleets).value();
                       Q_EMIT changed();
                   });
}

void FleetShelf::open(const QString& path) {
    window_.openFleetFile(path);
}

ConnectDialog* FleetShelf::edit(FleetSpec spec, const QString& path) {
    // URLs with differing passwords stay as they are, and the dialog shows them without.
    (void)attempt([&] { ops::liftPasswords(spec); });
    auto* dialog = new ConnectDialog(std::move(spec), path, &window_);
    connect(dialog, &ConnectDialog::saved, this,
            [this, isNew = path.isEmpty()](FleetSpec saved, const QString& file, bool publish) {
                passwords_->remember(saved);
                reload();
                toPublish_ = publish ? std::optional(file) : std::nullopt;
                if (!isNew && !publish && (window_.session() == nullptr || window_.session()->file() != file)) {
                    return;
                }
                if (const auto read = attempt([&] { saved.readEnvironmentSecrets(); }); read.ok()) {
                    window_.openFleet(std::move(saved), file);
                } else {
                    window_.showProblem(sentence(read.error().phrase()));
                }
            });
    dialog->open();
    return dialog;
}

void FleetShelf::editFile(const QString& path) {
    opening_.start([path](const std::stop_token&) { return peekFleetFile(QFileInfo(path).filesystemFilePath()); },
                   [this, path](Result<FleetSpec> spec) {
                       if (spec.ok()) {
                           edit(std::move(spec).value(), path);
                       } else {
                           window_.showProblem(sentence(spec.error().phrase()));
                       }
                   });
}

void FleetShelf::remove(const ops::SavedFleet& fleet) {
    auto* dialog = new Dialog("removeFleetDialog", "trash", tr("Remove %1?").arg(savedFleetName(fleet)), &window_);
    dialog->body()->addWidget(
        paragraph(tr("This deletes its fleet file, and its passwords from the keyring. The servers, and the "
                     "journal of its jobs, stay as they are.")));
    dialog->body()->addWidget(paragraph(fleet.path, Color::Muted));

    connect(dialog->addButton(tr("Remove"), "removeFleetConfirm", ButtonRole::Danger), &QPushButton::clicked, dialog,
            &QDialog::accept);
    connect(dialog, &QDialog::accepted, this, [this, fleet] {
        ops::runInBackground([this, fleet, mailbox = mailbox_] {
            mailbox.post([this, fleet, removed = attempt([&] { ops::removeFleet(fleet.path); })] {
                if (!removed.ok()) {
                    window_.showProblem(sentence(removed.error().phrase()));
                } else if (fleet.spec.ok()) {
                    passwords_->forget(fleet.spec.value());
                }
                reload();
            });
        });
    });
    dialog->fitWords();
    dialog->open();
}

void FleetShelf::fillMenu() {
    QMenu* menu = window_.fleetMenu();
    menu->clear();
    const auto add = [menu](const QIcon& sign, const QString& text, const QString& objectName,
                            const std::function<void()>& run) {
        QAction* action = menu->addAction(sign, text, menu, run);
        action->setObjectName(objectName);
        return action;
    };
    const Session* session = window_.session();
    const ops::SavedFleet* current = nullptr;
    for (const ops::SavedFleet& fleet : fleets_) {
        const bool isOpen = session != nullptr && session->file() == fleet.path;
        const QString name = plainCaption(menu->fontMetrics().elidedText(savedFleetName(fleet), Qt::ElideMiddle, 320));
        const bool readOnly = fleet.spec.ok() && fleet.spec.value().config.readOnly;
        QAction* action =
            add(savedFleetIcon(fleet),
                name + (isOpen     ? '\t' + tr("open")
                        : readOnly ? '\t' + tr("read-only")
                                   : QString()),
                "switchTo-" + QFileInfo(fleet.path).completeBaseName(), [this, path = fleet.path] { open(path); });
        action->setFont(fontOf(isOpen ? TextStyle::Strong : TextStyle::Body));
        current = isOpen ? &fleet : current;
    }
    if (destination_) {
        add(savedFleetIcon(*destination_), plainCaption(savedFleetName(*destination_)) + '\t' + tr("new fleet"),
            "switchToNewFleet",
            [this, fresh = *destination_] { Q_EMIT window_.session()->requestFleet(fresh.spec.value(), fresh.path); });
    }
    menu->addSeparator();
    add(icon("add"), tr("Connect to Another…"), "connectAnotherAction", [this] { edit(); });
    if (current != nullptr && current->spec.ok()) {
        add(icon("edit"), tr("Edit This Fleet…"), "editFleetAction", [this, path = current->path] { editFile(path); });
    } else if (session != nullptr && !session->isDemo()) {
        add(icon("pin"), tr("Save This Fleet…"), "saveFleetAction", [this, spec = session->given()] { edit(spec); });
    }
    add(icon("close"), tr("Close, and Show All Fleets"), "allFleetsAction", [this] { window_.closeFleet(); });
}

QString savedFleetName(const ops::SavedFleet& fleet) {
    return fleet.spec.ok() ? ops::displayText(fleet.spec.value().displayName()) : QFileInfo(fleet.path).fileName();
}

QIcon savedFleetIcon(const ops::SavedFleet& fleet) {
    return fleet.spec.ok() ? fleetSpot(fleetColor(fleet.spec.value())) : icon(Tone::Warning);
}

void installConnections(MainWindow& window) {
    window.welcome().addSection(new ShelfView(*new FleetShelf(window)));
}

} // namespace unread::ui
