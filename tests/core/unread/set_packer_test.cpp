#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_reader.h"
#include "unread/tools/set_packer.h"

using namespace unread;
using namespace unread::test;

class SetPackerTest : public QObject {
    Q_OBJECT

    static constexpr Change toPacked{Action::Migrate, Scheme::Packed};

    static std::vector<SmallSet> readAll(Keyspace& keyspace, std::span<const Target> targets) {
        std::vector<SmallSet> sets;
        for (const auto& set : SetPacker(keyspace).read(targets)) {
            sets.push_back(set.value().value_or(SmallSet()));
        }
        return sets;
    }

    static auto packAll(Keyspace& keyspace, const std::vector<SmallSet>& sets) {
        std::vector<const SmallSet*> all;
        std::ranges::transform(sets, std::back_inserter(all), [](const SmallSet& set) { return &set; });
        return SetPacker(keyspace).pack(all);
    }

private Q_SLOTS:
    void savesAndChangesAsTheGeneralScriptsDo() {
        TestFleet servers;
        TestServer& server = servers.server();
        const auto fleet = servers.open(Scheme::Set);
        Keyspace& keyspace = fleet->keyspace();
        ListEditor editor(keyspace);
        const std::string longId(300, 'x');
        for (const std::string user : {"short", "general"}) {
            fill(fleet->store(), user, "trade", 100);
            fill(fleet->store(), user, "item", 1);
            fleet->store().record(user, "refund", longId);
            fleet->store().record(user, "refund", "订单");
            server.call({"PERSIST", "ur:{" + user + "}:s:item"});
            server.call({"PEXPIRE", "ur:{" + user + "}:s:refund", "200000000"});
        }
        const std::vector<Target> targets{{{"short", "trade"}}, {{"short", "item"}}, {{"short", "refund"}}};
        const std::vector<SmallSet> sets = readAll(keyspace, targets);
        std::vector<SavedState> states;
        for (const Target& target : targets) {
            states.push_back(editor.save(std::array{Edit{target, toPacked}}).at(0).value());
        }
        const auto packed = packAll(keyspace, sets);
        std::vector<Restoration> restorations;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const SavedState saved = sets[i].savedState();
            QCOMPARE(saved.mark.count, states[i].mark.count);
            QCOMPARE(saved.mark.digest.substr(0, 12), states[i].mark.digest.substr(0, 12));
            QVERIFY(std::abs(saved.mark.expiresAt - states[i].mark.expiresAt) <= 100);
            const ListMark left = packed[i].value().value_or(Edited()).left;
            const ListMark expected = editor.apply({"general", targets[i].id.type}, toPacked).left;
            QCOMPARE(std::tie(left.count, left.expiresAt, left.digest),
                     std::tie(expected.count, expected.expiresAt, expected.digest));
            restorations.push_back({targets[i], toPacked, saved, left});
        }
        QCOMPARE(keysMatching(server, "ur:{short}*"), 1);
        QCOMPARE(server.integer({"STRLEN", "ur:{short}"}), server.integer({"STRLEN", "ur:{general}"}));
        QVERIFY(std::abs(server.integer({"PTTL", "ur:{short}"}) - server.integer({"PTTL", "ur:{general}"})) < 5000);
        QVERIFY(fleet->store().contains("short", "refund", longId));

        for (const auto& restored : editor.restore(restorations)) {
            QVERIFY(restored.value().outcome == RestoreOutcome::Restored);
        }
        QCOMPARE(server.integer({"SCARD", "ur:{short}:s:trade"}), 100);
        QCOMPARE(server.integer({"PTTL", "ur:{short}:s:item"}), -1);
        QCOMPARE(server.integer({"SISMEMBER", "ur:{short}:s:refund", longId}), 1);
        QVERIFY(std::abs(server.integer({"PTTL", "ur:{short}:s:refund"}) - 200'000'000) < 60'000);
    }

    void declinesAUserWhoseKeysAreNotAsTheyWereRead_data() {
        QTest::addColumn<QString>("commands");
        QTest::newRow("a new id") << "SADD ur:{u}:s:item 9";
        QTest::newRow("another id") << "SADD ur:{u}:s:item 9;SREM ur:{u}:s:item 1";
        QTest::newRow("read") << "DEL ur:{u}:s:item";
        QTest::newRow("another lifetime") << "EXPIRE ur:{u}:s:item 100";
        QTest::newRow("a counter") << "SET ur:{u}:c:item 5";
        QTest::newRow("a filter") << "SET ur:{u}:b:item x";
        QTest::newRow("a packed value") << "SET ur:{u} x";
        QTest::newRow("the wrong type") << "SET ur:{u}:s:item x";
    }

    void declinesAUserWhoseKeysAreNotAsTheyWereRead() {
        QFETCH(QString, commands);
        TestFleet servers;
        const auto fleet = servers.open();
        servers.server().call({"SADD", "ur:{u}:s:trade", "1", "2"});
        servers.server().call({"SADD", "ur:{u}:s:item", "1", "2"});
        const auto sets = readAll(fleet->keyspace(), std::vector<Target>{{{"u", "trade"}}, {{"u", "item"}}});
        for (const QString& line : commands.split(';')) {
            const std::string text = line.toStdString();
            const auto words = split(text, ' ');
            servers.server().call(redis::Command{words.front()}.addAll(std::span(words).subspan(1)));
        }
        const auto stored = servers.server().dump();
        for (const auto& result : packAll(fleet->keyspace(), sets)) {
            QVERIFY(!result.value());
        }
        QVERIFY(servers.server().dump() == stored);
    }

    void doesNotReadWhatIsTooBigOrCouldBeMistaken() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "u", "trade", 101);
        fleet->store().record("u", "item", std::string("a\0b", 3));
        const std::vector<Target> targets{{{"u", "trade"}}, {{"u", "item"}}, {{"u", "refund"}}};
        for (const auto& set : SetPacker(fleet->keyspace()).read(targets)) {
            QVERIFY(!set.value());
        }
    }

    void goesAheadOnAFullServer() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Set);
        fill(fleet->store(), "u", "trade", 50);
        servers.server().makeFull();
        const auto sets = readAll(fleet->keyspace(), std::vector<Target>{{{"u", "trade"}}});
        QVERIFY(packAll(fleet->keyspace(), sets).at(0).value());
        QCOMPARE(ListReader(fleet->keyspace()).read({"u", "trade"}).fingerprints, 50);
    }
};

UNREAD_SUITE(SetPackerTest)
#include "set_packer_test.moc"
