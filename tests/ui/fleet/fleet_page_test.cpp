#include "support/module_servers.h"
#include "ui/charts/time_chart.h"
#include "ui/support/console.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>
#include <QTableView>

#include <csignal>

namespace unread::test {

class FleetPageTest : public QObject {
    Q_OBJECT

    static QString tileOf(const TestServer& server) { return "tile " + QString::fromStdString(server.address()); }

    static QString tileSays(const Console& console, const TestServer& server) {
        return console.find(tileOf(server)).accessibleDescription();
    }

    static void openTab(const Console& console, int index) {
        QTabBar* tabs = console.find<QTabWidget>("instanceTabs").tabBar();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
    }

private Q_SLOTS:
    void leadsFromTheFullestInstanceToItsBiggestUser() {
        TestFleet servers(3, {"--maxmemory", "8mb"});
        const auto fleet = servers.open(Scheme::Set);
        const std::string hoarder = servers.userOn(1);
        fill(fleet->store(), hoarder, "trade", 9000);
        fill(fleet->store(), servers.userOn(0), "trade", 5);
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text("fullestStat"), QString::fromStdString(servers.server(1).address()));
        QVERIFY(console.text("memoryStat").contains("of 24.0 MiB"));
        QVERIFY(console.text("instancesStat").contains("3 of 3"));
        EVENTUALLY_EQUAL(console.find<ui::LineChart>("memoryChart").lines().size(), 3U);

        console.click(tileOf(servers.server(1)));
        auto& users = console.find<QTableView>("instanceUsers");
        QCOMPARE(columnText(users, 0), {QString::fromStdString(hoarder)});
        QCOMPARE(columnText(users, 3), {"100.0%"});
        EVENTUALLY_EQUAL(console.find<ui::LineChart>("memoryChart").lines().size(), 1U);
        clickRow(users, 0);
        EVENTUALLY_CONTAINS(console.text("userUnreadStat"), "9,000");
    }

