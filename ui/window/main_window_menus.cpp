#include "ui/window/main_window.h"

#include "ui/session/page.h"
#include "ui/widgets/preferences.h"
#include "ui/window/workspace.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>

namespace unread::ui {
namespace {

QAction* addMenuEntry(QMenu* menu, const QString& objectName, const QString& text, const QKeySequence& shortcut,
                      const std::function<void()>& run) {
    QAction* action = menu->addAction(text);
    action->setObjectName(objectName);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, menu, run);
    return action;
}

} // namespace

void MainWindow::addFileAction(QAction* action) {
    fileMenu_->insertAction(fileMenuEnd_, action);
}

void MainWindow::addFileMenu() {
    fileMenu_ = menuBar()->addMenu(tr("&File"));
    addMenuEntry(fileMenu_, "connectAction", tr("&Connect…"), QKeySequence::New, [this] { Q_EMIT connectRequested(); });
    addMenuEntry(fileMenu_, "openAction", tr("&Open Fleet File…"), QKeySequence::Open, [this] { chooseFleetFile(); });
    addMenuEntry(fileMenu_, "demoAction", tr("Try the &Demo"), {}, [this] { openDemo(); });
    fileMenuEnd_ = fileMenu_->addSeparator();
    fleetActions_ << addMenuEntry(fileMenu_, "closeAction", tr("C&lose Fleet"), tr("Ctrl+W"), [this] { closeFleet(); });
    addMenuEntry(fileMenu_, "quitAction", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    int number = 0;
    for (const PageEntry& page : pageTable()) {
        fleetActions_ << addMenuEntry(view, page.id + "Action", page.title, tr("Ctrl+%1").arg(++number),
                                      [this, id = page.id] { workspace_->showPage(id); });
    }
    view->addSeparator();
    fleetActions_ << addMenuEntry(view, "findUserAction", tr("&Find User"), tr("Ctrl+K"),
                                  [this] { workspace_->focusFindUser(); });
    fleetActions_ << addMenuEntry(view, "refreshAction", tr("&Refresh"), tr("F5"),
                                  [this] { workspace_->currentPage()->refresh(); });
    view->addSeparator();

    QMenu* themes = view->addMenu(tr("&Theme"));
    auto* choices = new QActionGroup(themes);
    const auto addTheme = [&](ThemeMode mode, const QString& objectName, const QString& text) {
        QAction* choice = choices->addAction(addMenuEntry(themes, objectName, text, {}, [mode] {
            preferences().setValue("theme", static_cast<int>(mode));
            Theme::instance().apply(mode);
        }));
        choice->setCheckable(true);
        choice->setChecked(mode == Theme::instance().mode());
    };
    addTheme(ThemeMode::System, "systemThemeAction", tr("Follow the &System"));
    addTheme(ThemeMode::Light, "lightThemeAction", tr("&Light"));
    addTheme(ThemeMode::Dark, "darkThemeAction", tr("&Dark"));
}

void MainWindow::addHelpMenu() {
    addMenuEntry(menuBar()->addMenu(tr("&Help")), "aboutAction", tr("&About Unread Console"), {}, [this] {
        auto* about = new QMessageBox(QMessageBox::NoIcon, tr("About Unread Console"),
                                      tr("Unread Console %1").arg(UNREAD_VERSION), QMessageBox::Close, this);
        about->setInformativeText(tr("De-duplicated unread counters on Redis.\n\nBuilt with Qt %1. Qt Charts puts this "
                                     "program under the GNU General Public License, version 3.")
                                      .arg(qVersion()));
        about->setIconPixmap(windowIcon().pixmap(56));
        about->setAttribute(Qt::WA_DeleteOnClose);
        about->open();
    });
}

void MainWindow::chooseFleetFile() {
    auto* dialog = new QFileDialog(this, tr("Open a fleet file"), {}, tr("Fleet files (*.toml);;All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::openFleetFile);
    dialog->open();
}

} // namespace unread::ui
