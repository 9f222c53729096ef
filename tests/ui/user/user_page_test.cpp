#include "ui/jobs/job_steps.h"
#include "ui/user/filter_picture.h"
#include "ui/user/time_line.h"
#include "ui/widgets/banner.h"
#include "unread/scheme_choices.h"

#include <QAbstractItemModelTester>
#include <QTableView>

#include <csignal>

namespace unread::test {

class UserPageTest : public QObject {
    Q_OBJECT

    static QTableView& openUser(const Console& console, const QString& typed) {
        console.type("findUser", typed, true);
        return console.find<QTableView>("userLists");
    }

    static QString idText(int number) { return QString::fromStdString(idOf(number)); }

private Q_SLOTS:
    void migratesAUserWhoseBadgeStaysAndUnpinsThem() {
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Set;
        fill(servers.open()->store(), "42", "trade", 900);
        fill(servers.open()->store(), "42", "item", 7);
        Console console(servers);
        QTableView& lists = openUser(console, " 42 ");
        const QAbstractItemModelTester tester(lists.model());
        QCOMPARE(columnText(lists, 0), QStringList({"trade", "item", "refund"}));
        QCOMPARE(columnText(lists, 1), QStringList({"99+", "7", "0"}));
        auto& members = console.find<QTableView>("members");
        const int firstPage = members.model()->rowCount();
        QVERIFY(firstPage > 0 && firstPage < 900);
        console.click("moreMembers");
        EVENTUALLY(members.model()->rowCount() > firstPage);
        console.screenshot("user-set");

        console.trigger("userMigrateTo bloom");
        console.click("jobApply");
        EVENTUALLY_EQUAL(columnText(lists, 3), QStringList({"bloom", "bloom", "–"}));
        QVERIFY(columnText(lists, 1).contains("99+") && columnText(lists, 1).contains("7"));
        QCOMPARE(keysMatching(servers.server(), "ur:{42}:s:*"), 0);
        EVENTUALLY_CONTAINS(console.text("userPin"), "Pinned to bloom");
        console.screenshot("user-pinned");
        console.click("userPinAction");
        EVENTUALLY(!console.visible("userPin"));
        QCOMPARE(servers.server().integer({"EXISTS", "ur:{42}:pin"}), 0);
    }

    void clearsOneListAndMarksTheUserRead() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "42", "trade", 30);
        fill(fleet->store(), "42", "item", 7);
        const Console console(servers);
        QTableView& lists = openUser(console, "42");
        clickRow(lists, 1);
        console.click("listClear");
        console.click("jobApply");
        EVENTUALLY_CONTAINS(console.text("contentsState"), "No ids are remembered");
        QCOMPARE(fleet->store().count("42", "item"), 7);
        QCOMPARE(servers.server().integer({"EXISTS", "ur:{42}:s:item"}), 0);
        QCOMPARE(servers.server().integer({"SCARD", "ur:{42}:s:trade"}), 30);

