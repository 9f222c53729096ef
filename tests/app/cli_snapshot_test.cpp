#include "ops/support/paths.h"
#include "support/cli_fleet.h"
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
