#include "demo/population.h"
#include "ops/lists/census/census.h"
#include "ops/lists/planner/fleet_workload.h"
#include "ops/lists/planner/planner.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/tools/id_holder.h"
#include "words/common.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class PlannerTest : public QObject {
    Q_OBJECT

    static constexpr double gibibyte = 1 << 30;

    static double inGibibytes(std::int64_t bytes) { return static_cast<double>(bytes) / gibibyte; }

    /// What the data adds to used_memory: what goes when it is flushed, with its tables at rest.
    static std::int64_t bytesOfData(TestServer& server) {
        (void)QTest::qWaitFor(
            [&] {
                return !holdsText(server.call({"DEBUG", "HTSTATS", "0"}).text(), "rehashing target");
            },
            30'000);
        // In one script, so that no client's buffer can change between the two readings.
        const char* script = R"(
            local function used()
              collectgarbage()
              return redis.call('INFO', 'memory'):match('used_memory:(%d+)')
            end
            used()
            local loaded = used()
            redis.call('FLUSHALL', 'SYNC')
            return loaded - used())";
        server.call({"CONFIG", "SET", "slowlog-log-slower-than", "-1"});
        return server.call({"EVAL", script, "0"}).integer();
    }

    static void recordEvenly(Store& store, std::int64_t users, std::int64_t types, std::int64_t ids,
                             const std::string& prefix = "") {
        for (std::int64_t user = 0; user < users; ++user) {
            std::vector<Message> batch;
            for (std::int64_t i = 0; i < types * ids; ++i) {
                batch.push_back({demo::Population::nameOf(user),
                                 demo::Population::types().at(static_cast<std::size_t>(i % types)), prefix + idOf(i)});
            }
            for (const auto& result : store.record(batch)) {
                result.value();
            }
        }
    }

    static void verifyClose(const Workload& workload, Scheme scheme, std::int64_t actual,
                            const footprint::ServerCosts& server = {}) {
        const std::int64_t predicted = makePlan({.workload = workload, .server = server}).of(scheme).bytes;
        const double error = static_cast<double>(predicted) / static_cast<double>(actual) - 1;
        qInfo("predicted %ld, measured %ld: %+.1f%%", predicted, actual, 100 * error);
        QVERIFY(std::abs(error) <= 0.10);
    }

