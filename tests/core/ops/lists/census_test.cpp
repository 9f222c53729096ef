#include "ops/fleet/status/status.h"
#include "ops/lists/census/census.h"
#include "ops/lists/census/pins.h"
#include "redis/info.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "support/test_cluster.h"

#include <csignal>

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class CensusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void countsEveryListOnceInEveryScheme() {
        TestFleet servers(3);
        for (const Scheme scheme : allSchemes) {
            const auto writer = servers.open(scheme);
            for (int user = 0; user < 50; ++user) {
                const std::string name = "{用户:*" + std::string(schemeNames(scheme)) + std::to_string(user);
                fill(writer->store(), name, "trade", 5);
                fill(writer->store(), name, "item", user == 0 ? 700 : 1);
            }
        }
        servers.server().call({"SET", "session:1", std::string(5000, 'x')});

        for (const bool fullSpeed : {false, true}) {
            const auto census = takeCensus(*servers.open(), {.fullSpeed = fullSpeed});
            QVERIFY(census->complete());
            QCOMPARE(census->users.value, 250);
            QCOMPARE(census->lists.value, 500);
            QCOMPARE(census->lists.margin, 0);
            for (const Scheme scheme : allSchemes) {
                QCOMPARE(census->byScheme.at(scheme).lists, 100);
            }
            QCOMPARE(census->setSizes[0], 98);
            QCOMPARE(census->setSizes[2], 100);
            QCOMPARE(census->setSizes[9], 2);
            QCOMPARE(census->fillRatios[0], 99);
            QCOMPARE(census->fillRatios[19], 1);
            QCOMPARE(census->overfullFilters, 1);
            QCOMPARE(census->instances.size(), 3U);
            QCOMPARE(census->instances[0].otherKeys, 1);
            QVERIFY(census->instances[0].otherBytes > 5000);
        }
    }

    void aFewOtherKeysAmongManySetsAreStillTakenIn() {
        TestFleet servers;
        TestServer& server = servers.server();
        server.call({"EVAL", "for i = 1, 12000 do redis.call('SADD', 'ur:{' .. i .. '}:s:trade', 1, 2) end", "0"});
        // SCAN's order does not change while the table keeps its size, so these are met long after their sets.
        std::vector<std::string> order;
        const auto scanAll = [&] { order = server.call({"SCAN", "0", "COUNT", "100000"}).at(1).texts(); };
        const auto placeOf = [&](const std::string& key) { return std::ranges::find(order, key) - order.begin(); };
        scanAll();
        const std::vector<std::string> sets(order.begin() + 4000, order.begin() + 4200);
        const auto writer = servers.open(Scheme::Packed);
        std::array<std::string, 2> users;
        auto set = sets.begin();
        for (const bool packed : {false, true}) {
            for (std::string& user = users.at(packed ? 1 : 0); user.empty(); ++set) {
                const std::string name = set->substr(4, set->find('}') - 4);
                const std::string other = "ur:{" + name + (packed ? "}" : "}:c:trade");
                fill(writer->store(), "model", "trade", 3);
                server.call({"SET", other, packed ? server.call({"GET", "ur:{model}"}).text() : "7"});
                server.call({"DEL", "ur:{model}"});
                scanAll();
                if (placeOf(other) > 8000) {
                    user = name;
                } else {
                    server.call({"DEL", other});
                }
            }
        }
        for (const bool fullSpeed : {false, true}) {
            const auto census = takeCensus(*servers.open(), {.fullSpeed = fullSpeed});
            QCOMPARE(census->lists.value, 12'000);
            QCOMPARE(census->table.size(), 12'000U);
            QCOMPARE(census->byScheme.at(Scheme::Set).lists, 11'998);
            QCOMPARE(census->byScheme.at(Scheme::SetCounter).lists, 1);
            QCOMPARE(census->byScheme.at(Scheme::Packed).lists, 1);
            QCOMPARE(census->setSizes[1], 12'000);
            QCOMPARE(census->table[census->table.listsOf(users[0]).at(0)].count, 7);
            QCOMPARE(census->table[census->table.listsOf(users[1]).at(0)].count, 5);
        }
    }

    void leftoversAndFaultsAmongManyTimedListsAreStillTakenIn_data() {
        QTest::addColumn<bool>("packed");
        QTest::newRow("beside a timed field") << false;
        QTest::newRow("beside a packed field") << true;
    }

    void leftoversAndFaultsAmongManyTimedListsAreStillTakenIn() {
        QFETCH(const bool, packed);
        TestFleet servers;
        TestServer& server = servers.server();
        std::vector<Message> messages;
        for (int user = 0; user < 9000; ++user) {
            for (const char* type : {"trade", "item"}) {
                messages.push_back({std::to_string(user), type, "a"});
            }
        }
        const auto fleet = servers.open(Scheme::Timed);
        (void)fleet->store().record(messages);
        const auto scanAll = [&] { return server.call({"SCAN", "0", "COUNT", "100000"}).at(1).texts(); };
        std::vector<std::string> hashes = scanAll();
        std::erase_if(hashes, [](const std::string& key) { return !key.ends_with('}'); });
        const auto userAt = [&](std::size_t place) { return hashes.at(place).substr(4, hashes.at(place).size() - 5); };
        // The scan takes this user's hash for alone, and meets the set only afterwards.
        std::size_t place = 4500;
        for (;; ++place) {
            const std::string set = hashes.at(place) + ":s:trade";
            server.call({"SADD", set, "a", "b", "c"});
            if (const auto order = scanAll(); std::ranges::find(order, set) - order.begin() > 8000) {
                break;
            }
            server.call({"DEL", set});
        }
        if (const std::string& key = hashes.at(place); packed) {
            server.call({"DEL", key + ":s:trade"});
            server.call({"HDEL", key, "trade"});
            server.call({"SET", key + ":pin", "packed"});
            fleet->store().record(userAt(place), "trade", "a");
            server.call({"SADD", key + ":s:trade", "a", "b", "c"});
        }
        server.call({"HSET", hashes.at(5000), "item", "damaged"});
        server.call({"PERSIST", hashes.at(5001)});

        const auto careful = takeCensus(*fleet, {.sample = 1'000'000});
        for (const bool fullSpeed : {false, true}) {
            server.call({"CONFIG", "RESETSTAT"});
            const auto census = takeCensus(*fleet, {.fullSpeed = fullSpeed});
            QVERIFY(packed || redis::Info(server.call({"INFO", "commandstats"}).text()).calls("type") < 3500);
            QCOMPARE(census->lists.value, 18'000);
            QCOMPARE(census->problems, 1);
            QCOMPARE(census->bytes.value, careful->bytes.value);
            QCOMPARE(census->badges, careful->badges);
            QCOMPARE(census->setSizes, careful->setSizes);
            QCOMPARE(census->ages.counts, careful->ages.counts);
            const ListRow merged = census->table[census->table.listsOf(userAt(place)).at(1)];
            QVERIFY(merged.type == "trade" && merged.count == 3 && merged.hasLeftovers);
            QVERIFY(census->table[census->table.listsOf(userAt(5001)).at(0)].lacksLifetime);
        }
    }

    void readsReplicasWhereThereAreAny() {
        TestFleet servers(2, {"--repl-diskless-sync-delay", "0"});
        TestServer replica({"--replicaof", "127.0.0.1", QString::number(servers.server(0).port())});
        const auto fleet = servers.open();
        for (int user = 0; user < 100; ++user) {
            fill(fleet->store(), std::to_string(user), "trade", 2);
        }
        QTRY_COMPARE_WITH_TIMEOUT(replica.integer({"DBSIZE"}), servers.server(0).integer({"DBSIZE"}), 30'000);
        QCOMPARE(primariesWithReplicas(readFleetStatus(*fleet)), 1);
        servers.server(0).call({"CONFIG", "RESETSTAT"});
        const auto census = takeCensus(*fleet, {.fromReplicas = true});
        QVERIFY(census->complete() && census->mismatches.empty());
        QCOMPARE(census->lists.value, 100);
        QCOMPARE(census->instances[0].address, servers.server(0).node().address());
        QCOMPARE(census->instances[0].replica, replica.node().address());
        QCOMPARE(census->instances[1].replica, "");
        const std::string asked = servers.server(0).call({"INFO", "commandstats"}).text();
        QVERIFY2(!holdsText(asked, "scan") && !holdsText(asked, "scard"), asked.c_str());

        replica.kill();
        QVERIFY(takeCensus(*fleet, {.fromReplicas = true})->complete());
    }

    void readsTheReplicasOfACluster() {
        TestCluster cluster(true);
        Fleet fleet(cluster.spec());
        for (int user = 0; user < 100; ++user) {
            fill(fleet.store(), std::to_string(user), "trade", 2);
        }
        for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
            const auto keysOn = [&](std::size_t node) { return cluster.node(node).call({"DBSIZE"}).integer(); };
            QTRY_COMPARE_WITH_TIMEOUT(keysOn(i + 3), keysOn(i), 30'000);
            cluster.node(i).call({"CONFIG", "RESETSTAT"});
        }
        const auto census = takeCensus(fleet, {.fromReplicas = true});
        QVERIFY(census->complete());
        QCOMPARE(census->lists.value, 100);
        for (std::size_t i = 0; i < TestCluster::primaries; ++i) {
            QVERIFY(!holdsText(cluster.node(i).call({"INFO", "commandstats"}).text(), "scard"));
        }
    }

    void bytesAreWhatTheServerHolds() {
        JobFixture rig(1);
        rig.populate(1);
        const std::int64_t before = rig.usedMemory();
        rig.populate(600);
        const auto grown = static_cast<double>(rig.usedMemory() - before);
        const auto counted = static_cast<double>(takeCensus(*rig.fleet)->bytes.value);
        QVERIFY2(std::abs(counted / grown - 1) < 0.15, qPrintable(QString::number(counted / grown)));
    }

    void aSampleIsScaledUpAndSaysSo() {
        JobFixture rig(2, Scheme::SetCounter);
        rig.populate(2500, 20);
        const auto whole = takeCensus(*rig.fleet, {.fullSpeed = true});
        const auto part = takeCensus(*rig.fleet, {.sample = 1500});
        QVERIFY(part->sampled && !part->complete());
        QVERIFY(part->table.size() >= 1500 && part->table.size() < whole->table.size() / 2);
        for (const auto figure : {&Census::users, &Census::lists, &Census::bytes}) {
            const Estimate estimate = (*part).*figure;
            // The server seeds its own hashing. One run in 100 misses the margin, and one in millions twice that.
            QVERIFY(std::abs(estimate.value - ((*whole).*figure).value) <= 2 * estimate.margin);
            QVERIFY2(estimate.margin > 0 && estimate.margin < estimate.value / 2,
                     qPrintable(QString("%1 ± %2").arg(estimate.value).arg(estimate.margin)));
        }
        QVERIFY(takeCensus(*rig.fleet, {.sample = 1'000'000})->complete());
        VERIFY_FAILS(takeCensus(*rig.fleet, {.sample = 0}), InvalidInput, "at least 1");
    }

    void aSampleOfLikeKeysStillHasAMargin() {
        JobFixture rig(1, Scheme::Set);
        rig.populate(1500, 5);
        const auto part = takeCensus(*rig.fleet, {.sample = 300});
        QVERIFY(part->sampled && part->lists.margin > 0);
        QVERIFY(std::abs(part->lists.value - takeCensus(*rig.fleet)->lists.value) <= part->lists.margin);
    }

    void aDeadOrHungInstanceIsNamedAndTheRestAreCounted() {
        TestFleet servers(3);
        servers.spec.config.servers.timeout = Millis(500);
        const auto fleet = servers.open();
        for (std::size_t i = 0; i < 3; ++i) {
            fill(fleet->store(), servers.userOn(i), "trade", 3);
        }
        servers.server(1).kill();
        servers.server(2).signal(SIGSTOP);
        const auto census = takeCensus(*fleet);
        QVERIFY(!census->complete());
        QCOMPARE(census->lists.value, 1);
        QCOMPARE(census->failures.size(), 2U);
        const std::string both = std::string(census->failures[0].what()) + census->failures[1].what();
        VERIFY_CONTAINS(both, servers.server(1).address());
        VERIFY_CONTAINS(both, servers.server(2).address());
    }

    void aKeyOfTheWrongTypeIsAListWithAProblem() {
        TestFleet servers;
        servers.server().call({"LPUSH", "ur:{7}:s:trade", "x"});
        const auto census = takeCensus(*servers.open());
        QCOMPARE(census->problems, 1);
        QVERIFY(!census->table[0].count);
        VERIFY_CONTAINS(census->table[0].problem, "holds a list");
        QCOMPARE(std::string(census->table[0].instance), servers.server().address());
    }

    void stoppingGivesWhatWasFound() {
        JobFixture rig(1);
        rig.populate(500, 5);
        const std::stop_source stop;
        const auto census =
            takeCensus(*rig.fleet, {.stop = stop.get_token(), .onProgress = [&](const CensusProgress& progress) {
                                        QVERIFY(progress.keysInAll > progress.keysSeen);
                                        stop.request_stop();
                                    }});
        QVERIFY(census->cancelled && !census->complete());
        QVERIFY(census->lists.value > 0 && census->lists.value < 500);
    }

    void listsPins() {
        TestFleet servers(2);
        const auto fleet = servers.open();
        SchemeChoices(fleet->keyspace()).pin("b}*", Scheme::Packed);
        SchemeChoices(fleet->keyspace()).pin("a", Scheme::Set);
        const PinList found = listPins(*fleet);
        QCOMPARE(found.pins.size(), 2U);
        QCOMPARE(found.pins[0].user + found.pins[0].value + found.pins[1].user + found.pins[1].value, "asetb}*packed");
        QCOMPARE(takeCensus(*fleet)->lists.value, 0);
    }
};

UNREAD_SUITE(CensusTest)
#include "census_test.moc"
