#include "fleetfile/fleet_file.h"
#include "ops/health/watch/event_log.h"
#include "ops/health/watch/outbox.h"
#include "ops/health/watch/rules.h"
#include "ops/jobs/job_file.h"
#include "ops/jobs/log/job_log.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "support/unreadctl.h"
#include "unread/servers/announcement.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Opens copies of the files that earlier releases wrote.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString copyOf(const QString& name, const QString& release = "version-1") {
        QString path = folder_.filePath(release + "-" + name);
        QFile::copy(UNREAD_SOURCE_DIR "/tests/data/" + release + "/" + name, path);
        return path;
    }

    FleetSpec fleet() { return loadFleetFile(copyOf("fleet.toml").toStdString()); }

    FleetSpec secondFleet() {
        FleetSpec spec = loadFleetFile(copyOf("old.toml", "version-2").toStdString());
        spec.id = "abf97c1e183c97a1";
        return spec;
    }

    /// Gives the server the keys that the second release left on that side of a move.
    void load(TestServer& server, const QString& side) {
        QFile file(copyOf("servers.json", "version-2"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const auto& line : QJsonDocument::fromJson(file.readAll())[side].toArray()) {
            QStringList words = line.toVariant().toStringList();
            redis::Command command{words.takeFirst().toStdString()};
            for (const QString& word : words) {
                command.add(word.toStdString());
            }
            server.call(command);
        }
    }

private Q_SLOTS:
    void theFleetFileAndRulesLoad() {
        QCOMPARE(fleet().name, "first release");
        QCOMPARE(fleet().config.settings.scheme, Scheme::Set);
        QVERIFY(loadRules(copyOf("rules.json")) == WatchRules());
    }

    void theHistoryHasItsLooksAndItsAlert() {
        History history(fleet(), copyOf("history.sqlite"));
        const WatchEvent event = EventLog(history).events(10).at(0);
        VERIFY_CONTAINS(event.message, "is at 91% of its memory limit");
        const std::chrono::minutes span(1);
        QVERIFY(
            !history.read(event.time - span, event.time + span, event.time + span).points.at(event.instance).empty());
    }

    void theJournalsJobsCanBeUndone() {
        TestFleet servers(1);
        Journal journal(copyOf("journal.sqlite"));
        QCOMPARE(journal.jobs(fleet()).at(1).spec.reason, "written by the first release");
        journal.refile(fleet().identity(), servers.spec.identity());
        // What its two jobs left: sets of 3 and 600 ids were migrated to filters, and those were cleared.
        servers.server().call({"MSET", "ur:{ann}:c:trade", "3", "ur:{bob}:c:trade", "600", "ur:{ann}:pin", "bloom",
                               "ur:{bob}:pin", "bloom"});
        for (const JobId id : {2, 1}) {
            JobControl control;
            const JobReport undone = runJob(*servers.open(), {.kind = JobKind::Undo, .undoes = id}, &journal, control);
            VERIFY_DONE(undone);
            QCOMPARE(undone.totals.changed, 2);
        }
        QCOMPARE(servers.server().integer({"SISMEMBER", "ur:{ann}:s:trade", "b"}), 1);
        QCOMPARE(servers.server().integer({"SCARD", "ur:{bob}:s:trade"}), 600);
        QCOMPARE(servers.server().keysBesideJobLog(), 2);
        QCOMPARE(journal.database().read([](Sql& sql) { return sql.integer("PRAGMA user_version"); }),
                 Journal::formatVersion);
    }

    void theSecondReleasesJournalExportAndOutboxOpen() {
        Journal journal(copyOf("journal.sqlite", "version-2"));
        QCOMPARE(journal.jobs(secondFleet()).at(1).spec.reason, "written by the second release");

        Journal empty(folder_.filePath("empty.sqlite"));
        QCOMPARE(importJob(empty, secondFleet(), copyOf("exported-job.sqlite", "version-2")).totals.changed, 1);

        Outbox outbox(secondFleet().storageKey(), copyOf("outbox.sqlite", "version-2"));
        VERIFY_CONTAINS(outbox.adopt("http://127.0.0.1:27543/", Timestamp()).at(0).event.message, "is at 114%");
    }

    void aMoveThatTheSecondReleaseBeganCanBeFinished() {
        TestFleet old;
        TestFleet fresh;
        load(old.server(), "old");
        load(fresh.server(), "new");
        QCOMPARE(JobLog(*old.open()).read().size(), 2);
        const auto writer = decodeAnnouncement(fresh.server().call({"SPOP", "ur:writers"}).text());
        QCOMPARE(writer.value().writer.following.phase, "copying");
        old.server().call({"DEL", "ur:writers"}); // That writer will never follow.

        const auto move = [&](const QStringList& step) {
            const auto fileOf = [](const TestFleet& fleet, const QString& name) {
                return scratchFile(
                    "[servers]\nurls = [\"redis://" + fleet.spec.config.servers.endpoints[0].label() + "\"]\n", name);
            };
            return runCli(QStringList{"--json", "--fleet", fileOf(old, "old.toml"), "move"} + step +
                          QStringList{"--to", fileOf(fresh, "new.toml")});
        };
        const QJsonValue status = move({"status"}).json();
        QCOMPARE(status["phase"], "copying");
        QCOMPARE(status["copied"], 2);
        QVERIFY(status["evidence"]["compared_at"].isNull());
        VERIFY_EXIT(move({"switch", "--apply"}), 0);
        VERIFY_EXIT(move({"finish", "--apply", "--drop-old"}), 0);
        QCOMPARE(fresh.server().integer({"SCARD", "ur:{ann}:s:trade"}), 4);
        QCOMPARE(old.server().integer({"EXISTS", "ur:{ann}:s:trade"}), 0);
    }
};

UNREAD_SUITE(ReleasedFilesTest)
#include "released_files_test.moc"