        console.click("userMarkRead");
        console.click("jobApply");
        EVENTUALLY_EQUAL(columnText(lists, 1), QStringList(3, "0"));
        QCOMPARE(keysMatching(servers.server(), "ur:{42}:*"), 0);
    }

    void answersWhetherAnIdWasCounted_data() {
        QTest::addColumn<int>("scheme");
        for (const Scheme scheme : allSchemes) {
            QTest::newRow(std::string(schemeNames(scheme)).c_str()) << static_cast<int>(scheme);
        }
    }

    void answersWhetherAnIdWasCounted() {
        QFETCH(const int, scheme);
        TestFleet servers;
        const auto fleet = servers.open(static_cast<Scheme>(scheme));
        fill(fleet->store(), "42", "trade", 40);
        const Console console(servers);
        openUser(console, "42");
        console.type("probeId", idText(3), true);
        EVENTUALLY(console.text("probeAnswer").startsWith("Remembered"));
        console.type("probeId", idText(41), true);
        EVENTUALLY(console.text("probeAnswer").startsWith("Not remembered"));

        console.click("probeSend");
        console.click("sendDialogCancel");
        QCOMPARE(fleet->store().count("42", "trade"), 40);
        for (const char* answer : {"is now 41", "stays at 41"}) {
            console.click("probeSend");
            console.click("sendConfirm");
            EVENTUALLY_CONTAINS(console.text("probeAnswer"), answer);
        }
        QVERIFY(fleet->store().contains("42", "trade", idOf(41)));
        EVENTUALLY_CONTAINS(console.text("userUnreadStat"), "41");
    }

    void lightsTheBitsThatRedisHasSet() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Bloom);
        fill(fleet->store(), "42", "trade", 1);
        fill(fleet->store(), "deaf", "trade", 600);
        Console console(servers);
        openUser(console, "42");
        auto& picture = console.find<ui::FilterPicture>("filterPicture");
        console.type("probeId", idText(0), true);
        EVENTUALLY_EQUAL(picture.litBits().size(), 14U);
        for (const std::uint32_t bit : picture.litBits()) {
            QCOMPARE(servers.server().integer({"GETBIT", "ur:{42}:b:trade", std::to_string(bit)}), 1);
        }
        QVERIFY(!console.visible("listTrouble"));

        openUser(console, "deaf");
        EVENTUALLY_CONTAINS(console.text("listTrouble"), "overfull");
        QVERIFY(picture.litBits().empty());
        QCOMPARE(console.find<ui::Banner>("listTrouble").tone(), ui::Tone::Info);
        console.screenshot("user-overfull");
    }

    void drawsATimedListOnATimeLineAndErasesTheUser() {
        using namespace std::chrono_literals;
        TestFleet servers;
        const auto fleet = servers.open();
        Store& store = fleet->store();
        const Timestamp now = systemTime();
        store.markRead("42", "trade", now - 40h);
        for (int number = 1; number <= 32; ++number) {
            store.record("42", "trade", idOf(number), now - 3min * number * number);
        }
        store.retract("42", "trade", idOf(12), now - 5h);
        store.retract("42", "trade", idOf(20), now - 15h);
        store.record("42", "trade", "undated");
        fill(store, "43", "trade", 130);
        Console console(servers);
        QTableView& lists = openUser(console, "42");
        const TimedEntry& drawn = console.find<ui::TimeLine>("timeLine").entry();
        QCOMPARE(drawn.messages.size(), 27U);
        QCOMPARE(drawn.retractions.size(), 2U);
        QVERIFY(drawn.marker == now - 40h);
        console.type("probeId", idText(12), true);
        EVENTUALLY_CONTAINS(console.text("probeAnswer"), "Retracted at");
        console.screenshot("user-timed");

        console.click("userErase");
        EVENTUALLY_CONTAINS(console.text("eraseSummary"), "with 27 unread");
        console.screenshot("user-erase");
        console.click("eraseConfirm");
        EVENTUALLY_EQUAL(columnText(lists, 1), QStringList(3, "0"));
        QCOMPARE(keysMatching(servers.server(), "ur:{42}*"), 0);
        openUser(console, "43");
        EVENTUALLY_EQUAL(console.find<ui::TimeLine>("timeLine").entry().count(), 130);
        console.screenshot("user-timed-full");
    }

    void aReadOnlyFleetCanBeAskedButNotChanged() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Packed);
        fill(fleet->store(), "42", "trade", 5);
        SchemeChoices(fleet->keyspace()).pin("42", Scheme::Packed);
        const auto before = servers.server().dump();
        servers.spec.config.readOnly = true;
        Console console(servers);
        QVERIFY(console.visible("readOnlyBadge"));
        openUser(console, "42");
        QVERIFY(!console.find("probeSend").isEnabled() && !console.find("userErase").isEnabled());
        QVERIFY(console.visible("userPin") && !console.visible("userPinAction"));
        console.type("probeId", idText(1), true);
        EVENTUALLY(console.text("probeAnswer").startsWith("Remembered"));
        console.screenshot("user-read-only");
        console.click("userClear");
        EVENTUALLY_CONTAINS(console.text("jobQuestion"), "read-only");
        QVERIFY(!console.find("jobApply").isEnabled());
        QVERIFY(servers.server().dump() == before);
    }

    void oddNamesStayTextAndWidenNothing() {
        TestFleet servers;
        const std::string tail(600, 'w');
        const std::string user = "<h1>{王}&%1*\xff" + tail;
        servers.open(Scheme::Set)->store().record(user, "trade", "<i>\x01");
        Console console(servers);
        const QString typed = QString::fromStdString("<h1>{王}&%1*\\xff" + tail);
        openUser(console, typed);
        QCOMPARE(columnText(console.find<QTableView>("members"), 0), {"<i>\\x01"});
        QVERIFY(console.text("userPage").contains("User " + typed));
        QVERIFY(console.window.minimumSizeHint().width() <= 1280 && console.window.minimumSizeHint().height() <= 720);
        console.screenshot("user-odd-name");
        console.type("findUser", QString(2000, 'x'), true);
        EVENTUALLY_CONTAINS(console.text("userState"), "could not be read");
    }

    void namesAWrongKeyAndGoesStaleWithItsServer() {
        TestFleet servers;
        servers.spec.config.servers.timeout = Millis(1500);
        servers.server().call({"LPUSH", "ur:{42}:s:trade", "x"});
        Console console(servers);
        console.showPage("user");
        console.screenshot("user-empty");
        QTableView& lists = openUser(console, "42");
        QCOMPARE(columnText(lists, 3).first(), "damaged");
        QVERIFY(console.text("listTrouble").contains("ur:{42}:s:trade"));
        servers.server().signal(SIGSTOP);
        console.trigger("refreshAction");
        EVENTUALLY_CONTAINS(console.text("userStale"), QString::fromStdString(servers.server().address()));
        console.screenshot("user-stale");
        servers.server().signal(SIGCONT);
        EVENTUALLY(!console.visible("userStale"));
    }
};

UNREAD_SUITE(UserPageTest)

} // namespace unread::test

#include "user_page_test.moc"
