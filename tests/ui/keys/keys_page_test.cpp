#include "support/key_fixture.h"
#include "support/unreadctl.h"
#include "ui/support/console.h"

#include <QAbstractItemModelTester>
#include <QClipboard>

#include <csignal>

#include <QApplication>
#include <QPushButton>

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTableView>

namespace unread::test {

class KeysPageTest : public QObject {
    Q_OBJECT

    TestFleet servers_{2};
    std::shared_ptr<ops::Fleet> fleet_ = servers_.open();
    std::optional<Console> console_;

    Console& console() { return console_.value(); }
    redis::Reply call(const Texts& words) { return callByKey(*fleet_, words); }
    QTableView& table(const QString& name) { return console().find<QTableView>(name); }
    QString shown(const QString& name, int column = 0) { return columnText(table(name), column).join(' '); }

    void choose(const QString& segments, int index) {
        QTest::mouseClick(console().find(segments).findChild<QPushButton*>(QString("segment%1").arg(index)),
                          Qt::LeftButton);
    }

    void search(const QString& pattern, int count) {
        console().type("keyPattern", pattern, true);
        EVENTUALLY_EQUAL(console().text("keySummary"), QString::number(count) + (count == 1 ? " key" : " keys"));
    }

    void openKey(const QString& name) {
        search(name, 1);
        clickRow(table("keyTable"), 0);
        EVENTUALLY(!console().text("keyFacts").isEmpty());
    }

    void applyJob(const QString& button) {
        EVENTUALLY_EQUAL(console().text("jobApply"), button);
        console().screenshot("keys-" + button.section(' ', 0, 0).toLower());
        console().click("jobApply");
        EVENTUALLY(console().visible("jobDialog") == nullptr);
    }

private Q_SLOTS:
    void init() {
        servers_.flush();
        console_.emplace(servers_);
        console().showPage("keys");
    }

    void cleanup() { console_.reset(); }

    void searchesAndLinksToTheUser() {
        console().screenshot("keys-start");
        call({"SADD", "follows:张三", "a", "b"});
        call({"ZADD", "follows:ranked", "1", "a"});
        call({"SET", "follows:<b>note</b>", "some text", "EX", "9000"});
        fleet_->store().record("42", "trade", "1");
        search("follows:*", 3);
        const QAbstractItemModelTester tester(table("keyTable").model());
        QCOMPARE(shown("keyTable"), "follows:<b>note</b> follows:ranked follows:张三");
        QCOMPARE(shown("keyTable", 1), "string zset set");
        clickRow(table("keyTable"), 0);
        EVENTUALLY_EQUAL(shown("keyPreview", 1), "some text");
        QVERIFY(console().visible("memberAdd") == nullptr && console().visible("keyUser") == nullptr);
        console().screenshot("keys-string");

        search("nothing*", 0);
        EVENTUALLY_CONTAINS(console().text("keyStage"), "No key matches");
        openKey("ur:{42}");
        std::string requested;
        connect(&console().session(), &ui::Session::requestUser, this,
                [&](const std::string& user) { requested = user; });
        console().click("keyUser");
        QCOMPARE(requested, "42");
    }

    void stopsASearchAndKeepsWhatItFound() {
        call({"SADD", servers_.userOn(0), "a"});
        servers_.server(1).signal(SIGSTOP);
        console().type("keyPattern", "*", true);
        const auto thaw = qScopeGuard([&] { servers_.server(1).signal(SIGCONT); });
        EVENTUALLY_CONTAINS(console().text("keySummary"), "1 key so far");
        console().click("keySearch");
        servers_.server(1).signal(SIGCONT);
        EVENTUALLY_CONTAINS(console().text("keySearchProblem"), "stopped");
        QCOMPARE(table("keyTable").model()->rowCount(), 1);
    }

