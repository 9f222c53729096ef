#include "ops/support/paths.h"
#include "ui/support/console.h"
#include "ui/theme/theme.h"
#include "ui/window/contents.h"

#include <QAbstractButton>
#include <QApplication>
#include <QSettings>

#include <future>

namespace unread::test {

class MainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void startsTheDemoOffTheGuiThreadAndLetsItGo() {
        const TestFleet servers;
        std::promise<void> gate;
        std::weak_ptr<void> running;
        Console console([&, opened = gate.get_future().share()] {
            opened.wait();
            const auto token = std::make_shared<int>();
            running = token;
            return ui::FleetSource{servers.spec, {}, token};
        });
        console.screenshot("welcome");
        console.click("welcomeDemo");
        const QString meanwhile = console.text("stage");
        gate.set_value();
        QVERIFY(meanwhile.contains("Starting"));
        EVENTUALLY_CONTAINS(console.text("instancesStat"), "1 of 1");
        QVERIFY(!running.expired());
        console.trigger("closeAction");
        EVENTUALLY(console.visible("welcome") && running.expired());
    }

    void aFleetCanBeClosedWhileItsPagesAreBeingMade() {
        const TestFleet servers;
        Console console;
        for (const int turns : {0, 3, 10}) {
            QEventLoop opening;
            connect(&console.window, &ui::MainWindow::sessionChanged, &opening, &QEventLoop::quit);
            console.window.openFleet(servers.spec);
            opening.exec();
            for (int turn = 0; turn < turns; ++turn) {
                QCoreApplication::processEvents();
            }
            QVERIFY(console.text().contains("Opening the fleet…"));
            console.window.closeFleet();
            QVERIFY(!console.text().contains("Opening the fleet…"));
        }
        console.window.openFleet(servers.spec);
        EVENTUALLY_CONTAINS(console.text("instancesStat"), "1 of 1");
    }

    void aWindowThatTakesOverHasTheSidebarsBadgesAtOnce() {
        TestFleet servers(2);
        Console console(servers);
        servers.server(1).kill();
        EVENTUALLY_EQUAL(console.find("fleetEntry").accessibleDescription(), "1 down");
        const auto next = console.window.successor();
        QCOMPARE(next->findChild<QWidget*>("fleetEntry")->accessibleDescription(), "1 down");
    }

    void aBadFileLeavesTheOpenFleet() {
        TestFleet servers;
        servers.spec.name = "R&D <b>[*]";
        Console console(servers);
        QCOMPARE(console.text("fleetName"), "R&&D <b>[*]");
        const QTemporaryDir folder;
        ops::writeFileAtomically(folder.filePath("bad.toml"), "[servers]\nurl = 1\n");
        const ui::Session* before = console.window.session();
        console.window.openFleetFile(folder.filePath("bad.toml"));
        EVENTUALLY_CONTAINS(console.text("windowProblem"), "bad.toml");
        QCOMPARE(console.window.session(), before);
        QVERIFY(console.visible("fleetPage"));
    }

    void everyPageFitsASmallScreenAndNamesItsControls() {
        const TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "42", "trade", 3);
        Console console(servers);
        console.window.resize(1280, 720);
        console.type("findUser", "42", true);
        (void)console.find("members");
        console.showPage("users");
        (void)console.find("listTable");
        for (const ui::PageEntry& page : ui::pageTable()) {
            console.showPage(page.id);
            for (const QWidget* widget : console.find(page.id + "Page").findChildren<QWidget*>()) {
                const auto* button = qobject_cast<const QAbstractButton*>(widget);
                const bool reachable = widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                       widget->focusProxy() == nullptr;
                const bool spoken = !widget->accessibleName().isEmpty() || (button && !button->text().isEmpty());
                QVERIFY2(!reachable || spoken,
                         qPrintable(page.id + ": " + widget->metaObject()->className() + ' ' + widget->objectName()));
            }
            QCoreApplication::processEvents();
            QCOMPARE(console.window.size(), QSize(1280, 720));
        }
    }

    void answersItsShortcuts() {
        const TestFleet servers;
        Console console(servers);
        QVERIFY(QTest::qWaitForWindowActive(&console.window, patience));
        QTest::keyClick(&console.window, Qt::Key_2, Qt::ControlModifier);
        QVERIFY(console.visible("usersPage"));
        QTest::keyClick(&console.window, Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &console.find("findUser"));
    }

    void remembersTheChosenTheme() {
        Console console;
        const auto ground = [&] { return console.window.grab().toImage().pixelColor(5, 400).lightness(); };
        console.trigger("darkThemeAction");
        QVERIFY(ground() < 64);
        ops::waitForBackground();
        QCOMPARE(QSettings(ops::configFolder() + "/console.ini", QSettings::IniFormat).value("theme").toInt(),
                 static_cast<int>(ui::ThemeMode::Dark));
        console.trigger("systemThemeAction");
        QVERIFY(ground() > 192);
    }
};

UNREAD_SUITE(MainWindowTest)

} // namespace unread::test

#include "main_window_test.moc"
