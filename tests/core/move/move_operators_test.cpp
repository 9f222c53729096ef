#include "fleetfile/fleet_file.h"
#include "move_fixture.h"
#include "ops/health/history/history.h"
#include "ops/health/watch/rules.h"
#include "ops/operations/open_fleet.h"
#include "unread/moving.h"
#include "unread/schemes/scripts.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// What an open move means for an operator's other commands.
class MoveOperatorsTest : public QObject {
    Q_OBJECT

    static QStringList titlesOf(const QString& fleet) {
        QStringList titles;
        const QJsonArray jobs = runCli({"--json", "--fleet", fleet, "jobs"}).json()["jobs"].toArray();
        for (const auto& job : jobs) {
            titles << job.toObject()["title"].toString();
        }
        return titles;
    }

private Q_SLOTS:
    void aWriteThatWouldReachOneFleetIsRefused() {
        TestFleet old;
        TestFleet fresh;
        fill(old.open(Scheme::Set)->store(), "u", "trade", 3);
        const MoveFiles move(inScheme(old.spec, Scheme::Set), inScheme(fresh.spec, Scheme::Set));
        const std::array<QStringList, 7> writes{{{"record", "u", "trade", "a"},
                                                 {"retract", "u", "trade", QString::fromStdString(idOf(0))},
                                                 {"read", "u"},
                                                 {"clear", "--all", "--apply"},
                                                 {"migrate", "--all", "--to", "bloom", "--forget-ids", "--apply"},
                                                 {"replay", scratchFile("user,type,id\nu,trade,b\n"), "--apply"},
                                                 {"keys", "delete", "ur:{u}:s:trade", "--apply"}}};
        for (const char* step : {"copy --apply", "switch --apply"}) {
            move.take(step);
            if (QString(step).startsWith("switch")) {
                // Now only this machine knows of the move.
                old.server().call({"DEL", moveKey});
                fresh.server().call({"DEL", fleetRecordKey});
            }
            for (const QString& fleet : {move.from, move.to}) {
                for (const QStringList& write : writes) {
                    const CliResult refused = runCli(QStringList{"--fleet", fleet} + write);
                    VERIFY_EXIT(refused, 1);
                    VERIFY_CONTAINS(refused.err, "would reach only one of the two fleets");
                }
            }
        }
        QCOMPARE(move.take("compare")["different"], 0);
        move.take("finish --apply");
        QCOMPARE(runCli({"--json", "--fleet", move.to, "record", "u", "trade", "a"}).json()["count"], 4);
    }

    void statusAlertsAndHistoryCoverBothFleets() {
        TestFleet old;
        TestFleet fresh;
        fill(old.open()->store(), "u", "trade", 3);
        const MoveFiles move(old.spec, fresh.spec);
        move.take("copy --apply");
        for (const auto& [fleet, other] : {std::pair{move.from, "new"}, {move.to, "old"}}) {
            const QJsonArray instances = runCli({"--json", "--fleet", fleet, "status"}).json()["instances"].toArray();
            QCOMPARE(instances.size(), 2);
            QCOMPARE(instances[1].toObject()["other_fleet"], other);
        }
        const QTemporaryDir elsewhere;
        VERIFY_CONTAINS(Unreadctl({"--fleet", move.from, "status"}, {"XDG_DATA_HOME=" + elsewhere.path()}).finish().err,
                        "does not know its other fleet");

        Unreadctl watch({"--fleet", move.from, "watch", "--interval", "200ms"});
        ops::History history(old.spec);
        waitUntil("the new fleet has a history", [&] {
            return history.read(systemTime() - 1min, systemTime(), systemTime())
                .points.contains(fresh.server().address());
        });
        fresh.server().kill();
        VERIFY_EXIT(runCli({"--fleet", move.from, "status"}), 1);
        VERIFY_CONTAINS(runCli({"--fleet", move.from, "doctor"}).out, fresh.server().address() + " is down");
        std::string said;
        waitUntil("the alert is raised", [&] {
            watch.waitForReadyRead(100);
            return holdsText(said += watch.readAllStandardOutput().toStdString(),
                             fresh.server().address() + " is down");
        });
    }

