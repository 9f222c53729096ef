#include "demo/population.h"
#include "ops/lists/census/census.h"
#include "ops/lists/planner/planner.h"
#include "support/exercise.h"
#include "ui/charts/bar_chart.h"
#include "ui/session/census_runner.h"
#include "ui/support/console.h"
#include "unread/tools/server_costs.h"

#include <QComboBox>
#include <QLineEdit>

#include <csignal>

using namespace unread;
using namespace unread::test;

class PlannerPageTest : public QObject {
    Q_OBJECT

    static QString figureOf(const Console& console, const QString& label) {
        const auto& bars = console.find<ui::BarChart>("planMemory").bars();
        const auto bar = std::ranges::find(bars, label, &ui::Bar::label);
        return bar == bars.end() ? QString() : bar->figure;
    }

private Q_SLOTS:
    void plansFromTypedFigures() {
        const TestFleet servers;
        Console console(servers);
        console.showPage("planner");
        console.type("planUsers", "5,000,000");
        console.type("planTypes", "10");
        console.type("planInstances", "30");
        console.type("planGrowth", "5");
        EVENTUALLY_EQUAL(figureOf(console, "packed"), "17.3 GiB · 22 instances · lasts 6 months");
        QVERIFY(figureOf(console, "bloom").startsWith("23.5 GiB"));
        QVERIFY(figureOf(console, "textbook formula").startsWith("11.2 GiB"));
        QVERIFY(console.text("planAdvice").contains("Use packed."));
        const auto& misses = console.find<ui::LineChart>("planMisses").lines();
        QVERIFY(misses.at(0).points.back().y() > 0.8 && misses.at(1).points.back().y() < 1e-5);
        console.screenshot("planner-figures");

        console.type("planImbalance", "50");
        // By now the sizes may have been measured, and Redis 8's are a little smaller.
        EVENTUALLY(figureOf(console, "packed").contains(QRegularExpression("3[23] instances · does not fit")));
        console.screenshot("planner-imbalance");

        console.type("planErrorRate", "0.01");
        EVENTUALLY_CONTAINS(figureOf(console, "textbook formula"), "5.6 GiB");
    }

    /// The plan for three days is held against servers that were given only those.
    void saysWhatAShorterRetentionSaves() {
        TestFleet week;
        TestFleet threeDays;
        const auto [all, young] = std::pair(week.open(Scheme::Timed), threeDays.open(Scheme::Timed));
        for (int user = 0; user < 2000; ++user) {
            std::vector<Message> messages;
            messages.reserve(28);
            for (int message = 0; message < 28; ++message) {
                messages.push_back(
                    {std::to_string(user), "trade", idOf(message), systemTime() - std::chrono::hours(6 * message + 1)});
            }
            (void)all->store().record(messages);
            (void)young->store().record(std::span(messages).first(12));
        }
        const auto measured = static_cast<double>(week.server().usedMemory() - threeDays.server().usedMemory());
        const auto census = ops::takeCensus(*all, {});
        ops::PlanRequest request{.workload = ops::Workload::counted(*census), .config = all->config()};
        request.present = all->settings();
        request.config.settings.retention = std::chrono::days(3);
        request.server = footprint::measureServer(all->keyspace(), ops::samplesFor(request));
        const auto planned = static_cast<double>(ops::makePlan(request).of(Scheme::Timed).bytesSaved.value_or(0));
        qInfo("planned %.0f, measured %.0f", planned, measured);
        QVERIFY2(std::abs(planned / measured - 1) < 0.15, qPrintable(QString("%1, %2").arg(planned).arg(measured)));

        Console console(week);
        console.showPage("planner");
        console.type("planRetention", "3d");
        EVENTUALLY_CONTAINS(console.text("planSaving"), "With a retention of 3 d instead of 7 d");
        console.screenshot("planner-retention");
    }

    void aBadFigureNamesItsField() {
        const TestFleet servers;
        Console console(servers);
        console.showPage("planner");
        console.type("planUsers", "1,5");
        EVENTUALLY_CONTAINS(console.text("plan"), "Users: ");
        console.screenshot("planner-refused");
        console.type("planUsers", "15");
        console.type("planCap", "5000");
        EVENTUALLY_CONTAINS(console.text("plan"), "from 2 to 1000");
    }

    void startsFromTheCensusAndTheFleetsCapacity() {
        TestFleet servers(2, {"--maxmemory", "16mb"});
        servers.spec.config.settings.types = demo::Population::types();
        demo::loadPopulation(servers.open(Scheme::Set)->store(), {.longestList = 600}, 40);
        Console console(servers);
        console.showPage("planner");
        EVENTUALLY_EQUAL(console.find<QComboBox>("planSizes").currentText(), "As in the last census");
        QVERIFY(console.find<QLineEdit>("planUsers").text().toInt() > 30);
        QCOMPARE(console.find<QLineEdit>("planInstances").text(), "2");
        QCOMPARE(console.find<QLineEdit>("planMebibytes").text(), "16");
        console.type("planUsers", "10000");
        EVENTUALLY_CONTAINS(console.text("plan"), "for 10,000 users");
        QVERIFY(figureOf(console, "set").contains("does not fit"));
        QVERIFY(figureOf(console, "packed").contains("1 instance ·"));
        EVENTUALLY_CONTAINS(console.text("planNotes"), "measured on this fleet's");
        console.screenshot("planner-census");
    }

    void offersToReadReplicas() {
        TestFleet servers(2, {"--repl-diskless-sync-delay", "0"});
        fill(servers.open()->store(), servers.userOn(0), "trade", 3);
        TestServer replica({"--replicaof", "127.0.0.1", QString::number(servers.server().port())});
        waitForReplication(servers.server().node(), replica.node());
        // The offer is in the scan's banner, which stays for as long as a shard is missing.
        servers.server(1).kill();
        Console console(servers);
        console.showPage("planner");
        QTRY_VERIFY_WITH_TIMEOUT(console.visible("censusReplicas"), 30'000);
        // The next scan cannot end while that shard is stopped, so the choice comes in the midst of it.
        servers.server(1).restart();
        servers.server(1).signal(SIGSTOP);
        auto& runner = console.session().part<ui::CensusRunner>();
        runner.scan();
        QTRY_VERIFY_WITH_TIMEOUT(runner.phase() == ui::CensusRunner::Phase::Scanning, 30'000);
        console.click("censusReplicas");
        console.screenshot("planner-replicas");
        servers.server(1).signal(SIGCONT);
        QTRY_VERIFY_WITH_TIMEOUT(console.session().census()->complete(), 30'000);
        QCOMPARE(console.session().census()->instances.at(0).replica, replica.node().address());
    }

    void plansWithoutAnyServer() {
        TestFleet servers;
        servers.server().kill();
        Console console(servers);
        console.showPage("planner");
        EVENTUALLY_CONTAINS(console.text("planAdvice"), "Use timed.");
        console.screenshot("planner-down");
    }
};

UNREAD_SUITE(PlannerPageTest)
#include "planner_page_test.moc"
