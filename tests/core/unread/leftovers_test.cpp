#include "ops/health/doctor/doctor.h"
#include "ops/lists/census/census.h"
#include "support/job_fixture.h"
#include "support/source_files.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// A writer with old code goes on beside lists that have been migrated.
class LeftoversTest : public QObject {
    Q_OBJECT

    /// One message, as a service would record it by hand. With `counts`, it keeps a counter too.
    static void addByHand(TestServer& server, std::int64_t id, bool counts) {
        if (server.integer({"SADD", "ur:{u}:s:trade", idOf(id)}) == 1 && counts) {
            server.call({"INCR", "ur:{u}:c:trade"});
            server.call({"EXPIRE", "ur:{u}:c:trade", "604800"});
        }
        server.call({"EXPIRE", "ur:{u}:s:trade", "604800"});
    }

    /// 20 ids that are migrated, and then a repeat and a new one.
    static void prepare(JobFixture& rig, Scheme target, bool counts) {
        TestServer& server = rig.servers.server();
        for (std::int64_t id = 0; id < 20; ++id) {
            addByHand(server, id, counts);
        }
        for (const char* key : {"ur:{u}:s:trade", "ur:{u}:c:trade"}) {
            server.call({"EXPIRE", key, "600000"});
        }
        VERIFY_DONE(rig.run(migrating(target, {.users = {"u"}})));
        addByHand(server, 7, counts);
        addByHand(server, 20, counts);
    }

    static void verifyAll21(JobFixture& rig) {
        QCOMPARE(rig.store().count("u", "trade"), 21);
        QCOMPARE(rig.list("u", "trade").count, 21);
        const auto census = ops::takeCensus(*rig.fleet);
        QCOMPARE(census->table.size(), 1);
        QCOMPARE(census->table[0].count, 21);
        for (std::int64_t id = 0; id <= 21; ++id) {
            QCOMPARE(rig.store().contains("u", "trade", idOf(id)), id < 21);
        }
    }

    static bool doctorSeesIt(JobFixture& rig) {
        const auto findings = ops::diagnose(*rig.fleet, ops::takeCensus(*rig.fleet)).findings;
        return std::ranges::count(findings, "leftover-writer", &ops::DoctorFinding::check) == 1;
    }

    static void addCases() {
        QTest::addColumn<Scheme>("target");
        QTest::addColumn<bool>("counts");
        QTest::newRow("set beside packed") << Scheme::Packed << false;
        QTest::newRow("set and counter beside packed") << Scheme::Packed << true;
        QTest::newRow("set beside timed") << Scheme::Timed << false;
        QTest::newRow("set and counter beside timed") << Scheme::Timed << true;
        QTest::newRow("set beside a filter") << Scheme::Bloom << false;
        QTest::newRow("set beside a filter, sharing its counter") << Scheme::Bloom << true;
    }

private Q_SLOTS:
    void theNextRecordMergesThem_data() { addCases(); }

    void theNextRecordMergesThem() {
        QFETCH(Scheme, target);
        QFETCH(bool, counts);
        JobFixture rig(1);
        prepare(rig, target, counts);
        verifyAll21(rig);
        QVERIFY(doctorSeesIt(rig));

        rig.servers.server().makeFull();
        const auto before = rig.servers.server().dump();
        VERIFY_FAILS(rig.store().record("u", "trade", "new"), OutOfMemory, "maxmemory");
        QVERIFY(rig.servers.server().dump() == before);
        rig.servers.server().call({"CONFIG", "SET", "maxmemory", "0"});

        QVERIFY(!rig.store().record("u", "trade", idOf(20)).isNew);
        QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:{u}:s:trade"}), 0);
        QCOMPARE(rig.list("u", "trade").scheme, target);
        QCOMPARE_GT(rig.list("u", "trade").ttl, Millis(167h));
        verifyAll21(rig);
        QVERIFY(!doctorSeesIt(rig));
    }

    void everyJobMergesThemAndCanBeUndone_data() { addCases(); }

