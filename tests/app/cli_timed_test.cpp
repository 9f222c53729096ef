#include "ops/support/paths.h"
#include "support/cli_fleet.h"
#include "support/client_driver.h"
#include "support/exercise.h"
#include "unread/servers/announcement.h"

#include <QDirIterator>

using namespace unread;
using namespace unread::test;

class CliTimedTest : public QObject {
    Q_OBJECT

    const std::int64_t start_ = QDateTime::currentSecsSinceEpoch() - 3600;

    [[nodiscard]] QString at(int seconds) const { return QString::number(start_ + seconds); }

    static bool filesHold(std::string_view text) {
        for (QDirIterator files(ops::dataFolder(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            if (holdsText(contentsOf(files.next()), text)) {
                return true;
            }
        }
        return false;
    }

private Q_SLOTS:
    void eventsByHandTakeTimes() {
        TestFleet servers;
        const QStringList fleet = urlsOf(servers);
        QCOMPARE(runOn(fleet, "read u --up-to " + at(10)).status, 0);
        QCOMPARE(runOn(fleet, "retract u trade deleted --at " + at(40)).json()["removed"], false);
        QCOMPARE(runOn(fleet, "record u item read --at " + at(10)).json()["stale"], true);
        QCOMPARE(runOn(fleet, "record u trade deleted --at " + at(30)).json()["stale"], true);
        QCOMPARE(runOn(fleet, "record u trade a --at " + at(20)).json()["stale"], false);
        QCOMPARE(runOn(fleet, "record u trade b --at " + at(30)).json()["count"], 2);
        VERIFY_EXIT(runOn(fleet, "read u trade --up-to " + at(20)), 0);
        QCOMPARE(firstList(fleet, "u")["count"], 1);
        QCOMPARE(firstList(fleet, "u")["scheme"], "timed");
        QCOMPARE(runOn(fleet, "inspect u").json()["markers"].toArray().size(), 2);
        VERIFY_CONTAINS(runOn(fleet, "explain u refund").out, "It was read up to");
        QCOMPARE(runOn(fleet, "erase u").json()["markers"], 2);
        VERIFY_EXIT(runOn(fleet, "record u trade c --at 01/02/2024"), 2);
        VERIFY_CONTAINS(runOn(fleet, "record u trade c --at " + at(7200)).err, "five minutes ahead");
    }

    void aReplayInAnyOrderAndAnyNumberOfTimesGivesTheSameBadges() {
        TestFleet servers(2);
        const QStringList fleet = fileOf(servers);
        QStringList rows{"u,trade,a,message," + at(10), "u,trade,b,message," + at(30), "u,item,c,message," + at(30),
                         "u,,,read," + at(20), "u,item,c,retract," + at(40)};
        const auto replay = [&] {
            const QString log = scratchFile(("user,type,id,event,time\n" + rows.join('\n')).toStdString());
            return runCli(fleet + QStringList{"replay", log, "--apply"}).json();
        };
        std::ranges::reverse(rows);
        const QJsonValue backwards = replay();
        QCOMPARE(backwards["new"], 1);
        QCOMPARE(backwards["stale"], 2);
        QCOMPARE(backwards["retracts"], 1);
        std::ranges::reverse(rows);
        QCOMPARE(replay()["new"], 0);
        QVERIFY(servers.open()->store().counts("u") == (Counts{{"trade", 1}}));
    }

    void eraseLeavesNothingOnTheServersOrInTheJournal() {
        TestFleet servers(2);
        const QStringList fleet = fileOf(servers);
        const auto sets = servers.open(Scheme::Set);
        fill(sets->store(), "forget-me", "trade", 900, 777'000);
        fill(sets->store(), "keep-me", "trade", 5);
        const QJsonValue job = runOn(fleet, "migrate --to packed --user forget-me --user keep-me --apply").json();
        VERIFY_EXIT(runOn(fleet, "read forget-me item --up-to " + at(0)), 0);
        for (std::size_t shard = 0; shard < 2; ++shard) {
            servers.server(shard).call({"SADD", "ur:{forget-me}:s:refund", "x"});
        }
        QVERIFY(filesHold("forget-me") && filesHold(idOf(777'450)));

        const QJsonValue preview = runOn(fleet, "erase forget-me").json();
        QCOMPARE(preview["applied"], false);
        QVERIFY(preview["pinned"] == true && preview["saved_copies"].toInt() > 0);
        QCOMPARE(sets->store().count("forget-me", "trade"), 100);
        VERIFY_EXIT(runOn(fileOf(servers, "") + QStringList{"--read-only"}, "erase forget-me --apply"), 1);
        QCOMPARE(runOn(fleet, "erase forget-me --apply").json()["applied"], true);
        QVERIFY(!filesHold("forget-me") && !filesHold(idOf(777'450)));

        VERIFY_EXIT(runOn(fleet, "undo --apply " + QString::number(job["job"].toInt())), 0);
        QCOMPARE(firstList(fleet, "keep-me")["scheme"], "set");
        QCOMPARE(keysMatching(servers.server(0), "*forget-me*") + keysMatching(servers.server(1), "*forget-me*"), 0);
    }

    void aFleetThatRunsKeepsItsWritersScheme() {
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Bloom;
        Store service(servers.spec.config);
        service.record("u", "trade", "a");
        waitUntil("it is announced", [&] { return servers.server().integer({"EXISTS", "ur:writers"}) == 1; });
        VERIFY_EXIT(runOn(urlsOf(servers), "record v trade a"), 0);
        QCOMPARE(firstList(urlsOf(servers), "v")["scheme"], "bloom");
    }

    void aMigrationToTimedIsRefusedWhileAnEarlierClientWrites() {
        TestFleet servers;
        const QStringList fleet = fileOf(servers, "[unread]\nscheme = 'set'\n");
        VERIFY_EXIT(runOn(fleet, "record u trade a"), 0);
        const std::string earlier = "1 " + std::to_string(unixMillis(systemTime()) + 60'000) +
                                    " client=python%200.2 host=api-7 token=1 scheme=set";
        servers.server().call({"SADD", "ur:writers", earlier});
        for (const char* command : {"migrate --all --to timed --apply", "migrate --user u --to timed --apply"}) {
            const CliResult refused = runOn(fleet, command);
            VERIFY_EXIT(refused, 1);
            VERIFY_CONTAINS(refused.err, "api-7");
        }
        QCOMPARE(firstList(fleet, "u")["scheme"], "set");
        servers.server().call({"SREM", "ur:writers", earlier});
        VERIFY_EXIT(runOn(fleet, "migrate --user u --to timed --apply"), 0);
    }

    void theDoctorSeesTimesThatASchemeIgnores() {
        for (const std::string_view name : clientKindNames.words) {
            TestFleet servers;
            const QStringList fleet = fileOf(servers, "[unread]\nscheme = 'packed'\n");
            const auto service = ClientDriver::start(clientKindNames.parse(name));
            QCOMPARE(service->ask("open " + fleet.last().toStdString()), "ok");
            QCOMPARE(service->ask("at " + at(0).toStdString() + "000 record u trade a"), "new 1");
            waitUntil("the doctor says so",
                      [&] { return holdsText(findingsOf(fleet, "times-ignored"), "packed ignores"); });
            if (name == clientKindNames.words.back()) {
                VERIFY_CONTAINS(runOn(fleet, "doctor").out, "migrate --to timed --all");
                VERIFY_EXIT(runOn(fleet, "migrate --to timed --all --apply"), 0);
                QCOMPARE(findingsOf(fleet, "times-ignored"), "");
            }
            service->ask("close");
        }
    }
};

UNREAD_SUITE(CliTimedTest)
#include "cli_timed_test.moc"
