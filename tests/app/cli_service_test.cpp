#include "support/cli_fleet.h"
#include "support/exercise.h"
#include "support/http.h"
#include "support/live_service.h"

#include <QDirIterator>

#include <csignal>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

/// `traffic`, `audit` and `acknowledge`.
class CliServiceTest : public QObject {
    Q_OBJECT

    /// As another operator, who shares no file with this one.
    static CliResult asColleague(const QStringList& fleet, const QString& command) {
        const QTemporaryDir home;
        return Unreadctl(fleet + command.split(' '), {"XDG_DATA_HOME=" + home.path(), "XDG_CONFIG_HOME=" + home.path()})
            .finish();
    }

    static QJsonValue findingOf(const CliResult& doctor, const QString& check) {
        for (QJsonValue finding : doctor.json()["findings"].toArray()) {
            if (finding["check"] == check) {
                return finding;
            }
        }
        return {};
    }

private Q_SLOTS:
    void trafficHasARowForEachHostAndType() {
        TestFleet servers(2);
        const QStringList fleet = fileOf(servers);
        QCOMPARE(runOn(fleet, "traffic").json()["writers"].toArray().size(), 0);
        Store service(servers.spec.config);
        fill(service, "ann", "trade", 5);
        fill(service, "ann", "trade", 2);
        service.markRead("bob", "item");
        waitUntil("it is announced", [&] { return runOn(fleet, "traffic").json()["total"]["reads"] == 1; });
        for (const char* command : {"traffic", "traffic --since 1h"}) {
            const QJsonValue json = runOn(fleet, command).json();
            QCOMPARE(json["writers"][0]["host"].toString(), QSysInfo::machineHostName());
            QCOMPARE(json["writers"][0]["records"].toInt(), 7);
            QCOMPARE(json["types"][1].toObject(), (QJsonObject{{"type", "trade"},
                                                               {"records", 7},
                                                               {"new", 5},
                                                               {"repeats", 2},
                                                               {"stale", 0},
                                                               {"reads", 0},
                                                               {"retracts", 0},
                                                               {"failures", 0}}));
        }
        const QString file = scratchFile("", "traffic.csv");
        VERIFY_CONTAINS(runOn(fleet.mid(1), "traffic --csv " + file).out, "REPEATS");
        VERIFY_CONTAINS(contentsOf(file), ",trade,7,5,2,0,0,0,0");
        VERIFY_EXIT(runOn(fleet, "report " + file), 0);
        VERIFY_CONTAINS(contentsOf(file), "Retractions</th>");
        VERIFY_EXIT(runOn(fleet, "traffic --since 1s"), 2);
    }