private Q_SLOTS:
    void theTextbookFormulaIsUnderHalfTheRealCost() {
        const Plan plan = makePlan({Workload::typed(5'000'000, 10, 100)});
        QCOMPARE(std::round(inGibibytes(plan.textbookBloomBytes)), 11);
        QVERIFY(std::abs(inGibibytes(plan.of(Scheme::Bloom).bytes) - 24) < 1);
        QCOMPARE(plan.of(Scheme::Bloom).keys, 100'000'000);
        QCOMPARE(plan.of(Scheme::Bloom).instances, 30);
        QCOMPARE(plan.recommended, Scheme::Timed);
    }

    void recommendsOnlyWhatTheFleetCanHold() {
        PlanRequest request{Workload::typed(1'000'000, 10, 100)};
        request.config.counters.emplace();
        QVERIFY(!makePlan(request).of(Scheme::Packed).available);
        QCOMPARE(makePlan(request).recommended, Scheme::Bloom);
        request.workload = Workload::typed(1'000'000, 10, 3);
        QCOMPARE(makePlan(request).recommended, Scheme::SetCounter);
    }

    void saysHowLongTheFleetLasts() {
        const Plan plan = makePlan(
            {.workload = Workload::typed(5'000'000, 10, 100), .capacity = {.instances = 30}, .monthlyGrowth = 0.05});
        QCOMPARE(plan.of(Scheme::Set).monthsOfRoom, 0.0);
        const double months = plan.of(Scheme::Packed).monthsOfRoom.value_or(0);
        QCOMPARE(plan.bytesAfter(Scheme::Packed, months), plan.request.capacity.usableBytes(30));
    }

    void aGivenImbalanceNeedsMoreInstances() {
        PlanRequest request{.workload = Workload::typed(5'000'000, 10, 100), .capacity = {.instances = 30}};
        QCOMPARE(makePlan(request).of(Scheme::Packed).instances, 22);
        request.imbalance = 0.5;
        const SchemePlan packed = makePlan(request).of(Scheme::Packed);
        QCOMPARE(packed.instances, 33);
        QCOMPARE(packed.monthsOfRoom, 0.0);
        QVERIFY(std::abs(packed.fullestBytes - packed.bytes / 20) <= 1);
        request.imbalance = -0.1;
        VERIFY_FAILS(makePlan(request), InvalidInput, "imbalance must be");
    }

    void plansForTheFullestInstanceOfACensus() {
        TestFleet servers(3, {"--maxmemory", "4mb"});
        const auto fleet = servers.open(Scheme::Set);
        for (int user = 0; user < 600; ++user) {
            fill(fleet->store(), std::to_string(user), "trade", 3);
        }
        fill(fleet->store(), servers.userOn(1), "item", 5000);
        PlanRequest request{.workload = Workload::counted(*takeCensus(*fleet)),
                            .capacity = Capacity::of(readFleetStatus(*fleet))};
        request.workload.users *= 10;
        const Plan plan = makePlan(request);
        const SchemePlan& sets = plan.of(Scheme::Set);
        QVERIFY(static_cast<double>(sets.bytes) < request.capacity.usableBytes(3));
        QCOMPARE(sets.fullestInstance, servers.server(1).node().address());
        QVERIFY(sets.fullestBytes > sets.bytes * 3 / 4);
        QCOMPARE(plan.verdict(Scheme::Set).english(), "does not fit");
        QVERIFY(sets.instances > 3);
        // The huge set is one more small entry there.
        QVERIFY(plan.of(Scheme::Packed).imbalance < 0.3);
        QCOMPARE(plan.verdict(Scheme::Packed).english(), "fits");

        request.capacity.limits[sets.fullestInstance] *= 4;
        QCOMPARE(makePlan(request).verdict(Scheme::Set).english(), "fits");
    }

    void filtersFollowTheCapAndErrorRate() {
        Settings settings;
        QCOMPARE(nominalErrorRate(settings), 0.0001);
        resizeFilters(settings, 1000, {});
        QCOMPARE(settings.bloom.bits, 19'171U);
        QVERIFY(missChance(Scheme::Bloom, settings, 3000) > 0.1);
        QCOMPARE(missChance(Scheme::Packed, settings, 3000), 1000.0 / (1 << 24));
        QCOMPARE(missChance(Scheme::Set, settings, 3000), 0.0);
    }

    void refusesImpossibleFigures() {
        VERIFY_FAILS(Workload::typed(0, 10, 100), InvalidInput, "users must be");
        VERIFY_FAILS(Workload::typed(1, 257, 100), InvalidInput, "types must be");
        VERIFY_FAILS(Workload::counted(Census()), InvalidInput, "no lists");
        VERIFY_FAILS(makePlan({Workload::typed(Workload::mostUsers, 256, Workload::mostIds)}), InvalidInput, "exabyte");
    }

    void theSkewedSpreadIsTheReferencePopulation() {
        Workload generated{.users = 3000};
        for (std::int64_t number = 0; number < generated.users; ++number) {
            auto& sizes = generated.someUsers.emplace_back();
            for (const auto& list : demo::Population{.longestList = 100}.user(number).lists) {
                sizes.push_back(std::ssize(list.ids));
                generated.listsPerUser[sizes.back()] += 1.0 / 3000;
            }
        }
        for (const Scheme scheme : {Scheme::Bloom, Scheme::Packed}) {
            verifyClose(Workload::typed(3000, 10, 20, Spread::Skewed), scheme, makePlan({generated}).of(scheme).bytes);
        }
    }

    void measuringLeavesNoTraceOnAReplica() {
        TestFleet servers(1, {"--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "3600"});
        TestServer replica({"--replicaof", "127.0.0.1", QString::number(servers.server().port())});
        const auto field = [](TestServer& server, const char* name) {
            return redis::Info(server.call({"INFO"}).text()).text(name).value_or("");
        };
        QTRY_COMPARE_WITH_TIMEOUT(field(replica, "master_link_status"), "up", 30'000);
        const std::string offset = field(servers.server(), "master_repl_offset");
        const auto costs = footprint::measureServer(servers.open()->keyspace(), {24, true, 20});
        QVERIFY(costs.value().measuredSet(5000, false) > 5000 * 16);
        QCOMPARE(field(servers.server(), "master_repl_offset"), offset);
        QCOMPARE(servers.server().integer({"DBSIZE"}), 0);
    }

    void setsAreMeasuredForAUserWhoMayNotWriteHashes() {
        TestFleet servers;
        (void)servers.server().call({"ACL", "SETUSER", "default", "-hset"});
        const auto costs = footprint::measureServer(servers.open()->keyspace(), {24});
        QVERIFY(costs.value().measuredSet(5000, false) > 5000 * 16);
        QCOMPARE(costs.value().longFields.firstField, footprint::HashExcess().firstField);
    }

    void aReadOnlyFleetOrAFullServerIsNotWrittenTo() {
        TestFleet servers;
        const auto unmeasured = [&](const char* why) {
            const Plan plan = makePlan({.workload = Workload::typed(1000, 10, 3),
                                        .server = footprint::measureServer(servers.open()->keyspace(), {24})});
            VERIFY_CONTAINS(words::joined(plan.notes, words::then).english(), why);
            QCOMPARE(redis::Info(servers.server().call({"INFO"}).text()).number("rdb_changes_since_last_save"), 0);
        };
        servers.spec.config.readOnly = true;
        unmeasured("read-only");
        servers.spec.config.readOnly = false;
        servers.server().makeFull();
        unmeasured("nearly full");
        servers.server().makeFull(1.3);
        unmeasured("nearly full");
    }

    void predictsARealServer_data() {
        QTest::addColumn<Scheme>("scheme");
        QTest::addColumn<QString>("sizes");
        for (const Scheme scheme : allSchemes) {
            for (const char* sizes : {"small", "full", "skewed"}) {
                QTest::addRow("%s, %s", std::string(schemeNames(scheme)).c_str(), sizes) << scheme << sizes;
            }
        }
        QTest::newRow("set, big") << Scheme::Set << "big";
        QTest::newRow("set, text") << Scheme::Set << "text";
    }

    void predictsARealServer() {
        QFETCH(Scheme, scheme);
        QFETCH(QString, sizes);
        TestFleet servers;
        const auto info = readFleetStatus(*servers.open()).instances.at(0).info;
        // The first use of each command would allocate its latency statistics.
        TestFleet debuggable(1, info->isAtLeast(7, 0)
                                    ? QStringList{"--enable-debug-command", "yes", "--latency-tracking", "no"}
                                    : QStringList());
        debuggable.spec.config.settings.types = demo::Population::types();
        const std::map<QString, std::array<std::int64_t, 3>> figures{
            {"small", {150, 10, 3}}, {"full", {15, 10, 100}}, {"big", {2, 2, 3000}}, {"text", {20, 10, 20}}};
        if (sizes == "skewed") {
            demo::loadPopulation(debuggable.open(scheme)->store(), {.longestList = 2000}, 80);
        } else {
            const auto [users, types, ids] = figures.at(sizes);
            recordEvenly(debuggable.open(scheme)->store(), users, types, ids, sizes == "text" ? "order" : "");
        }
        const auto census = takeCensus(*debuggable.open(), {.fullSpeed = true});
        const Workload counted = workloadOf(*debuggable.open(), *census);
        const auto stored = debuggable.server().dump();
        const auto server = footprint::measureServer(debuggable.open()->keyspace(), samplesFor({counted})).value();
        QVERIFY(debuggable.server().dump() == stored);
        const std::int64_t actual = bytesOfData(debuggable.server());
        verifyClose(counted, scheme, actual, server);
        if (sizes != "skewed" && sizes != "text") {
            const auto [users, types, ids] = figures.at(sizes);
            verifyClose(Workload::typed(users, types, ids), scheme, actual, server);
        }
    }
};

UNREAD_SUITE(PlannerTest)
#include "planner_test.moc"
