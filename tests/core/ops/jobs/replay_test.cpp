#include "ops/jobs/engine/engine.h"
#include "ops/jobs/replay/log_time.h"
#include "ops/jobs/replay/replay.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"
#include "unread/list_reader.h"

#include <random>

namespace unread::test {

class ReplayTest : public QObject {
    Q_OBJECT

    TestFleet servers_{2};
    std::shared_ptr<ops::Fleet> fleet_ = servers_.open(Scheme::Set);

    ops::JobReport replay(std::string_view log, ops::Journal* journal = nullptr) {
        ops::JobControl control;
        return ops::runJob(*fleet_, ops::replayOf(scratchFile(log)), journal, control);
    }

private Q_SLOTS:
    void init() { servers_.flush(); }

    void readsLogsAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("log");
        const QString clean = "user,type,id\n1,trade,7\n1,trade,7\n张三,item,008\n";
        const auto with = [&](const char* from, const char* to) { return QString(clean).replace(from, to); };
        QTest::addRow("clean") << clean;
        QTest::addRow("semicolons") << with(",", ";");
        QTest::addRow("tabs") << with(",", "\t");
        QTest::addRow("blanks") << with(",", " , ");
        QTest::addRow("mark and CRLF") << QChar(0xFEFF) + with("\n", "\r\n");
        QTest::addRow("CR") << with("\n", "\r");
        QTest::addRow("no last line end") << clean.chopped(1);
        QTest::addRow("blank rows") << with("\n", "\n\n,,\n");
        QTest::addRow("trailing delimiters") << with("\n", ",\n");
        QTest::addRow("titles") << "The \"push\" log; March, by user\n\n" + clean;
        QTest::addRow("joined") << with("张", "user,type,id\n张");
        QTest::addRow("quotes, order, case, extras")
            << "\"ID\";Note;\" Type\";USER\n\"7\";\"a;\"\"b\"\"\nc\";trade;1\n7;;trade;\"1\"\n008;x,y;item;张三\n";
    }

    void readsLogsAsPeopleSaveThem() {
        QFETCH(QString, log);
        const ops::JobReport report = replay(log.toStdString());
        QCOMPARE(report.replay.rows(), 3);
        QCOMPARE(report.replay.fresh, 2);
        QCOMPARE(report.replay.duplicates, 1);
        QVERIFY(fleet_->store().contains("1", "trade", "7") && fleet_->store().contains("张三", "item", "008"));
    }

