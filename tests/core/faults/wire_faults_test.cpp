#include "ops/fleet/status/status.h"
#include "ops/lists/census/census.h"
#include "support/fault_proxy.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "unread/schemes/scripts.h"

#include <csignal>

namespace unread::test {

class WireFaultsTest : public QObject {
    Q_OBJECT

    /// A fleet of one server, reached through the proxy.
    struct Proxied : JobFixture {
        Proxied() : JobFixture(1) {
            FleetSpec spec = servers.spec;
            spec.config.servers.endpoints = {redis::parseUrl(proxy.url())};
            fleet = std::make_shared<ops::Fleet>(spec);
        }

        FaultProxy proxy{servers.server().port()};
    };

    static FaultProxy::Spoiler replacedBy(std::string bytes) {
        return [bytes = std::move(bytes)](std::string_view) { return bytes; };
    }

    static std::string cutShort(std::string_view reply) { return std::string(reply.substr(0, reply.size() / 2)); }

    /// Calls `strike` from another thread as soon as the job has changed its first lists.
    static ops::JobReport runStruck(JobFixture& rig, const ops::JobSpec& spec, const std::function<void()>& strike) {
        ops::JobControl control;
        const std::jthread striker([&](const std::stop_token& stop) {
            while (control.progress().totals.changed == 0 && !stop.stop_requested()) {
                std::this_thread::sleep_for(Millis(1));
            }
            strike();
        });
        return ops::runJob(*rig.fleet, spec, &rig.journal, control);
    }

private Q_SLOTS:
    void aSpoiledReplyToAWriteIsReportedAndCountsOnce() {
        Proxied rig;
        std::int64_t count = rig.store().record("a", "trade", "first").count;
        for (const auto& spoiler : {replacedBy(""), FaultProxy::Spoiler(cutShort), replacedBy("HTTP/1.1 400\r\n\r\n"),
                                    replacedBy("*2147483647\r\n"), replacedBy("$9223372036854775807\r\n")}) {
            const std::string id = "spoiled" + std::to_string(count);
            rig.proxy.spoil(id, 1, spoiler);
            VERIFY_FAILS(rig.store().record("a", "trade", id), OutcomeUnknown, "may or may not");
            QCOMPARE(rig.store().count("a", "trade"), ++count);
            QVERIFY(!rig.store().record("a", "trade", id).isNew);
        }
    }

    void aMarkReadWhoseReplyIsLostIsNotRepeated() {
        Proxied rig;
        rig.store().markRead("a", "trade");
        fill(rig.store(), "a", "trade", 2);
        const auto direct = rig.servers.open();
        rig.proxy.spoil(scripts().read.sha(), 1, [&](std::string_view) {
            direct->store().record("a", "trade", "came just after");
            return "";
        });
        const ops::JobReport report = rig.run({.kind = ops::JobKind::MarkRead, .selection = {.users = {"a"}}});
        QCOMPARE(report.totals.failed, 1);
        QCOMPARE(rig.store().count("a", "trade"), 1);
    }

    void aPeerThatIsNotRedisIsNamedAsSuch() {
        Proxied rig;
        for (const auto& [reply, words] : {std::pair("SSH-2.0-OpenSSH_9.2\r\n", "does not speak the Redis protocol"),
                                           std::pair("*2147483647\r\n", "absurd length")}) {
            rig.proxy.spoil("", 1000, replacedBy(reply));
            VERIFY_FAILS(rig.store().count("a", "trade"), Protocol, words);
            const ops::InstanceStatus status = ops::readFleetStatus(*rig.fleet).instances.at(0);
            QVERIFY(status.state == ops::InstanceState::Down && !status.usedBytes);
        }
    }

    void aCensusWhosePagesAreCutOffIsStillWhole() {
        Proxied rig;
        rig.populate(100, 5);
        const std::int64_t lists = ops::takeCensus(*rig.fleet)->lists.value;
        for (const char* command : {"SCAN", "SCARD"}) {
            rig.proxy.spoil(command, 2, cutShort);
            const auto census = ops::takeCensus(*rig.fleet);
            QCOMPARE(rig.proxy.spoilingsLeft(), 0);
            QVERIFY(census->complete());
            QCOMPARE(census->lists.value, lists);
        }
    }

