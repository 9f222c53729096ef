#include "ops/lists/census/census.h"
#include "ops/lists/census/census_query.h"
#include "ui/charts/histogram.h"
#include "ui/jobs/job_steps.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace unread::test {

class UsersPageTest : public QObject {
    Q_OBJECT

    /// Sets of 600, 70 and 3 ids, and filters of 5 and 700.
    static void fillFive(const TestFleet& servers) {
        const auto sets = servers.open(Scheme::Set);
        const auto filters = servers.open(Scheme::Bloom);
        fill(sets->store(), "ann", "trade", 600);
        fill(sets->store(), "ann", "item", 70);
        fill(sets->store(), "<b>&bo\xff", "trade", 3);
        fill(filters->store(), "cy", "refund", 5);
        fill(filters->store(), "王小明", "trade", 700);
    }

    static QTableView& openTable(const Console& console, const QString& summary) {
        console.showPage("users");
        [&] { EVENTUALLY_CONTAINS(console.text("listSummary"), summary); }();
        return console.find<QTableView>("listTable");
    }

    static void clickBin(const Console& console, const QString& name, int bin) {
        auto& histogram = console.find<ui::Histogram>(name);
        QTest::mouseClick(&histogram, Qt::LeftButton, {}, histogram.toPixel(bin, 0).toPoint() - QPoint(0, 2));
    }

private Q_SLOTS:
    void totalsByUserSortAndTakeTheSameActions() {
        TestFleet servers(2);
        const auto fleet = servers.open(Scheme::Set);
        for (const char* type : {"trade", "item", "refund"}) {
            fill(fleet->store(), "wide", type, 300);
        }
        fill(fleet->store(), "tall", "item", 500);
        Console console(servers);
        console.showPage("users");
        console.find("listGrouping").findChild<QAbstractButton*>("segment1")->click();
        auto& table = console.find<QTableView>("listTable");
        EVENTUALLY_EQUAL(columnText(table, 0), QStringList({"wide", "tall"}));
        QCOMPARE(columnText(table, static_cast<int>(ops::ListColumn::Lists)), QStringList({"3", "1"}));
        table.sortByColumn(static_cast<int>(ops::ListColumn::Biggest), Qt::DescendingOrder);
        EVENTUALLY_EQUAL(columnText(table, 0), QStringList({"tall", "wide"}));
        clickRow(table, 1);
        console.click("listsMarkRead");
        console.click("jobApply");
        EVENTUALLY_EQUAL(columnText(table, 0), QStringList{"tall"});
    }

