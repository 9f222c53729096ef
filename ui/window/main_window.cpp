#include "ui/window/main_window.h"

#include "fleetfile/fleet_file.h"
#include "ops/operations/open_fleet.h"
#include "ops/operations/open_snapshots.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/focus_ring.h"
#include "ui/widgets/language.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"
#include "ui/window/welcome.h"
#include "ui/window/workspace.h"

#include <QCloseEvent>
#include <QMenu>
#include <QScreen>
#include <QStatusBar>

namespace unread::ui {

MainWindow::MainWindow(DemoFactory startDemo) : startDemo_(std::move(startDemo)) {
    applyLanguage();
    showFocusRings();
    Theme::instance().apply(static_cast<ThemeMode>(std::clamp(preferences().value("theme").toInt(), 0, 2)));
    Theme::dress(*this);
    problem_ = new Banner("windowProblem");
    welcome_ = new Welcome;
    stage_ = named(new StateView(boxed(vbox({welcome_}))), "stage");
    fleetMenu_ = named(new QMenu(this), "fleetMenu");
    setCentralWidget(boxed(vbox({problem_, {stage_, 1}}, 0)));
    setWindowIcon(applicationIcon());
    statusBar()->setSizeGripEnabled(false);
    addFileMenu();
    addViewMenu();
    addHelpMenu();
    connect(welcome_, &Welcome::connectChosen, this, &MainWindow::connectRequested);
    connect(welcome_, &Welcome::demoChosen, this, &MainWindow::openDemo);
    installFeatures(*this);
    replaceSession(nullptr);
    if (!restoreGeometry(preferences().value("window/geometry").toByteArray())) {
        constexpr QSize windowFrame(8, 48);
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - windowFrame));
    }
}

MainWindow::~MainWindow() {
    // Pages refer to the session, so they must go before it does.
    delete workspace_;
}

void MainWindow::openFleet(FleetSpec spec, const QString& file) {
    loading_.cancel();
    stage_->showContent();
    open({std::move(spec), file});
}

void MainWindow::openFleetFile(const QString& path) {
    loadThenOpen(tr("Opening the fleet…"), [path] { return FleetSource{loadFleetFile(path.toStdString()), path}; });
}

void MainWindow::openSnapshots(const QStringList& files, const std::optional<FleetSpec>& like) {
    enterWhenOpen(tr("Loading the snapshot into a throw-away server…"),
                  [files, like](const std::stop_token& stop) { return ops::openSnapshots(files, like, stop); }, {});
}

std::unique_ptr<MainWindow> MainWindow::successor() {
    auto next = std::make_unique<MainWindow>(startDemo_);
    next->restoreGeometry(saveGeometry());
    if (session_) {
        const QString page = workspace_->currentId();
        delete std::exchange(workspace_, nullptr);
        next->replaceSession(std::move(session_));
        next->workspace_->showPage(page);
        next->workspace_->buildNow();
    }
    next->show();
    return next;
}

void MainWindow::openDemo() {
    loadThenOpen(tr("Starting Redis servers with synthetic users…"), startDemo_);
}

void MainWindow::closeFleet() {
    leaveStep_([this] { replaceSession(nullptr); });
}

void MainWindow::showProblem(const QString& text) {
    problem_->showMessage(Tone::Critical, text, {tr("Dismiss"), [this] { problem_->hide(); }});
}

void MainWindow::showLoading(const QString& activity) {
    problem_->hide();
    stage_->showLoading(activity, {}, {tr("Cancel"), [this] {
                                           loading_.cancel();
                                           stage_->showContent();
                                       }});
}

void MainWindow::loadThenOpen(const QString& activity, const std::function<FleetSource()>& load) {
    showLoading(activity);
    loading_.start([load](const std::stop_token&) { return load(); },
                   [this](Result<FleetSource> source) {
                       stage_->showContent();
                       if (source.ok()) {
                           open(std::move(source).value());
                       } else {
                           showProblem(sentence(source.error().phrase()));
                       }
                   });
}

void MainWindow::enterWhenOpen(const QString& activity,
                               const std::function<std::shared_ptr<ops::Fleet>(const std::stop_token&)>& open,
                               const FleetSource& source) {
    showLoading(activity);
    loading_.start(open, [this, source](const Result<std::shared_ptr<ops::Fleet>>& fleet) {
        stage_->showContent();
        if (fleet.ok()) {
            leaveStep_(
                [=, this] { replaceSession(std::make_unique<Session>(fleet.value(), source.file, source.servers)); });
        } else {
            showProblem(sentence(fleet.error().phrase()));
        }
    });
}

void MainWindow::open(FleetSource source) {
    const auto enter = [this, source](const FleetSpec& spec) {
        enterWhenOpen(
            tr("Asking the servers for the fleet's settings…"), [spec](const auto&) { return ops::openFleet(spec); },
            source);
    };
    if (secretsStep_ && !source.spec.missingSecrets().empty()) {
        secretsStep_(std::move(source.spec), enter);
    } else {
        enter(source.spec);
    }
}

void MainWindow::replaceSession(std::unique_ptr<Session> session) {
    // A fleet that is only opened again stays on its page.
    const bool same = session && session_ && session->given().identity() == session_->given().identity();
    const QString page = same ? workspace_->currentId() : QString();
    delete std::exchange(workspace_, nullptr);
    session_ = std::move(session);
    problem_->hide();
    stage_->showContent();
    welcome_->setHidden(session_ != nullptr);
    statusBar()->setHidden(session_ == nullptr);
    for (QAction* action : fleetActions_) {
        action->setEnabled(false);
    }
    QString title = tr("Unread Console");
    if (session_) {
        // Qt takes "[*]" in a title for a placeholder, unless it is doubled.
        title.prepend(ops::displayText(session_->spec().displayName()).replace("[*]", "[*][*]") + " – ");
        stage_->showLoading(tr("Opening the fleet…"));
        workspace_ = new Workspace(*session_, fleetMenu_, welcome_->parentWidget(), [this] {
            if (!loading_.running()) {
                stage_->showContent();
            }
            for (QAction* action : fleetActions_) {
                action->setEnabled(true);
            }
        });
        workspace_->showPage(page);
        connect(session_.get(), &Session::requestFleet, this, [this](const FleetSpec& spec, const QString& file) {
            open({spec, file, session_->demoServers()});
        });
        connect(session_.get(), &Session::requestReopen, this, [this] {
            if (session_->snapshots() == nullptr) {
                open({session_->given(), session_->file(), session_->demoServers()});
            }
        });
    }
    // Otherwise the first button would take the focus, and wear its ring, when the window is activated.
    stage_->setFocus();
    setWindowTitle(title);
    Q_EMIT sessionChanged(session_.get());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    preferences().setValue("window/geometry", saveGeometry());
    if (!mayClose_) {
        // If the step proceeds at once, this event is accepted and the queued close does nothing.
        leaveStep_([this] {
            mayClose_ = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(mayClose_);
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange) {
        Theme::instance().apply(Theme::instance().mode());
    }
    return QMainWindow::event(event);
}

} // namespace unread::ui