    void pagesFiltersAndChecksASet() {
        fillSet(*fleet_, "s", 3000);
        openKey("s");
        EVENTUALLY_CONTAINS(console().text("memberPosition"), "Page 1");
        const QAbstractItemModelTester tester(table("memberTable").model());
        const QString first = shown("memberTable");
        console().screenshot("keys-set");
        console().click("memberNext");
        EVENTUALLY_CONTAINS(console().text("memberPosition"), "Page 2");
        QVERIFY(shown("memberTable") != first);
        console().click("memberPrevious");
        EVENTUALLY_CONTAINS(console().text("memberPosition"), "Page 1");

        console().type("memberFilter", "999");
        EVENTUALLY_EQUAL(shown("memberTable"), "1999 2999 999");
        console().type("memberField", "17", true);
        EVENTUALLY_CONTAINS(console().text("memberOutcome"), "Yes, '17'");
        console().type("memberField", "3000");
        console().click("memberCheck");
        EVENTUALLY_CONTAINS(console().text("memberOutcome"), "No, '3000'");
    }

    void addsRemovesAndUndoesBinaryMembers() {
        const std::string key("k\xff\0", 3);
        const std::string odd(" \xfe\0\\x41\n\xEF\xBB\xBF ", 12);
        call({"SADD", key, odd, "plain", "other"});
        openKey(R"(k\xff\x00)");
        clickRow(table("memberTable"), 0);
        QTest::keySequence(&table("memberTable"), QKeySequence::Copy);
        console().click("memberRemove");
        EVENTUALLY_EQUAL(shown("memberTable"), "other plain");

        console().type("memberField", QApplication::clipboard()->text());
        console().click("memberAdd");
        EVENTUALLY_EQUAL(table("memberTable").model()->rowCount(), 3);
        QCOMPARE(sortedMembers(*fleet_, key), (Texts{odd, "other", "plain"}));

        clickRow(table("memberTable"), 0);
        clickRow(table("memberTable"), 1, Qt::ControlModifier);
        console().click("memberRemove");
        applyJob("Remove 2 members");
        EVENTUALLY_EQUAL(shown("memberTable"), "plain");
        EVENTUALLY_EQUAL(shown("keyTable", 2), "1");

        console().type("memberField", "new");
        console().click("memberAdd");
        EVENTUALLY_EQUAL(shown("keyTable", 2), "2");
        console().click("memberOutcomeAction");
        applyJob("Restore 1 member");
        EVENTUALLY_EQUAL(shown("memberTable"), "plain");
    }

    void copiesALongMemberWhole() {
        const std::string member(10'000, 'x');
        call({"SADD", "long", member});
        openKey("long");
        clickRow(table("memberTable"), 0);
        QTest::keySequence(&table("memberTable"), QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), member);
    }

    void ordersAndScoresASortedSet() {
        call({"ZADD", "z", "1", "a", "2", "b", "3", "c"});
        openKey("z");
        choose("memberOrder", 1);
        EVENTUALLY_EQUAL(shown("memberTable"), "c b a");
        clickRow(table("memberTable"), 2);
        console().type("memberScore", "ten", true);
        EVENTUALLY_CONTAINS(console().text("memberOutcome"), "must be a number");
        console().type("memberScore", "10.5", true);
        EVENTUALLY_EQUAL(shown("memberTable", 1), "10.5 3 2");
        QCOMPARE(call({"ZSCORE", "z", "a"}).text(), "10.5");
        console().screenshot("keys-sorted");
    }

    void deletesAfterAPreviewAndUndoes() {
        call({"SADD", "a", "1"});
        call({"HSET", "b\xff", "f", "v"});
        search("*", 2);
        table("keyTable").selectAll();
        console().click("keysDelete");
        console().click("jobDialogCancel");
        QCOMPARE(call({"EXISTS", "a"}).integer(), 1);
        console().click("keysDelete");
        applyJob("Delete 2 keys");
        EVENTUALLY_CONTAINS(console().text("keyStage"), "No key matches");
        QCOMPARE(call({"EXISTS", "b\xff"}).integer(), 0);

        console().click("jobStatusUndo");
        applyJob("Restore 2 keys");
        EVENTUALLY_EQUAL(shown("keyTable"), "a b\\xff");
        QCOMPARE(call({"HGET", "b\xff", "f"}).text(), "v");
    }

