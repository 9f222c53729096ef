#include "ui/window/main_window.h"

#include "ui/health/report_dialog.h"
#include "ui/session/page.h"
#include "ui/session/session.h"
#include "ui/widgets/language.h"
#include "ui/widgets/manual.h"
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
    addMenuEntry(fileMenu_, "snapshotAction", tr("Open a &Snapshot…"), {}, [this] { chooseSnapshots({}); });
    fleetActions_ << addMenuEntry(fileMenu_, "fleetSnapshotAction", tr("Open a Snapshot of &This Fleet…"), {}, [this] {
        // The dialog gives the files in an order of its own, which need not be the ring's.
        FleetSpec like = session_->spec();
        like.config.servers.endpoints.resize(1);
        chooseSnapshots(like);
    });
    addMenuEntry(fileMenu_, "demoAction", tr("Try the &Demo"), {}, [this] { openDemo(); });
    fileMenu_->addSeparator();
    fleetActions_ << addMenuEntry(fileMenu_, "reportAction", tr("&Write a Report…"), {},
                                  [this] { (new ReportDialog(*session_, this))->open(); });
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

    QMenu* languages = view->addMenu(tr("&Language"));
    auto* tongues = new QActionGroup(languages);
    const auto addLanguage = [&](Language language, const QString& objectName, const QString& text) {
        QAction* choice = tongues->addAction(addMenuEntry(languages, objectName, text, {}, [this, language] {
            chooseLanguage(language);
            Q_EMIT languageChosen();
        }));
        choice->setCheckable(true);
        choice->setChecked(language == chosenLanguage());
    };
    addLanguage(Language::System, "systemLanguageAction", tr("Follow the &System"));
    // Each is in its own language, for whoever cannot read the present one.
    addLanguage(Language::English, "englishAction", "English");
    addLanguage(Language::Chinese, "chineseAction", "简体中文");
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    addMenuEntry(help, "manualAction", tr("&Manual"), Qt::Key_F1, [this] {
        showManual(workspace_ != nullptr && workspace_->isVisible() ? static_cast<QWidget*>(workspace_->currentPage())
                                                                    : this);
    });
    addMenuEntry(help, "aboutAction", tr("&About Unread Console"), {}, [this] {
        auto* about = new QMessageBox(QMessageBox::NoIcon, tr("About Unread Console"),
                                      tr("Unread Console %1").arg(UNREAD_VERSION), QMessageBox::Close, this);
        about->setInformativeText(tr("De-duplicated unread counters on Redis.\n\nBuilt with Qt %1. Qt Charts puts this "
                                     "program under the GNU General Public License, version 3.\n\nThe Chinese "
                                     "translation was made by a language model.")
                                      .arg(qVersion()));
        about->setIconPixmap(windowIcon().pixmap(56));
        about->setAttribute(Qt::WA_DeleteOnClose);
        about->open();
    });
}

void MainWindow::chooseSnapshots(const std::optional<FleetSpec>& like) {
    auto* dialog = new QFileDialog(this, tr("Open RDB files, one for each instance"), {},
                                   tr("Redis snapshots (*.rdb);;All files (*)"));
    dialog->setObjectName("fileDialog");
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this, like](const QStringList& files) { openSnapshots(files, like); });
    dialog->open();
}

void MainWindow::chooseFleetFile() {
    auto* dialog = new QFileDialog(this, tr("Open a fleet file"), {}, tr("Fleet files (*.toml);;All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::openFleetFile);
    dialog->open();
}

} // namespace unread::ui