    void anExportIsAuditedRepairedAndUndone() {
        TestFleet servers(2);
        const QStringList fleet = fileOf(servers);
        const auto writer = servers.open();
        for (const char* user : {"ann", "bob", "=cid"}) {
            fill(writer->store(), user, "trade", 1);
        }
        const QString file =
            scratchFile("ID;Type;User\n" + idOf(0) + ";trade;ann\n" + idOf(0) + ";trade;bob\nx;item;bob\n");
        const QString wrong = scratchFile("", "wrong.csv");
        QCOMPARE(runOn(fleet, "doctor").json()["badges_checked"], false);

        const CliResult found = runOn(fleet, "audit " + file + " --csv " + wrong);
        VERIFY_EXIT(found, 1);
        for (const auto& [name, figure] : {std::pair("compared", 4),
                                           {"wrong", 2},
                                           {"wrong_users", 2},
                                           {"too_high", 1},
                                           {"too_low", 1},
                                           {"unsure", 0}}) {
            QCOMPARE(found.json()[name].toInt(-1), figure);
        }
        QCOMPARE(found.json()["examples"].toArray().size(), 2);
        VERIFY_CONTAINS(contentsOf(wrong), "'=cid,trade," + servers.serverOf("=cid").address() + ",too-high,1,0");
        QCOMPARE(findingOf(runOn(fleet, "doctor"), "wrong-badges")["message"], "50.0% of the badges are wrong");

        const CliResult preview = runOn(fleet, "audit " + file + " --repair");
        VERIFY_EXIT(preview, 1);
        QCOMPARE(preview.json()["applied"], false);
        const CliResult done = runOn(fleet, "audit " + file + " --repair --apply");
        VERIFY_EXIT(done, 0);
        QCOMPARE(done.json()["changed"].toInt(), 2);
        VERIFY_EXIT(runCli(fleet + QStringList{"audit", "-"}, contentsOf(file)), 0);
        QVERIFY(findingOf(runOn(fleet, "doctor"), "wrong-badges").isNull());
        VERIFY_EXIT(runOn(fleet, "undo " + QString::number(done.json()["job"].toInt()) + " --apply"), 0);
        QCOMPARE(writer->store().count("=cid", "trade"), 1);

        const QString empty = scratchFile("user,type,id\n", "empty.csv");
        const CliResult refused = runOn(fleet, "audit " + empty + " --repair --apply");
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "--force");
        QCOMPARE(writer->store().count("ann", "trade"), 1);
        VERIFY_EXIT(runOn(fleet, "audit " + empty + " --repair --apply --force"), 0);
        QCOMPARE(writer->store().count("ann", "trade"), 0);
    }

    void badUsageAndBadFilesAreNamed() {
        TestFleet servers;
        const QStringList fleet = fileOf(servers);
        const QString file = scratchFile("user,type,id\nann,trade,a\n");
        for (const auto& [command, why] :
             {std::pair<QString, const char*>("audit", "no database is saved"),
              {"audit " + file + " --apply", "need --repair"},
              {"audit " + file + " --as-of 31/12/2026", "ambiguous"},
              {"audit " + file + " --as-of 2999-01-01", "in the future"},
              {"audit " + file + " --sample 5 --repair --apply", "every list"},
              {"audit --database sqlite:x", "go together"},
              {"audit --database oracle://me:hunter2@127.0.0.1/x --query-file " + file, "must be postgresql://"},
              {"audit " + scratchFile("user,type,id,event\nann,trade,,read\n", "log.csv"), "line 2: this is a log"},
              {"audit " + scratchFile("user,type,id\n1.0E+5,trade,a\n", "sheet.csv"), "a spreadsheet has rewritten"}}) {
            const CliResult result = runOn(fleet, command);
            VERIFY_EXIT(result, 2);
            VERIFY_CONTAINS(result.err, why);
            QVERIFY(!holdsText(result.err + result.out, "hunter2"));
        }
    }

    void aSavedDatabaseIsSampledAndStaysPrivate() {
        TestFleet servers(2);
        const QStringList fleet = fileOf(servers);
        const TestDatabase database(DatabaseKind::PostgreSql);
        const LiveService service(servers, 100, &database);
        QUrl url(QString::fromStdString(database.url()));
        url.setPassword(TestDatabase::password, QUrl::DecodedMode);
        const QString query = scratchFile(TestDatabase::query, "unread.sql");
        VERIFY_EXIT(
            runOn(fleet, "audit --save --query-file " + query + " --database " + url.toString(QUrl::FullyEncoded)), 0);
        VERIFY_CONTAINS(runOn(fleet, "audit").err, "UNREAD_DATABASE_PASSWORD");

        servers.server(0).call({"FLUSHALL"});
        const QStringList environment{QString("UNREAD_DATABASE_PASSWORD=") + TestDatabase::password};
        const std::uint16_t port = demo::freePort();
        Unreadctl watch(fleet + QStringList{"watch", "--listen", QString::number(port)}, environment);
        QTRY_VERIFY_WITH_TIMEOUT(holdsText(httpExchange(port), R"(alert="wrong-badges",severity="critical"} 1)"),
                                 60'000);
        const CliResult repaired = Unreadctl(fleet + QStringList{"audit", "--repair", "--apply"}, environment).finish();
        VERIFY_EXIT(repaired, 0);
        QTRY_VERIFY_WITH_TIMEOUT(holdsText(httpExchange(port), "unread_badges_wrong_ratio{fleet=\"" +
                                                                   servers.server().address() + "\"} 0\n"),
                                 60'000);
        watch.signal(SIGTERM);

        const QString report = scratchFile("", "report.html");
        VERIFY_EXIT(runOn(fleet, "report " + report), 0);
        const CliResult rules = runOn(fleet, "watch --show-rules");
        std::string seen = watch.finish().out + repaired.out + repaired.err + rules.out + contentsOf(report) +
                           runOn(fleet, "jobs").out;
        for (const std::size_t shard : {0U, 1U}) {
            seen += words::joined(servers.server(shard).call({"SMEMBERS", jobLogKey}).texts(), words::comma).english();
        }
        QVERIFY(!holdsText(seen, "reader") && !holdsText(seen, ":" + std::to_string(database.port())));
        for (const char* home : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
            for (QDirIterator files(qEnvironmentVariable(home), QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                seen += contentsOf(files.next());
            }
        }
        QVERIFY(holdsText(seen, "postgresql://reader@") && !holdsText(seen, "s3cret"));
    }

    void anOldEvictionIsAcknowledgedForEveryone() {
        TestFleet servers;
        const QStringList fleet = fileOf(servers);
        const auto evict = [&] {
            fill(servers.open()->store(), "ann", "trade", 1);
            servers.server().call({"CONFIG", "SET", "maxmemory-policy", "volatile-ttl"});
            servers.server().call({"SET", "victim", "x", "EX", "5"});
            servers.server().call({"CONFIG", "SET", "maxmemory", "1"});
            (void)attempt([&] { return servers.server().call({"SET", "other", "x"}); });
            servers.server().call({"CONFIG", "SET", "maxmemory", "0"});
        };
        evict();
        QVERIFY(findingOf(runOn(fleet, "doctor"), "evicting")["silenced"].isNull());
        VERIFY_EXIT(runOn(fleet, "acknowledge evicting --reason repaired"), 0);
        QCOMPARE(findingOf(asColleague(fleet, "doctor"), "evicting")["silenced"]["note"], "repaired");
        VERIFY_CONTAINS(asColleague(fleet.mid(1), "jobs").out, "Acknowledge evicting");
        evict();
        QVERIFY(findingOf(runOn(fleet, "doctor"), "evicting")["silenced"].isNull());
    }

    void aSilenceEndsWhenItIsToldTo() {
        TestFleet servers;
        const QStringList fleet = fileOf(servers);
        servers.server().makeFull(1.02);
        VERIFY_EXIT(runOn(fleet, "doctor"), 1);
        VERIFY_EXIT(runOn(fleet, "acknowledge memory --for 2h --reason resizing"), 0);
        VERIFY_EXIT(asColleague(fleet, "doctor"), 0);
        VERIFY_EXIT(asColleague(fleet, "acknowledge memory-pressure --for 0s"), 0);
        VERIFY_EXIT(runOn(fleet, "doctor"), 1);
        VERIFY_CONTAINS(runOn(fleet, "acknowledge memroy").err, "memory-pressure");
        VERIFY_CONTAINS(runOn(fleet, "--read-only acknowledge memory").err, "Other operators cannot see this");
    }
};

UNREAD_SUITE(CliServiceTest)
#include "cli_service_test.moc"