    void combinesExportsAndStores() {
        call({"SADD", "s:a", "1", "2", "3", "4"});
        call({"SADD", "s:b", "3", "4", "5"});
        call({"SADD", "s:c", "1", "4", "6"});
        search("s:*", 3);
        table("keyTable").selectAll();
        console().click("keysCombine");
        EVENTUALLY_EQUAL(shown("combineMembers"), "1 2 3 4 5 6");
        QVERIFY(console().find("overlapPicture").accessibleDescription().contains("Only in s:a and s:b: 1"));
        choose("combineOperation", 1);
        EVENTUALLY_EQUAL(shown("combineMembers"), "4");
        choose("combineOperation", 2);
        EVENTUALLY_EQUAL(shown("combineMembers"), "2");

        const QString path = QFileInfo(scratchFile("")).dir().filePath("result.csv");
        console().click("combineExport");
        console().type("fileNameEdit", path, true);
        EVENTUALLY_EQUAL(contentsOf(path), "member\r\n2\r\n");

        console().type("combineDestination", "result", true);
        EVENTUALLY_CONTAINS(console().text("combineOutcome"), "Done");
        QCOMPARE(sortedMembers(*fleet_, "result"), Texts{"2"});
        console().type("combineDestination", "s:b", true);
        EVENTUALLY_CONTAINS(console().text("combineOutcome"), "exists already");
        QCOMPARE(sortedMembers(*fleet_, "s:b").size(), 3);
        console().screenshot("keys-combine");
        console().click("combineOutcomeAction");
        applyJob("Replace 1 key");
        EVENTUALLY_EQUAL(sortedMembers(*fleet_, "s:b"), Texts{"2"});

        call({"SET", "text", "x"});
        console().find<QPlainTextEdit>("combineKeys").setPlainText("s:a\n\n text \n");
        console().click("combineRun");
        EVENTUALLY_CONTAINS(console().text("combineStage"), "key 'text' holds the wrong type");
        console().find<QPlainTextEdit>("combineKeys").setPlainText("s:a\ns:b\ns:c\nmissing");
        console().click("combineRun");
        EVENTUALLY_EQUAL(shown("combineMembers"), "3");
        console().screenshot("keys-bars");
    }

    void answersTheQuestions() {
        call({"SADD", "f:me", "a", "b"});
        call({"SADD", "f:a", "me", "b", "x", "y"});
        call({"SADD", "f:b", "y"});
        choose("keysView", 2);
        console().type("questionTemplate", "f:<user>");
        console().type("questionUser", "me");
        console().type("questionOther", "a", true);
        EVENTUALLY_EQUAL(shown("questionMembers"), "b");
        console().screenshot("keys-common");
        console().find<QComboBox>("questionKind").setCurrentIndex(1);
        console().click("questionRun");
        EVENTUALLY_EQUAL(shown("questionMembers"), "a");
        console().find<QComboBox>("questionKind").setCurrentIndex(2);
        console().click("questionRun");
        EVENTUALLY_EQUAL(shown("questionMembers"), "y x");
        QCOMPARE(shown("questionMembers", 1), "2 1");
        console().screenshot("keys-second");
    }

    void onlyLooksAtAReadOnlyFleet() {
        call({"SADD", "s", "a"});
        FleetSpec spec = servers_.spec;
        spec.config.readOnly = true;
        console_.emplace(spec).showPage("keys");
        openKey("s");
        clickRow(table("memberTable"), 0);
        for (const char* button : {"memberAdd", "memberRemove", "keysDelete"}) {
            QVERIFY2(!console().find(button).isEnabled(), button);
        }
        console().click("memberCheck");
        EVENTUALLY_CONTAINS(console().text("memberOutcome"), "Yes");
    }
};

} // namespace unread::test

using unread::test::KeysPageTest;
UNREAD_SUITE(KeysPageTest)
#include "keys_page_test.moc"