    void theNewFleetInheritsHistoryRulesAndJobLog() {
        TestFleet old;
        const TestFleet fresh;
        fill(old.open()->store(), "u", "trade", 3);
        const MoveFiles move(old.spec, fresh.spec);
        VERIFY_EXIT(runCli({"--fleet", move.from, "publish", "--apply"}), 0);
        VERIFY_EXIT(runCli({"--fleet", move.from, "census"}), 0);
        ops::WatchRules rules;
        rules.thresholds.memoryWarning = 0.5;
        ops::saveRules(ops::rulesPath(ops::openFleet(loadFleetFile(move.from.toStdString()))->spec()), rules);
        for (const char* step :
             {"copy --apply", "switch --apply", "back --apply", "switch --apply", "finish --apply"}) {
            move.take(step);
        }
        const FleetSpec heir = ops::openFleet(loadFleetFile(move.to.toStdString()))->spec();
        QCOMPARE(ops::loadRules(ops::rulesPath(heir)).thresholds.memoryWarning, 0.5);
        QCOMPARE(ops::History(heir).censuses({}).size(), 1U);
        const QStringList steps{
            "Finish the move",           "Switch to the new fleet", "Compare the fleets: 0 lists differ",
            "Go back to the old fleet",  "Switch to the new fleet", "Compare the fleets: 0 lists differ",
            "Copy the lists to new.toml"};
        QCOMPARE(titlesOf(move.from), steps);
        QCOMPARE(titlesOf(move.to), steps);
    }

    void anUnpublishedFleetIsPublishedWithItsWritersScheme() {
        TestFleet servers(2);
        Store before(inScheme(firstShards(servers, 1), Scheme::Set).config);
        Store after(inScheme(servers.spec, Scheme::Packed).config);
        Moving moving(before, after);
        moving.record(servers.userOn(1), "trade", "a");
        const QString url = QString::fromStdString(servers.server().url());
        const QString to = MoveFiles::fileOf(inScheme(servers.spec, Scheme::Packed), "new.toml");
        VERIFY_EXIT(runCli({"move", "copy", "--apply", "--to", to, "--url", url}), 0);
        const auto records = recordsIn(servers.server().call({"GET", "ur:fleet"}).text());
        QCOMPARE(records.at(0).place.count, 1U);
        QCOMPARE(records.at(0).settings.at(Setting::Scheme), "set");
    }

    void aCopyOfTextIdsForeseesItsMemory() {
        const TestFleet old;
        TestFleet fresh;
        Operator before(inScheme(old.spec, Scheme::Set));
        std::vector<Message> messages;
        for (std::int64_t i = 0; i < 60'000; ++i) {
            messages.push_back(
                {std::to_string(i % (i < 30'000 ? 3000 : 300)), "trade", "t-" + std::to_string(425'262'122'305 + i)});
        }
        (void)before.store().record(messages);
        const MoveFiles move(before.fleet.spec(), inScheme(fresh.spec, Scheme::Set));
        const double foreseen = -move.take("copy --full-speed")["bytes_freed"].toDouble();
        // Redis 8 counts a compiled script as used memory, which on so small a server would outweigh the margin.
        fresh.server().call({"SCRIPT", "LOAD", scripts().mirror.source()});
        const std::int64_t empty = fresh.server().usedMemory();

        fresh.server().call({"CONFIG", "SET", "maxmemory", std::to_string(empty + std::llround(foreseen * 0.8))});
        VERIFY_CONTAINS(move.run("copy --apply --full-speed").err, "has no room for this");
        fresh.server().call({"CONFIG", "SET", "maxmemory", "0"});
        const double reported = -move.take("copy --apply --full-speed")["bytes_freed"].toDouble();
        const auto taken = static_cast<double>(fresh.server().usedMemory() - empty);
        qInfo("foreseen %.0f, reported %.0f, taken %.0f", foreseen, reported, taken);
        QVERIFY(std::abs(foreseen / taken - 1) < 0.15 && std::abs(reported / taken - 1) < 0.15);
    }
};

UNREAD_SUITE(MoveOperatorsTest)
#include "move_operators_test.moc"