    void everyJobMergesThemAndCanBeUndone() {
        QFETCH(Scheme, target);
        QFETCH(bool, counts);
        JobFixture rig(1);
        prepare(rig, target, counts);
        for (const ops::JobSpec& spec :
             {migrating(target, {.types = {"trade"}}), {.kind = ops::JobKind::Cleanup, .repair = true}, clearing()}) {
            const ops::JobReport done = rig.run(spec);
            QCOMPARE(done.totals.changed, 1);
            QCOMPARE(rig.servers.server().integer({"EXISTS", "ur:{u}:s:trade"}), 0);
            QCOMPARE(rig.store().count("u", "trade"), 21);
            if (spec.kind != ops::JobKind::Clear) {
                verifyAll21(rig);
            }
            QCOMPARE(rig.run(undoing(done)).totals.changed, 1);
            QCOMPARE(rig.servers.server().integer({"SCARD", "ur:{u}:s:trade"}), 2);
            verifyAll21(rig);
        }
        QCOMPARE(rig.store().markRead("u", "trade"), 21);
        QCOMPARE(rig.store().count("u", "trade"), 0);
    }

    void aFilterWithoutALifetimeSharesItsCounterToo() {
        JobFixture rig(1);
        prepare(rig, Scheme::Bloom, true);
        rig.servers.server().call({"PERSIST", "ur:{u}:b:trade"});
        verifyAll21(rig);
    }

    void aListThatCannotMigrateWaitsWithItsLeftovers() {
        JobFixture rig(1);
        prepare(rig, Scheme::Packed, false);
        QCOMPARE(rig.preview(migrating(Scheme::Set)).totals.changed, 0);
        QCOMPARE(rig.run(migrating(Scheme::Set)).totals.changed, 0);
        verifyAll21(rig);
    }

    void aHugeLeftoverSetIsMergedAndRestored() {
        JobFixture rig(1);
        prepare(rig, Scheme::Packed, false);
        rig.servers.server().call(
            {"EVAL", "for i = 1, 5000 do redis.call('SADD', KEYS[1], i) end", "1", "ur:{u}:s:trade"});
        const ops::JobReport done = rig.run({.kind = ops::JobKind::Cleanup, .repair = true});
        QCOMPARE(rig.list("u", "trade").count, 100);
        QVERIFY(!rig.list("u", "trade").setSize);
        QCOMPARE(rig.run(undoing(done)).totals.changed, 1);
        QCOMPARE(rig.list("u", "trade").setSize, 5002);
    }

    void theFirstReleasesScriptsWorkBesideOurs() {
        for (const Scheme scheme : allSchemes) {
            JobFixture rig(1, scheme);
            const auto released = [&](const std::string& script, const std::vector<std::string>& arguments) {
                redis::Command call{"EVAL",
                                    sourceFile("tests/data/version-1/" + script + ".lua"),
                                    "5",
                                    "ur:{u}:s:trade",
                                    "ur:{u}:b:trade",
                                    "ur:{u}:c:trade",
                                    "ur:{u}",
                                    "ur:{u}:pin"};
                call.add(unixMillis(systemTime()))
                    .add("sbcpn")
                    .add(scheme == Scheme::Timed ? "bloom" : schemeNames(scheme));
                return rig.servers.server()
                    .call(call.addAll(split("604800000 renew 100 1918 14 sha1 trade", ' ')).addAll(arguments))
                    .at(0);
            };
            if (scheme == Scheme::Timed) {
                // They fail, rather than start a second list beside ours.
                fill(rig.store(), "u", "trade", 3);
                QVERIFY(!attempt([&] { return released("record", {"new", ""}).at(0).integer(); }).ok());
                QCOMPARE(keysMatching(rig.servers.server(), "ur:{u}:*"), 0);
                QCOMPARE(rig.store().count("u", "trade"), 3);
                continue;
            }
            for (std::int64_t id = 0; id < 10; id += 2) {
                QCOMPARE(released("record", {idOf(id), ""}).at(1).integer(), id + 1);
                QVERIFY(!rig.store().record("u", "trade", idOf(id)).isNew);
                QCOMPARE(rig.store().record("u", "trade", idOf(id + 1)).count, id + 2);
                QCOMPARE(released("record", {idOf(id + 1), ""}).at(0).integer(), 0);
            }
            QCOMPARE(released("count", {}).integer(), 10);
            QCOMPARE(released("read", {}).integer(), 10);
            QCOMPARE(rig.store().count("u", "trade"), 0);
        }
    }
};

UNREAD_SUITE(LeftoversTest)
#include "leftovers_test.moc"
