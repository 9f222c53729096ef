#include "support/suite.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"

#include <csignal>

namespace unread::test {

class CliCommandsTest : public QObject {
    Q_OBJECT

    TestFleet fleet_{2};

    CliResult run(const QStringList& arguments, std::string_view input = {}) {
        return runCli(QStringList{"--fleet", fleet_.file()} + arguments, input);
    }

    QJsonValue ask(const QStringList& arguments, std::string_view input = {}) {
        const CliResult result = run(QStringList{"--json"} + arguments, input);
        [&] { VERIFY_EXIT(result, 0); }();
        return result.json();
    }

    QJsonValue firstList(const QString& user) { return ask({"inspect", user})["lists"][0]; }

    void fillSets(const std::string& user, std::int64_t count) {
        fill(fleet_.open(Scheme::Set)->store(), user, "trade", count);
    }

private Q_SLOTS:
    void init() { fleet_.flush(); }

    void retracts() {
        fillSets("42", 100);
        const QString id = QString::fromStdString(idOf(7));
        QCOMPARE(ask({"retract", "42", "trade", id}).toObject(),
                 (QJsonObject{{"removed", true}, {"count", 99}, {"badge", "99"}}));
        QCOMPARE(run({"retract", "42", "trade", id}).out, "No unread message was taken back. The badge stays 99.\n");
        fleet_.open(Scheme::Bloom)->store().record("42", "item", idOf(7));
        const CliResult refused = run({"retract", "42", "item", id});
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "Bloom filter");
    }