    void writesNothingFromABadFile_data() {
        QTest::addColumn<QString>("row");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* text, const QString& cause) { QTest::addRow("%s", text) << text << cause; };
        row("1,trade,5.288E+14", "a spreadsheet has rewritten the id");
        row("1001.0,trade,1", "a spreadsheet has rewritten the user");
        row("\"123,456\",trade,1", "a spreadsheet has rewritten the user");
        row("1.2E+18,trade,1", "a spreadsheet has rewritten the user");
        row("1,trade,1,,01/02/2024", "the time '01/02/2024' is ambiguous");
        row("1,trade,1,,45321.5", "the time '45321.5' is ambiguous");
        row("1,trade,1,,20240102", "the time '20240102' is ambiguous");
        row("1,trade,1,,2024-02-30", "the time '2024-02-30' does not exist");
        row("1,trade,1,,2999-01-01T00:00Z", "the time '2999-01-01T00:00Z' is in the future");
        row("1,trade,1,,1700000000000", "the time '1700000000000' is far in the future");
        row("1,trade,1,open", "unknown event 'open'");
        row("1,trade", "the id must not be empty");
        row("1,,1", "the type must not be empty");
        row("1,trade,1,,,x", "the row has more cells");
        row("1,trade,\"1", "a quoted cell is never closed");
        row("1,trade,\"1\"2", "a quote is out of place");
    }

    void writesNothingFromABadFile() {
        QFETCH(QString, row);
        QFETCH(QString, cause);
        std::string log = "A title\nuser,type,id,event,time\n";
        for (int i = 0; i < 5000; ++i) {
            log += "1,trade," + idOf(i) + "\n";
        }
        VERIFY_FAILS(replay(log + row.toStdString() + "\n2,trade,1\n"), InvalidInput,
                     "line 5003: " + cause.toStdString());
        QCOMPARE(fleet_->store().count("1", "trade"), 0);
    }

    void refusesABadHeader() {
        VERIFY_FAILS(replay(""), InvalidInput, "no header");
        VERIFY_FAILS(replay("1,trade,7\n"), InvalidInput, "no header");
        VERIFY_FAILS(replay("user,type,order\n"), InvalidInput, "line 1: the header has no column named 'id'");
        VERIFY_FAILS(replay("user,type,id,ID\n"), InvalidInput, "two columns named 'id'");
        VERIFY_CONTAINS(replay("user,type,id,when\n").warnings.at(0), "'when'");
        QCOMPARE(replay("Export,time,user\nuser,type,id\n1,trade,7\n").replay.fresh, 1);
    }

    void warnsOfMessagesPastTheRetention() {
        VERIFY_CONTAINS(replay("user,type,id,time\n1,trade,7,2026\n1,trade,8,\n").warnings.at(0),
                        "not counted: 1 message.");
    }

    void refusesNamesThatWouldSilentlyBeOthers() {
        VERIFY_FAILS(replay("user,type,id\nRen\xE9,trade,7\n"), InvalidInput, "is not UTF-8");
        VERIFY_FAILS(replay("user,type,id\n1,trade,'7\n"), InvalidInput, "marked as text");
        VERIFY_FAILS(replay("user,type,id\n1,trade,\"=\"\"7\"\"\"\n"), InvalidInput, "marked as text");
    }

    void readsTimes() {
        for (const char* text :
             {"1700000000", "1700000000.000", "2023-11-14T22:13:20Z", "2023-11-14 22:13:20.000 UTC",
              "2023-11-15T06:13:20+08:00", "2023/11/15 6:13:20 +0800", "2023-11-14T17:13:20-05", "20231114T221320Z"}) {
            QVERIFY2(ops::parseLogTime(text).time == Timestamp(std::chrono::seconds(1'700'000'000)), text);
        }
        const ops::LogTime local = ops::parseLogTime("2023-11-14");
        QVERIFY(local.local);
        QCOMPARE(unixMillis(local.time), QDate(2023, 11, 14).startOfDay().toMSecsSinceEpoch());
    }

    void agesMessagesByTheirTime() {
        const auto daysAgo = [](int days) {
            return std::to_string(QDateTime::currentSecsSinceEpoch() - days * 86400L);
        };
        const auto report = replay("user,type,id,time\n1,trade,7," + daysAgo(8) + "\n1,trade,8," + daysAgo(5) + "\n");
        QCOMPARE(report.replay.expired, 1);
        QCOMPARE(report.replay.fresh, 1);
        const Millis ttl = ListReader(fleet_->keyspace()).read({"1", "trade"}).ttl.value_or(Millis(0));
        QCOMPARE(std::chrono::round<std::chrono::hours>(ttl).count(), 48);
        QCOMPARE(replay("user,type,id,event,time\n1,trade,,read," + daysAgo(8) + "\n").replay.expired, 1);
        QCOMPARE(fleet_->store().count("1", "trade"), 1);
    }

    void keepsEachUsersOrder() {
        std::mt19937 random(3);
        std::map<std::pair<std::string, std::string>, std::set<std::string>> model;
        std::string log = "user,type,id,event\n";
        std::int64_t fresh = 0;
        for (int row = 0; row < 12'000; ++row) {
            const std::string user = std::to_string(random() % 60);
            const std::string type = random() % 2 == 0 ? "trade" : "item";
            const std::string id = std::to_string(random() % 12);
            const auto roll = random() % 30;
            log.append(user).append(",").append(roll == 0 ? "" : type).append(",").append(id);
            log += roll < 3 ? ",Read\n" : ",message\n";
            if (roll == 0) {
                model[{user, "trade"}] = model[{user, "item"}] = {};
            } else if (roll < 3) {
                model[{user, type}].clear();
            } else {
                fresh += model[{user, type}].insert(id).second ? 1 : 0;
            }
        }
        const ops::JobReport report = replay(log);
        QCOMPARE(report.replay.fresh, fresh);
        QCOMPARE(report.replay.fresh + report.replay.duplicates + report.replay.reads, 12'000);
        for (const auto& [list, ids] : model) {
            QCOMPARE(fleet_->store().count(list.first, list.second), std::ssize(ids));
        }
    }

    void aPreviewClaimsNothingAboutMemory() {
        ops::JobControl control;
        const ops::JobReport preview =
            ops::previewJob(*fleet_, ops::replayOf(scratchFile("user,type,id\n1,trade,7\n")), nullptr, control);
        QVERIFY(preview.totals.matched == 1 && preview.memory.empty());
    }

    void namesARefusedRowAndGoesOn() {
        servers_.serverOf("1").call({"LPUSH", "ur:{1}:s:trade", "x"});
        ops::Journal journal;
        const ops::JobReport report = replay("user,type,id\n1,trade,7\n1,item,7\n", &journal);
        QCOMPARE(report.replay.fresh, 1);
        const ops::JobReport logged = journal.job(fleet_->spec(), report.id.value_or(0));
        QCOMPARE(logged.state, ops::JobState::Incomplete);
        QCOMPARE(logged.totals, (ops::JobTotals{.matched = 2, .changed = 1, .failed = 1}));
        QVERIFY(!logged.canUndo() && !logged.canResume());
        VERIFY_CONTAINS(logged.remarks.at(0).text, "line 2: ");
    }
};

} // namespace unread::test

using unread::test::ReplayTest;
UNREAD_SUITE(ReplayTest)
#include "replay_test.moc"