    void aJobWhoseRepliesAreLostSaysSoAndCanBeUndone() {
        Proxied rig;
        rig.populate(60, 600);
        const ListFigures badges = badgesOf(*rig.fleet);
        const ListFigures contents = contentsOf(*rig.fleet);
        rig.run(undoing(rig.run(clearing({.minSize = 600})))); // Loads the scripts.

        rig.proxy.spoil(scripts().change.sha(), 3, cutShort);
        const ops::JobReport done = rig.run(migrating(Scheme::Packed));
        VERIFY_DONE(done);
        QCOMPARE(rig.proxy.spoilingsLeft(), 0);
        QCOMPARE(done.totals.changed, std::ssize(badges));
        VERIFY_CONTAINS(done.notes.back(), "without an answer");
        QCOMPARE(badgesOf(*rig.fleet), badges);

        rig.proxy.spoil(scripts().restore.sha(), 3, replacedBy(""));
        QCOMPARE(rig.run(undoing(done)).totals.changed, std::ssize(badges));
        QCOMPARE(contentsOf(*rig.fleet), contents);
    }

    void aJobOutlastsAFlushOfTheScripts() {
        JobFixture rig(1);
        rig.populate(500, 3);
        const ListFigures badges = badgesOf(*rig.fleet);
        const auto done = runStruck(rig, migrating(Scheme::Bloom), [&] {
            rig.servers.server().call({"SCRIPT", "FLUSH"});
        });
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, std::ssize(badges));
        QCOMPARE(badgesOf(*rig.fleet), badges);
    }

    void aJobOnAFrozenServerEndsAndIsFinishedAfterTheThaw() {
        JobFixture rig(1);
        rig.populate(500, 3);
        const ListFigures contents = contentsOf(*rig.fleet);
        const auto patient = rig.fleet;
        rig.servers.spec.config.servers.timeout = Millis(700);
        rig.fleet = rig.servers.open();
        const auto stopped = runStruck(rig, clearing(), [&] { rig.servers.server().signal(SIGSTOP); });
        QCOMPARE(stopped.state, ops::JobState::Incomplete);
        VERIFY_CONTAINS(stopped.remarks.at(0).text, "timed out");

        rig.servers.server().signal(SIGCONT);
        rig.fleet = patient;
        const ops::JobReport done = rig.resume(stopped);
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, std::ssize(contents));
        VERIFY_DONE(rig.run(undoing(done)));
        QCOMPARE(contentsOf(*rig.fleet), contents);
    }

    void aJobOnARestartedServerBringsNothingBack() {
        JobFixture rig(1);
        rig.populate(500, 3);
        const auto report = runStruck(rig, clearing(), [&] { rig.servers.server().restart(); });
        QCOMPARE(report.totals.changed + report.totals.skipped + report.totals.failed, report.totals.matched);
        QCOMPARE(rig.run(undoing(report)).totals.changed, 0);
        QCOMPARE(rig.servers.server().keysBesideJobLog(), 0);
    }

    void aDiskThatFillsMidJobStopsItBeforeAnUnsavedChange() {
        JobFixture rig(1);
        rig.populate(300, 400);
        const ListFigures contents = contentsOf(*rig.fleet);
        const auto limitPages = [&](std::int64_t more) {
            rig.journal.database().read([&](ops::Sql& sql) {
                return sql.run("PRAGMA max_page_count = " + std::to_string(sql.integer("PRAGMA page_count") + more));
            });
        };
        const auto stopped = runStruck(rig, clearing(), [&] { limitPages(0); });
        QCOMPARE(stopped.state, ops::JobState::Interrupted);
        VERIFY_CONTAINS(stopped.errors.at(0), "disk is full");
        VERIFY_CONTAINS(stopped.errors.at(0), "--no-journal");
        QVERIFY(stopped.totals.changed < stopped.totals.matched);

        limitPages(1'000'000);
        VERIFY_DONE(rig.run(undoing(stopped)));
        QCOMPARE(contentsOf(*rig.fleet), contents);
    }
};

UNREAD_SUITE(WireFaultsTest)

} // namespace unread::test

#include "wire_faults_test.moc"
