#include "ops/support/paths.h"
#include "support/cli_fleet.h"
#include "support/exercise.h"
#include "support/suite.h"

#include <QDir>

using namespace unread;
using namespace unread::test;

class CliSnapshotTest : public QObject {
    Q_OBJECT

    static QString saved(TestServer& server, const QString& name) {
        server.call({"SAVE"});
        return scratchFile(contentsOf(server.folder() + "/dump.rdb"), name);
    }

private Q_SLOTS:
    void aFleetIsExaminedAwayFromItsServers() {
        TestFleet servers(2);
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), servers.userOn(0), "trade", 1500);
        fill(fleet->store(), servers.userOn(1), "item", 4);
        fill(fleet->store(), servers.userOn(1), "refund", 4);
        const QStringList file = fileOf(servers);
        VERIFY_EXIT(runOn(file, "publish --apply"), 0);
        QFile::remove(ops::dataFolder() + "/history.sqlite");
        const std::string doomed = "ur:{" + servers.userOn(1) + "}:s:refund";
        const QString first = saved(servers.server(0), "first shard.rdb");
        servers.server(1).call({"PEXPIRE", doomed, "1500"});
        const QString second = saved(servers.server(1), "second.rdb");
        QTRY_COMPARE_WITH_TIMEOUT(servers.server(1).integer({"EXISTS", doomed}), 0, 30'000);
        servers.server(0).kill();
        servers.server(1).kill();
        const std::string bytes = contentsOf(second);

        // Their records put them in order.
        const QStringList alone{"--json", "--snapshot", second, "--snapshot", first};
        for (const QStringList& snapshot : {alone, file + alone.mid(1)}) {
            const CliResult census = runOn(snapshot, "census");
            VERIFY_EXIT(census, 0);
            QCOMPARE(census.json()["list_count"], 2);
            QCOMPARE(census.json()["warnings"], QJsonArray());
            VERIFY_CONTAINS(census.err, "1 key has expired since, and is left out: 1 of 'refund'.");
            QCOMPARE(firstList(snapshot, QString::fromStdString(servers.userOn(1)))["count"], 4);
        }
        QCOMPARE(runOn(alone, "expired").json()["keys"], QJsonArray{QString::fromStdString(doomed)});
        VERIFY_CONTAINS(findingsOf(alone, "big-set"), "1,500 ids");
        QCOMPARE(findingsOf(alone, "misplaced-list") + findingsOf(alone, "settings-mismatch"), "");
        VERIFY_EXIT(runOn(alone, "plan"), 0);
        VERIFY_CONTAINS(runOn(alone, "clear --all --apply").err, "read-only");
        QCOMPARE(contentsOf(second), bytes);
        QVERIFY(!QFile::exists(ops::dataFolder() + "/history.sqlite"));
    }

    void filesOfAnUnknownRingAreSearched() {
        TestFleet servers(2);
        for (const std::size_t shard : {0U, 1U}) {
            fill(servers.open()->store(), servers.userOn(shard), "trade", 3);
        }
        const QStringList snapshot{"--json", "--snapshot", saved(servers.server(1), "b.rdb"), "--snapshot",
                                   saved(servers.server(0), "a.rdb")};
        QCOMPARE(firstList(snapshot, QString::fromStdString(servers.userOn(0)))["count"], 3);
        QCOMPARE(findingsOf(snapshot, "misplaced-list"), "");
    }

    void anAppendOnlyFileIsNotTakenForItsFirstPart() {
        TestFleet servers(1, {"--appendonly", "yes"});
        TestServer& server = servers.server();
        fill(servers.open()->store(), "early", "trade", 3);
        server.call({"BGREWRITEAOF"});
        waitUntil("it is rewritten", [&] {
            const std::string info = server.call({"INFO", "persistence"}).text();
            return holdsText(info, "aof_rewrite_in_progress:0") && holdsText(info, "aof_rewrite_scheduled:0");
        });
        fill(servers.open()->store(), "late", "trade", 3);
        // Before Redis 7 it is one file.
        const QFileInfoList bases = QDir(server.folder() + "/appendonlydir").entryInfoList({"*.base.rdb"});
        const QString first = bases.isEmpty() ? server.folder() + "/appendonly.aof" : bases.last().filePath();
        for (const QString& file : {first, scratchFile(contentsOf(first) + "*1\r\n$4\r\nPING\r\n", "whole.aof")}) {
            const CliResult refused = runCli({"--snapshot", file, "census"});
            VERIFY_EXIT(refused, 2);
            VERIFY_CONTAINS(refused.err, "append-only file");
        }
    }

    void aModuleThatAFileNeedsCanBeNamed() {
        TestFleet servers(1, {"--loadmodule", UNREAD_SERVER_MODULE_LIBRARY});
        fill(servers.open()->store(), "u", "trade", 3);
        const QStringList census{"--json", "--snapshot", saved(servers.server(), "module.rdb"), "census"};
        VERIFY_CONTAINS(runCli(census).err, "UNREAD_REDIS_MODULES");
        QCOMPARE(
            Unreadctl(census, {"UNREAD_REDIS_MODULES=" UNREAD_SERVER_MODULE_LIBRARY}).finish().json()["list_count"], 1);
    }

    /// The file is from Redis 7.0, whose census of these 20 synthetic sets of 40 ids gave that many bytes.
    void anOlderServersFileKeepsItsSizes() {
        if (holdsText(TestServer().call({"INFO", "server"}).text(), "redis_version:6.")) {
            QSKIP("This server cannot read that file.");
        }
        const CliResult census =
            runCli({"--json", "--snapshot", UNREAD_SOURCE_DIR "/tests/data/redis-7.0.rdb", "census"});
        const double ratio = census.json()["bytes"].toDouble() / 49776;
        QVERIFY2(ratio > 0.8 && ratio < 1.2, qPrintable(QString::number(ratio)));
    }

    void aBadFileIsNamedAndLeavesNothingBehind() {
        TestServer server;
        server.call({"SET", "k", std::string(1000, 'v')});
        const std::string whole = contentsOf(saved(server, "whole.rdb"));
        const QTemporaryDir temporary;
        const auto open = [&](const std::string& contents) {
            return Unreadctl({"status", "--snapshot", scratchFile(contents, "bad.rdb")}, {"TMPDIR=" + temporary.path()})
                .finish();
        };
        VERIFY_CONTAINS(open("\x1f\x8b").err, "is not an RDB file");
        VERIFY_CONTAINS(open("REDIS0099" + whole.substr(9)).err, "RDB format version 99");
        VERIFY_EXIT(open(whole.substr(0, whole.size() - 20)), 2);
        VERIFY_EXIT(open(whole), 0);
        QVERIFY(QDir(temporary.path()).isEmpty());
    }
};

UNREAD_SUITE(CliSnapshotTest)
#include "cli_snapshot_test.moc"
