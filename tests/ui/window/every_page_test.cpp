#include "demo/demo.h"
#include "support/exercise.h"
#include "ui/support/console.h"
#include "ui/widgets/language.h"
#include "ui/window/contents.h"

#include <QAbstractButton>
#include <QApplication>
#include <QProcess>
#include <QScrollBar>
#include <QTabWidget>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>

using namespace unread;
using namespace unread::test;

/// What must hold on all pages: a language, a focus ring and a page of the manual.
class EveryPageTest : public QObject {
    Q_OBJECT

    std::optional<demo::Demo> demo_;

    const FleetSpec& spec() { return (demo_ ? *demo_ : demo_.emplace()).spec(); }

    /// Calls `look` on each view, once it has its content.
    static void tour(Console& console, const std::function<void(const QString& name)>& look) {
        look("fleet");
        console.showPage("users");
        (void)console.find("listTable");
        look("users");
        console.find("listGrouping").findChild<QAbstractButton*>("segment1")->click();
        (void)console.find("listTable");
        look("users-by-user");
        console.type("findUser", "100000224", true);
        (void)console.find("userLists");
        look("user");
        Q_EMIT console.session().requestJob({.kind = ops::JobKind::Clear, .selection = {.minFill = 0.3}});
        console.click("jobApply");
        console.showPage("service");
        look("service");
        console.showPage("jobs");
        (void)console.find("pastJobs");
        look("jobs");
        console.showPage("health");
        (void)console.find("big-set");
        look("health");
        console.showPage("planner");
        look("planner");
        console.showPage("keys");
        console.type("keyPattern", "ur:{1000002*", true);
        (void)console.find("keyTable");
        look("keys");
        console.showPage("move");
        look("move");
        Q_EMIT console.session().requestInstance(console.session().status().instances.front().address);
        (void)console.find("instanceUsers");
        look("instance");
        for (const auto& [tab, table] : {std::pair(3, "serverInfo"), std::pair(4, "serverClients")}) {
            console.find<QTabWidget>("instanceTabs").setCurrentIndex(tab);
            (void)console.find(table);
            look(table);
        }
    }

private Q_SLOTS:
    void cleanup() {
        demo_.reset();
        ui::chooseLanguage(ui::Language::English);
    }

    void everyTextHasItsTranslation() {
        QProcess check;
        check.setProcessChannelMode(QProcess::MergedChannels);
        check.start(toolPath("python3"), {UNREAD_SOURCE_DIR "/resources/translations/update.py", "--check"});
        QVERIFY(check.waitForFinished(120'000));
        QVERIFY2(check.exitCode() == 0, check.readAll());
    }

    void noEnglishIsLeftInChinese() {
        ui::chooseLanguage(ui::Language::Chinese);
        Console console(spec());
        console.window.resize(1280, 720);
        // Names of schemes, settings and commands stay, but none of them is one of these.
        const QRegularExpression english(
            R"((?<![\w-])(the|of|and|is|are|to|for|no|lists?|users?|\d (s|min|h|d))(?![\w@-]))",
            QRegularExpression::CaseInsensitiveOption);
        QStringList left;
        tour(console, [&](const QString& name) {
            console.screenshot("chinese-" + name);
            QStringList lines = console.text().split('\n');
            for (const auto* table : console.window.findChildren<QTableView*>()) {
                for (int column = 0; column < table->model()->columnCount(); ++column) {
                    lines << table->model()->headerData(column, Qt::Horizontal).toString();
                    // The server's own words stay as they are.
                    if (table->isVisible() && !table->objectName().startsWith("server")) {
                        lines << columnText(*table, column).mid(0, 20);
                    }
                }
            }
            for (const auto* widget : console.window.findChildren<QWidget*>()) {
                lines << widget->toolTip() << widget->accessibleName()
                      << widget->property("placeholderText").toString();
            }
            for (const auto* action : console.window.findChildren<QAction*>()) {
                lines << action->text();
            }
            left += lines.filter(english);
        });
        left.removeDuplicates();
        QVERIFY2(left.isEmpty(), qPrintable(left.join('\n')));
    }

    void switchingKeepsTheFleetAndThePage() {
        Console console(spec());
        console.showPage("users");
        (void)console.find("listTable");
        const ui::Session* session = console.window.session();
        console.trigger("chineseAction");
        const auto next = console.window.successor();
        QCOMPARE(next->session(), session);
        QCOMPARE(next->findChild<QWidget*>("usersEntry")->accessibleName(), "用户");
        EVENTUALLY(next->findChild<QWidget*>("listTable")->isVisible());
    }

    void everyTabStopShowsItsFocus() {
        Console console(spec());
        console.window.resize(1280, 720);
        QStringList unmarked;
        tour(console, [&](const QString& name) {
            console.window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&console.window));
            for (std::set<QWidget*> seen;;) {
                QTest::keyClick(console.window.windowHandle(), Qt::Key_Tab);
                QWidget* stop = QApplication::focusWidget();
                if (stop == nullptr || !seen.insert(stop).second) {
                    break;
                }
                const QImage focused = stop->grab().toImage();
                stop->clearFocus();
                if (stop->grab().toImage() == focused) {
                    unmarked << name + ": " + stop->metaObject()->className() + ' ' + stop->objectName();
                }
                stop->setFocus();
            }
        });
        QVERIFY2(unmarked.isEmpty(), qPrintable(unmarked.join('\n')));
    }

    void f1OpensTheManualAtTheView() {
        Console console(spec());
        const auto headingAtTop = [&] {
            auto& text = console.find<QTextBrowser>("manualText");
            return text.cursorForPosition({40, 24}).block().text();
        };
        const QStringList headings{"Fleet", "Users", "User", "Service", "Jobs", "Health", "Planner"};
        for (const ui::PageEntry& page : ui::pageTable()) {
            console.showPage(page.id);
            console.trigger("manualAction");
            QVERIFY2(headings.contains(page.title)
                         ? headingAtTop() == page.title
                         : console.find<QTextBrowser>("manualText").toPlainText().startsWith(page.title.left(3)),
                     qPrintable(headingAtTop()));
            if (const QString folder = qEnvironmentVariable("UNREAD_SCREENSHOTS");
                !folder.isEmpty() && page.id == "users") {
                console.find("manual").grab().save(folder + "/manual.png");
            }
        }
        console.click("manualContents");
        QVERIFY(console.find<QTextBrowser>("manualText").toPlainText().contains("Runbooks"));
        console.find("manual").close();
        console.trigger("connectAction");
        QTest::keyClick(&console.find("serversUrls"), Qt::Key_F1);
        QVERIFY(console.find<QTextBrowser>("manualText").toPlainText().startsWith("Connecting the console"));
    }
};

UNREAD_SUITE(EveryPageTest)
#include "every_page_test.moc"