    void showsAnInstanceThatRefusesWrites() {
        TestFleet servers(3, {"--maxmemory", "8mb"});
        servers.server(1).call({"CONFIG", "SET", "min-replicas-to-write", "1"});
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text("instancesStat"), "1 refusing writes");
        QVERIFY(console.text("instancesStat").contains("3 of 3"));
        QVERIFY(console.text("fleetTrouble").contains("NOREPLICAS"));
        console.screenshot("fleet-writes-refused");
    }

    void showsWhichInstancesHaveTheModule() {
        TestFleet servers = forModule([] {
            return TestFleet(3, allowingModules() << "--maxmemory"
                                                  << "64mb");
        });
        Console console(servers);
        EVENTUALLY_CONTAINS(tileSays(console, servers.server(0)), "of 64.0 MiB");
        QVERIFY(!console.text("pageNote").contains("module"));

        servers.server(0).call({"MODULE", "LOAD", UNREAD_MODULE});
        servers.server(2).call({"MODULE", "LOAD", UNREAD_MODULE});
        EVENTUALLY_CONTAINS(console.text("pageNote"), "The module is loaded on 2 of 3.");
        QVERIFY(tileSays(console, servers.server(0)).contains("module loaded"));
        QVERIFY(!tileSays(console, servers.server(1)).contains("module"));
        console.screenshot("fleet-module");

        console.click(tileOf(servers.server(2)));
        QVERIFY(console.text("pageNote").contains("module loaded"));
        servers.server(2).call({"MODULE", "UNLOAD", "unread"});
        EVENTUALLY_EQUAL(console.text("pageNote").contains("module"), false);
    }

    void showsTheSlowLogAndSettings() {
        TestFleet servers(1, {"--maxmemory", "64mb", "--slowlog-log-slower-than", "0"});
        Console console(servers);
        console.screenshot("fleet-one");
        console.click(tileOf(servers.server()));
        EVENTUALLY_CONTAINS(console.text("instanceUsersState"), "No lists were found");
        servers.server().call({"GET", "<b>k\xff"});
        openTab(console, 1);
        QVERIFY(columnText(console.find<QTableView>("slowLog"), 2).contains("GET <b>k\\xff"));
        console.screenshot("instance-slow-log");
        openTab(console, 2);
        auto& settings = console.find<QTableView>("serverSettings");
        QCOMPARE(columnText(settings, 0).first(), "maxmemory");
        console.screenshot("instance-settings");
        console.type("settingsFilter", "MAXMEMORY-POL");
        QCOMPARE(columnText(settings, 1), {"noeviction"});
        console.click("allInstances");
        QVERIFY(console.visible("tiles"));
    }

    void aDeadAndAHungInstanceStallNothing() {
        TestFleet servers(3, {"--maxmemory", "64mb"});
        servers.spec.config.servers.timeout = Millis(1500);
        Console console(servers);
        servers.server(0).kill();
        servers.server(1).signal(SIGSTOP);
        servers.server(2).call({"CONFIG", "SET", "maxmemory", "32mb"});
        EVENTUALLY_CONTAINS(tileSays(console, servers.server(2)), "of 32.0 MiB");
        EVENTUALLY_CONTAINS(tileSays(console, servers.server(0)), "Down");
        EVENTUALLY_CONTAINS(tileSays(console, servers.server(1)), "Not answering");
        QVERIFY(console.text("fleetTrouble").contains(QString::fromStdString(servers.server(0).address())));
        EVENTUALLY_CONTAINS(console.text("memoryStat"), "without 2 instances");
        EVENTUALLY_CONTAINS(console.text("dataAge"), "without 2 of 3");
        console.screenshot("fleet-failing");

        servers.server(0).restart();
        servers.server(1).signal(SIGCONT);
        EVENTUALLY_CONTAINS(console.text("instancesStat"), "3 of 3");
        QVERIFY(!console.visible("fleetTrouble"));
    }

    void deniedFiguresSayWhy() {
        TestFleet servers;
        servers.server().call({"ACL", "SETUSER", "default", "-info", "-slowlog", "-config"});
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text("fleetTrouble"), "need INFO");
        QVERIFY(console.text("memoryStat").contains("not known"));
        QVERIFY(console.text("instancesStat").contains("1 of 1"));
        console.screenshot("fleet-denied");
        console.click(tileOf(servers.server()));
        openTab(console, 1);
        EVENTUALLY_CONTAINS(console.text("slowLogState"), "does not show its slow log");
        openTab(console, 2);
        EVENTUALLY_CONTAINS(console.text("settingsState"), "does not show its settings");
    }

    void showsReplicasAndBothStores() {
        TestServer primary({"--repl-diskless-sync-delay", "0"});
        const TestServer replica({"--replicaof", "127.0.0.1", QString::number(primary.port())});
        EVENTUALLY(holdsText(primary.call({"INFO", "replication"}).text(), "state=online"));
        const TestServer sentinel({"--sentinel"},
                                  QString("sentinel monitor main 127.0.0.1 %1 1\n").arg(primary.port()));
        const TestServer counters;
        FleetSpec spec = testSpec({sentinel.url()});
        spec.config.servers.mode = redis::Mode::Sentinel;
        spec.config.counters = testSpec({counters.url()}).config.servers;
        Console console(spec);
        EVENTUALLY_CONTAINS(tileSays(console, replica), "Replica of " + QString::fromStdString(primary.address()));
        QVERIFY(tileSays(console, counters).contains("counter store"));
        QCOMPARE(console.text("tiles"), "Ids on 127.0.0.1\nCounters on 127.0.0.1");
        console.screenshot("fleet-two-stores");
    }

    void thirtyInstancesFitWithoutScrolling() {
        QStringList arguments{"--maxmemory", "4mb", "--bind"};
        for (int host = 1; host <= 6; ++host) {
            arguments.append(QString("127.0.0.%1").arg(host));
        }
        TestFleet servers(30, arguments);
        for (std::size_t i = 0; i < servers.size(); ++i) {
            servers.spec.config.servers.endpoints.at(i).address.host = "127.0.0." + std::to_string(i / 5 + 1);
            servers.server(i).call({"SETRANGE", "filler", std::to_string(i * 37 % 30 * 90'000), "x"});
        }
        Console console(servers);
        EVENTUALLY_CONTAINS(console.text("instancesStat"), "30 of 30");
        EVENTUALLY_EQUAL(console.find<ui::LineChart>("memoryChart").lines().size(), 30U);
        QCOMPARE(console.window.size(), QSize(1440, 900));
        QCOMPARE(console.text("tiles").split('\n').size(), 6);
        QCOMPARE(console.find<QScrollArea>("fleetContent").verticalScrollBar()->maximum(), 0);
        console.screenshot("fleet-thirty");
    }

    void draggingZoomsEveryChart() {
        const TestFleet servers;
        const Console console(servers);
        auto& memory = console.find<ui::TimeChart>("memoryChart");
        EVENTUALLY(!memory.lines().empty());
        const auto* axis = console.find("fleetPage").findChild<ui::TimeAxis*>();
        const Millis whole = axis->to() - axis->from();
        QTest::mousePress(&memory, Qt::LeftButton, {}, memory.plotArea().center().toPoint());
        QTest::mouseRelease(&memory, Qt::LeftButton, {}, memory.plotArea().topRight().toPoint());
        QVERIFY(std::chrono::abs(axis->to() - axis->from() - whole / 2) < whole / 20);
        auto& latency = console.find<ui::TimeChart>("latencyChart");
        EVENTUALLY(qAbs(latency.toPixel(ui::chartTime(axis->from()), 0).x() - latency.plotArea().left()) < 1);
        console.click("zoomOut");
        QVERIFY(!axis->zoomed());
    }
};

UNREAD_SUITE(FleetPageTest)

} // namespace unread::test

#include "fleet_page_test.moc"
