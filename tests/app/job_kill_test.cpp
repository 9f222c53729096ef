#include "redis/info.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "support/unreadctl.h"
#include "unread/scheme_choices.h"

#include <csignal>
#include <random>

namespace unread::test {

class JobKillTest : public QObject {
    Q_OBJECT

    static std::int64_t scriptCalls(JobFixture& rig) {
        std::int64_t calls = 0;
        for (std::size_t i = 0; i < rig.servers.size(); ++i) {
            const redis::Info info(rig.servers.server(i).call({"INFO", "commandstats"}).text());
            const std::string line = info.text("cmdstat_evalsha").value_or("calls=0");
            calls += parseNumber<std::int64_t>(split(line, ',').front().substr(6)).value_or(0);
        }
        return calls;
    }

    /// Kills the program once the servers have had that many more script calls. False if it ended first.
    static bool runAndKill(JobFixture& rig, const QStringList& arguments, std::int64_t calls) {
        const std::int64_t until = scriptCalls(rig) + calls;
        Unreadctl program(QStringList{"--fleet", rig.servers.file()} + arguments);
        while (scriptCalls(rig) < until) {
            if (program.waitForFinished(1)) {
                return false;
            }
        }
        program.signal(SIGKILL);
        program.finish();
        return true;
    }

private Q_SLOTS:
    void aJobKilledAtRandomPointsResumesToTheSameResult() {
        JobFixture rig(2);
        rig.populate(400, 700);
        SchemeChoices(rig.fleet->keyspace()).pin("pinned", Scheme::Bloom);
        const ListFigures before = contentsOf(*rig.fleet);
        const ops::JobReport unbroken = rig.run(migrating(Scheme::Packed));
        const ListFigures after = contentsOf(*rig.fleet);
        VERIFY_DONE(rig.run(undoing(unbroken)));

        ops::Journal shared;
        std::mt19937 random(5);
        const auto finishDespiteKills = [&](QStringList arguments) {
            int kills = 0;
            for (;; ++kills) {
                const bool killed =
                    runAndKill(rig, arguments, 6 + static_cast<std::int64_t>(random() % 40) + kills * 10L);
                const ops::JobReport job = shared.jobs(rig.fleet->spec()).at(0);
                if (!killed || job.state != ops::JobState::Interrupted) {
                    return std::pair(job, kills);
                }
                arguments = {"resume", QString::number(job.id.value_or(0))};
            }
        };

        const auto [job, kills] = finishDespiteKills({"migrate", "--to", "packed", "--all", "--apply"});
        VERIFY_DONE(job);
        QVERIFY(kills >= 2);
        QCOMPARE(job.totals.matched, unbroken.totals.matched);
        QCOMPARE(job.totals.changed, unbroken.totals.changed);
        QCOMPARE(contentsOf(*rig.fleet), after);

        const auto [undo, undoKills] = finishDespiteKills({"undo", QString::number(job.id.value_or(0)), "--apply"});
        VERIFY_DONE(undo);
        QVERIFY(undoKills >= 1);
        QCOMPARE(undo.totals.changed, job.totals.changed);
        QCOMPARE(contentsOf(*rig.fleet), before);
        QCOMPARE(rig.servers.serverOf("pinned").call({"GET", "ur:{pinned}:pin"}).text(), "bloom");
    }
};

UNREAD_SUITE(JobKillTest)

} // namespace unread::test

#include "job_kill_test.moc"