    void showsTheCensusAndFiltersIt() {
        TestFleet servers(2);
        fillFive(servers);
        servers.server().call({"SET", "stranger", "x"});
        Console console(servers);
        QTableView& table = openTable(console, "5 lists of 4 users");
        const QAbstractItemModelTester tester(table.model());
        QCOMPARE(columnText(table, 0).first(), "ann");
        QCOMPARE(columnText(table, 3).first(), "99+");
        QVERIFY(columnText(table, 0).contains("<b>&bo\\xff"));
        QVERIFY(console.text("overfullStat").contains("\n1\n"));
        QVERIFY(console.text("otherStat").contains("\n1\n"));
        QVERIFY(!console.find("listsClear").isEnabled());
        console.screenshot("users-few");

        clickBin(console, "sizeHistogram", 6);
        EVENTUALLY_EQUAL(columnText(table, 4), QStringList{"70"});
        QCOMPARE(console.text("otherFilters"), "Only lists with sets of 64 to 127");
        clickBin(console, "fillHistogram", 19);
        EVENTUALLY_EQUAL(columnText(table, 0), QStringList{"王小明"});
        clickBin(console, "fillHistogram", 19);
        EVENTUALLY_EQUAL(table.model()->rowCount(), 5);

        QTest::mouseClick(&console.find("memoryBars"), Qt::LeftButton, {}, {5, 5});
        EVENTUALLY_EQUAL(columnText(table, 2), QStringList(3, "set"));
        console.choose("typeFilter", "trade");
        console.type("userFilter", "o\\xff");
        EVENTUALLY_EQUAL(columnText(table, 4), QStringList{"3"});
        console.type("userFilter", "*");
        EVENTUALLY_CONTAINS(console.text("listTableState"), "No list matches");
        console.click("clearFilters");
        EVENTUALLY_EQUAL(table.model()->rowCount(), 5);

        QHeaderView& header = *table.horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionViewportPosition(4) + 30, 8});
        EVENTUALLY_EQUAL(columnText(table, 4), QStringList({"3", "70", "600", "–", "–"}));
        doubleClickRow(table, 1);
        EVENTUALLY(console.text("listDetail").startsWith("item"));
    }

    void showsBadgesAndAgesWhereThereAreNoSets() {
        const TestFleet servers(2);
        const auto fleet = servers.open(Scheme::Timed);
        for (int user = 1; user <= 40; ++user) {
            for (int message = 0; message < user * 3; ++message) {
                fleet->store().record(std::to_string(user), "trade", idOf(message),
                                      systemTime() - std::chrono::hours(message));
            }
        }
        Console console(servers);
        QTableView& table = openTable(console, "40 lists of 40 users");
        QVERIFY(console.visible("ageHistogram") != nullptr && console.visible("sizeHistogram") == nullptr);
        QVERIFY(console.visible("fillHistogram") == nullptr && table.isColumnHidden(4));
        QVERIFY(console.text("cappedStat").contains("\n7\n"));
        console.screenshot("users-timed");
        console.click("onlyCapped");
        EVENTUALLY_EQUAL(columnText(table, 3), QStringList(7, "99+"));
        clickBin(console, "badgeHistogram", 2);
        EVENTUALLY_EQUAL(columnText(table, 0), QStringList{"2"});

        console.type("findUser", "nobody", true);
        EVENTUALLY_CONTAINS(console.text("userHome"), "It has evicted nothing, but it started only");
        QVERIFY(console.text("userHome").contains("belong on 127.0.0.1:"));
        console.screenshot("user-without-lists");
    }

    void migratesOnlyTheSelectedRows() {
        TestFleet servers;
        fillFive(servers);
        const Console console(servers);
        QTableView& table = openTable(console, "5 lists");
        clickRow(table, 0);
        console.trigger("listsMigrateTo bloom");
        EVENTUALLY_CONTAINS(console.text("jobQuestion"), "1 list");
        console.click("jobApply");
        EVENTUALLY_EQUAL(columnText(table, 2).count("bloom"), 3);
        QCOMPARE(servers.server().integer({"EXISTS", "ur:{ann}:s:trade"}), 0);
        QCOMPARE(servers.server().call({"GET", "ur:{ann}:c:trade"}).text(), "600");
        QCOMPARE(servers.server().integer({"SCARD", "ur:{ann}:s:item"}), 70);
        // The list is still selected, though its row has moved.
        const QModelIndexList selected = table.selectionModel()->selectedRows();
        QCOMPARE(selected.size(), 1);
        QCOMPARE(selected[0].data(), "ann");
        QCOMPARE(selected[0].siblingAtColumn(2).data(), "bloom");
    }

    void clearsAllThatMatchBeyondThePagesShown() {
        TestFleet servers;
        fillUsers(servers, Scheme::Set, 1200, 2);
        fill(servers.open(Scheme::Set)->store(), "u1", "item", 4);
        const Console console(servers);
        QTableView& table = openTable(console, "1,201 lists");
        QCOMPARE(table.model()->rowCount(), 500);
        table.scrollToBottom();
        EVENTUALLY_EQUAL(table.model()->rowCount(), 1000);

        const int scrolled = table.verticalScrollBar()->value();
        const auto first = console.session().census();
        console.click("scanAgain");
        EVENTUALLY(console.session().census() != first && console.text("listSummary").contains("1,201"));
        QCOMPARE(table.verticalScrollBar()->value(), scrolled);

        console.click("selectAllMatching");
        console.choose("typeFilter", "trade");
        QVERIFY(!console.find("listsClear").isEnabled());
        console.click("selectAllMatching");
        console.click("listsClear");
        EVENTUALLY_CONTAINS(console.text("jobQuestion"), "1,200 lists");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("jobStatusText"), "Done");
        QCOMPARE(keysMatching(servers.server(), "ur:*:s:*"), 1);
        QCOMPARE(servers.open()->store().count("u1199", "trade"), 2);
    }

    void scrollsAndExportsPastTheRowsThatWereSortedFirst() {
        TestFleet servers;
        servers.server().call(
            {"EVAL", "for i = 1, 21000 do redis.call('SADD', 'ur:{' .. i .. '}:s:trade', 1) end", "0"});
        const Console console(servers);
        QTableView& table = openTable(console, "21,000 lists");
        EVENTUALLY_EQUAL(console.session().census()->complete(), true);
        table.sortByColumn(static_cast<int>(ops::ListColumn::User), Qt::AscendingOrder);
        QAbstractItemModel& rows = *table.model();
        EVENTUALLY_EQUAL(rows.index(1, 0).data().toString(), "2");
        console.click("exportLists");
        const QTemporaryDir folder;
        console.type("fileNameEdit", folder.filePath("out.csv"), true);
        EVENTUALLY_CONTAINS(console.text("exportOutcome"), "Wrote 21,000 lists");

        const auto lastRow = [&] {
            table.scrollToBottom();
            return rows.index(rows.rowCount() - 1, 0).data().toString();
        };
        EVENTUALLY_EQUAL(lastRow(), "21000");
        QCOMPARE(rows.rowCount(), 21'000);
    }

    void exportsWhatMatches() {
        const TestFleet servers;
        fillFive(servers);
        const Console console(servers);
        openTable(console, "5 lists");
        console.type("userFilter", "ann");
        console.click("exportLists");
        const QTemporaryDir folder;
        console.type("fileNameEdit", folder.filePath("out.csv"), true);
        EVENTUALLY_CONTAINS(console.text("exportOutcome"), "Wrote 2 lists");
        QFile file(folder.filePath("out.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray csv = file.readAll();
        QCOMPARE(csv.count('\n'), 3);
        QCOMPARE(csv.count("ann"), 2);
    }

    void showsASampleAndAsksBeforeWarmingAnLruServer() {
        TestFleet servers(
            1, {"--maxmemory", "512mb", "--maxmemory-policy", "allkeys-lru", "--rename-command", "CLIENT", "HIDDEN"});
        servers.server().call(
            {"EVAL", "for i = 1, 20000 do redis.call('SADD', 'ur:{u' .. i .. '}:s:trade', 1, 1 + i % 2) end", "0"});
        Console console(servers);
        console.showPage("users");
        EVENTUALLY_CONTAINS(console.text("censusBanner"), "LRU");
        QVERIFY(console.session().census()->sampled);
        EVENTUALLY_CONTAINS(console.text("listsStat"), "±");
        const ui::Bin pairs = console.find<ui::Histogram>("sizeHistogram").bins().at(1);
        QVERIFY(pairs.margin > 0 && qAbs(pairs.count - 10'000) < 3 * pairs.margin);
        console.screenshot("users-sampled");

        // While the server is paused the scan cannot end, so it is certainly there to be cancelled.
        servers.server().call({"HIDDEN", "PAUSE", "1500"});
        console.click("censusBannerAction");
        QVERIFY(console.visible("censusProgress"));
        console.click("censusBannerAction");
        EVENTUALLY_CONTAINS(console.text("censusBanner"), "Scan every list");
        QVERIFY(!console.session().census()->complete());

        console.click("censusBannerAction");
        QVERIFY(console.text("censusBanner").contains("Scan anyway"));
        console.click("censusBannerAction");
        EVENTUALLY_CONTAINS(console.text("listSummary"), "20,000 lists");
        QVERIFY(!console.visible("censusBanner"));
    }

    void saysWhenThereIsNothingOrAnInstanceIsMissing() {
        TestFleet servers(2);
        Console console(servers);
        console.showPage("users");
        EVENTUALLY_CONTAINS(console.text("usersState"), "No unread lists");
        console.screenshot("users-empty");
        fill(servers.open()->store(), servers.userOn(0), "trade", 3);
        servers.server(1).kill();
        console.click("scanAgain");
        EVENTUALLY_CONTAINS(console.text("censusBanner"), QString::fromStdString(servers.server(1).address()));
        QVERIFY(console.text("listsStat").contains("≥ 1"));
        console.screenshot("users-partial");
    }
};

UNREAD_SUITE(UsersPageTest)

} // namespace unread::test

#include "users_page_test.moc"