    void recordsInspectsAndReads() {
        QCOMPARE(ask({"record", "42", "trade", "7"}).toObject(),
                 (QJsonObject{{"new", true}, {"stale", false}, {"count", 1}, {"badge", "1"}}));
        QCOMPARE(ask({"record", "42", "trade", "7"}).toObject(),
                 (QJsonObject{{"new", false}, {"stale", false}, {"count", 1}, {"badge", "1"}}));
        fill(fleet_.open(Scheme::Set)->store(), "42", "item", 150);

        const QJsonValue user = ask({"inspect", "42"});
        QCOMPARE(user["user"], "42");
        QVERIFY(user["pinned"].isNull());
        QCOMPARE(user["lists"].toArray().size(), 2);
        const QJsonValue timed = user["lists"][0];
        QCOMPARE(timed["scheme"], "timed");
        QVERIFY(timed["set_size"].isNull() && timed["fill_ratio"].isNull());
        fill(fleet_.open(Scheme::Bloom)->store(), "43", "trade", 1);
        QVERIFY(firstList("43")["set_size"].isNull() && firstList("43")["fill_ratio"].toDouble() > 0);
        const QJsonValue set = user["lists"][1];
        QCOMPARE(set["badge"], "99+");
        QCOMPARE(set["set_size"], 150);
        QVERIFY(set["fill_ratio"].isNull() && set["bytes"].toInt() > 1000 && set["ttl_s"].toInt() > 600'000);
        QCOMPARE(set["instance"].toString().toStdString(), fleet_.serverOf("42").address());

        const QJsonValue read = ask({"read", "42", "trade", "--reason", "asked to"});
        QCOMPARE(firstList("42")["type"], "item");
        const QJsonValue logged = ask({"jobs", QString::number(read["job"].toInt())});
        QCOMPARE(logged["reason"], "asked to");
        QCOMPARE(logged["can_undo"], false);
        ask({"read", "42"});
        QCOMPARE(ask({"inspect", "42"})["lists"], QJsonArray());
    }

    void takesAnyBytesAsNames_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"read", "++", "[a,b]", "[]", "{}", "a}b{%", "*?", "-5", "张三", " a ", "\\x41",
                                 "9223372036854775807123"}) {
            QTest::addRow("%s", name) << QString(name);
        }
    }

    void takesAnyBytesAsNames() {
        QFETCH(QString, name);
        QCOMPARE(ask({"record", name, "trade", name})["new"], true);
        QVERIFY(fleet_.open()->store().contains(name.toStdString(), "trade", name.toStdString()));
        QCOMPARE(firstList(name)["user"], name);
        QCOMPARE(ask({"clear", "--user", name})["matched"], 1);
    }

    void escapesWhatIsNotText() {
        ask({"--escaped", "record", "--", "--a\\xff\\x00\\x1b", "trade", "1"});
        QCOMPARE(fleet_.open()->store().count(std::string("--a\xff\0\x1b", 6), "trade"), 1);
        const QJsonValue list = ask({"census"})["top"][0];
        QCOMPARE(list["user"], "--a\\xff\\x00\\x1b");
        QCOMPARE(list["user_hex"], "2d2d61ff001b");

        fillSets("张三", 2);
        const std::string table = run({"census"}).out;
        VERIFY_CONTAINS(table, "\n--a\\xff\\x00\\x1b  trade");
        VERIFY_CONTAINS(table, "\n张三             trade");
    }

    void showsStatusAndFailsForADeadInstance() {
        TestFleet other(2, {"--maxmemory", "64mb"});
        other.server(1).kill();
        const CliResult result = runCli({"status", "--json", "--url", QString::fromStdString(other.server(0).url()),
                                         QString::fromStdString(other.server(1).url())});
        VERIFY_EXIT(result, 1);
        VERIFY_CONTAINS(result.err, other.server(1).address());
        const QJsonArray instances = result.json()["instances"].toArray();
        QCOMPARE(instances[0]["state"], "up");
        QCOMPARE(instances[0]["role"], "primary");
        QCOMPARE(instances[0]["max_bytes"], 64 << 20);
        QCOMPARE(instances[0]["used_ratio"].toDouble(), instances[0]["used_bytes"].toDouble() / (64 << 20));
        QCOMPARE(instances[1]["state"], "down");
        QVERIFY(instances[1]["used_bytes"].isNull());

        const CliResult census = runCli({"--fleet", other.file(), "census", "--json"});
        VERIFY_EXIT(census, 1);
        QCOMPARE(census.json()["complete"], false);
        QVERIFY(ask({"status"})["instances"][0]["max_bytes"].isNull());
    }

    void exportsACensusThatSelectsItsUsers() {
        const std::vector<std::string> users{"=cmd()", "'=x", " a,\"b\" ", "\xff\n", "user", "张三"};
        for (const std::string& user : users) {
            fillSets(user, 20);
        }
        fillSets("big", 600);
        fillSets("small", 1);
        const QString path = scratchFile("old");
        const QJsonValue census = ask({"census", "--top", "1", "--full-speed", "--min-size", "20", "--csv", path});
        QCOMPARE(census["complete"], true);
        QCOMPARE(census["users"], 8);
        QCOMPARE(census["list_count"], 8);
        QCOMPARE(census["top"].toArray().size(), 1);
        QCOMPARE(census["top"][0]["user"], "big");
        VERIFY_CONTAINS(contentsOf(path), "\r\n'=cmd(),trade,set,20,20,20,,");
        QCOMPARE(ask({"clear", "--users-from", path})["matched"], 7);
        QCOMPARE(ask({"clear", "--users-from", "-"}, "big\nsmall\n")["matched"], 2);
    }

    void previewsAppliesAndUndoes_data() {
        QTest::addColumn<QStringList>("command");
        QTest::addRow("clear") << QStringList{"clear", "--user", "42"};
        QTest::addRow("migrate") << QStringList{"migrate", "--to", "Packed", "--scheme", "set", "--min-size", "50"};
        QTest::addRow("cleanup") << QStringList{"cleanup", "--type", "trade", "--min-size", "50"};
    }

    void previewsAppliesAndUndoes() {
        QFETCH(QStringList, command);
        fillSets("42", 700);
        fillSets("43", 3);
        const auto before = fleet_.serverOf("42").dump();
        const QJsonValue preview = ask(command);
        QVERIFY(preview["job"].isNull());
        QCOMPARE(preview["applied"], false);
        QCOMPARE(preview["matched"], 1);
        VERIFY_CONTAINS(run(command).out, "--apply");
        QVERIFY(fleet_.serverOf("42").dump() == before);

        const QJsonValue job = ask(command << "--apply");
        QCOMPARE(job["applied"], true);
        QCOMPARE(job["changed"], 1);
        QVERIFY(job["bytes_freed"].toInt() > 20'000);
        QCOMPARE(firstList("42")["badge"], "99+");
        QVERIFY(firstList("42")["bytes"].toInt() < 2000);
        QCOMPARE(ask({"jobs"})["jobs"][0]["job"], job["job"]);

        const QString id = QString::number(job["job"].toInt());
        QCOMPARE(ask({"undo", id})["applied"], false);
        QVERIFY(firstList("42")["set_size"] != 700);
        QCOMPARE(ask({"undo", id, "--apply"})["changed"], 1);
        QCOMPARE(firstList("42")["set_size"], 700);
        VERIFY_EXIT(run({"undo", id, "--apply"}), 2);
    }

    void keepsTheDefaultAndPins() {
        QCOMPARE(ask({"default-scheme"})["scheme"], "timed");
        QCOMPARE(ask({"default-scheme", "set"})["scheme"], "set");
        ask({"record", "42", "trade", "1"});
        QVERIFY(ask({"migrate", "--to", "packed", "--user", "42", "--apply", "--no-journal"})["job"].isNull());
        QCOMPARE(ask({"inspect", "42"})["pinned"], "packed");
        QCOMPARE(ask({"pins"})["pins"], (QJsonArray{QJsonObject{{"user", "42"}, {"scheme", "packed"}}}));
        QCOMPARE(ask({"unpin", "42"})["changed"], 1);
        QCOMPARE(ask({"unpin", "42"})["changed"], 0);
    }

    void movesCounters() {
        TestFleet counters;
        fill(fleet_.open(Scheme::Bloom)->store(), "42", "trade", 5);
        counters.spec.config.counters = std::exchange(counters.spec.config.servers, fleet_.spec.config.servers);
        VERIFY_EXIT(runCli({"--fleet", counters.file(), "move-counters", "--apply"}), 0);
        QCOMPARE(counters.server().call({"GET", "ur:{42}:c:trade"}).text(), "5");
    }

    void namesAListOfTheWrongType() {
        fleet_.serverOf("42").call({"LPUSH", "ur:{42}:s:trade", "x"});
        for (const QStringList& command : {QStringList{"record", "42", "trade", "1"}, QStringList{"inspect", "42"},
                                           QStringList{"clear", "--all", "--apply"}}) {
            const CliResult result = run(command);
            VERIFY_EXIT(result, 1);
            VERIFY_CONTAINS(result.err, "ur:{42}:s:trade");
        }
    }

    void readsButDoesNotClearWithoutAJournal() {
        fillSets("42", 3);
        const QStringList broken{"XDG_DATA_HOME=" + scratchFile("not a folder")};
        const CliResult clear = Unreadctl({"--fleet", fleet_.file(), "clear", "--all", "--apply"}, broken).finish();
        VERIFY_EXIT(clear, 1);
        VERIFY_CONTAINS(clear.err, "--no-journal");
        QCOMPARE(firstList("42")["set_size"], 3);

        const CliResult read = Unreadctl({"--fleet", fleet_.file(), "read", "42"}, broken).finish();
        VERIFY_EXIT(read, 0);
        VERIFY_CONTAINS(read.err, "not logged");
        QCOMPARE(fleet_.open()->store().count("42", "trade"), 0);
    }

    void resumesAfterCtrlC() {
        constexpr int users = 1500;
        std::vector<Message> messages;
        for (int user = 0; user < users; ++user) {
            messages.push_back({std::to_string(user), "trade", "1"});
        }
        fleet_.open(Scheme::Set)->store().record(messages);
        // With writes held back, the job cannot end before the signal has been seen.
        fleet_.server(0).call({"CLIENT", "PAUSE", "60000", "WRITE"});
        Unreadctl job({"--fleet", fleet_.file(), "--json", "clear", "--all", "--apply"});
        QTRY_VERIFY_WITH_TIMEOUT(job.state() == QProcess::NotRunning || ask({"jobs"})["jobs"][0]["state"] == "running",
                                 30'000);
        QVERIFY2(job.state() == QProcess::Running, job.readAllStandardError().constData());
        job.signal(SIGINT);
        job.setReadChannel(QProcess::StandardError);
        QTRY_VERIFY_WITH_TIMEOUT(job.peek(4096).contains("Stopping"), 30'000);
        fleet_.server(0).call({"CLIENT", "UNPAUSE"});
        const CliResult stopped = job.finish();
        VERIFY_EXIT(stopped, 1);
        QCOMPARE(stopped.json()["state"], "interrupted");

        const QJsonValue resumed = ask({"resume", QString::number(stopped.json()["job"].toInt())});
        QCOMPARE(resumed["state"], "done");
        QCOMPARE(resumed["changed"], users);
    }

    void replaysAFileOrAPipe() {
        const std::string log = "user,type,id,event\n1,trade,7,\n1,trade,7,\n2,item,8,\n2,,,read\n";
        const QJsonValue preview = ask({"replay", scratchFile(log)});
        QCOMPARE(preview["rows"], 4);
        QVERIFY(preview["new"].isNull());
        QCOMPARE(ask({"census"})["list_count"], 0);

        const QJsonValue done = ask({"replay", "-", "--apply"}, log);
        QCOMPARE(done["new"], 2);
        QCOMPARE(done["duplicates"], 1);
        QCOMPARE(done["reads"], 1);
        QCOMPARE(ask({"census"})["list_count"], 1);
        QCOMPARE(ask({"jobs"})["jobs"][0]["kind"], "replay");

        const CliResult bad = run({"--json", "replay", "-", "--apply"}, "user,type,id\n3,trade,1\n3,trade,5.288E+14\n");
        VERIFY_EXIT(bad, 2);
        VERIFY_CONTAINS(bad.err, "standard input, line 3");
        QCOMPARE(bad.json()["new"], 1);
    }

    void replaysASlowPipeAsItComes() {
        Unreadctl replay({"--fleet", fleet_.file(), "--json", "replay", "-", "--apply"});
        replay.write("user,type,id\r\n1,trade,7\r\n\r\n");
        const auto fleet = fleet_.open();
        QTRY_COMPARE_WITH_TIMEOUT(fleet->store().count("1", "trade"), 1, 30'000);
        replay.signal(SIGTERM);
        QVERIFY(replay.waitForFinished());
        QCOMPARE(replay.finish().json()["state"], "cancelled");
    }
};

} // namespace unread::test

using unread::test::CliCommandsTest;
UNREAD_SUITE(CliCommandsTest)
#include "cli_commands_test.moc"
