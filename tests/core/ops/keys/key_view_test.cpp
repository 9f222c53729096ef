#include "ops/keys/key_search.h"
#include "ops/keys/key_view.h"
#include "redis/info.h"
#include "support/key_fixture.h"
#include "support/suite.h"

namespace unread::test {

class KeyViewTest : public QObject {
    Q_OBJECT

    TestFleet servers_{3};
    std::shared_ptr<ops::Fleet> fleet_ = servers_.open();

    ops::KeyFacts facts(const std::string& name) { return ops::readKeyFacts(*fleet_, {name}); }

    Texts allPages(const std::string& key, ops::MemberQuery query) {
        Texts names;
        for (std::optional<std::string> cursor = "0"; cursor;) {
            query.cursor = *cursor;
            const ops::MembersPage page = ops::readMembers(facts(key), query);
            std::ranges::move(namesOf(page.members), std::back_inserter(names));
            cursor = page.next;
        }
        return names;
    }

private Q_SLOTS:
    void init() { servers_.flush(); }

    void searchesEveryShard() {
        for (int i = 0; i < 300; ++i) {
            callByKey(*fleet_, {"SADD", "follows:" + std::to_string(i), "a", "b"});
        }
        callByKey(*fleet_, {"PEXPIRE", "follows:0", "900000"});
        fleet_->store().record("a}b", "trade", "1");

        std::size_t streamed = 0;
        const auto found =
            ops::searchKeys(*fleet_, {.pattern = "follows:*", .onFound = [&](auto some) { streamed += some.size(); }});
        QVERIFY(found.complete());
        QCOMPARE(found.keys.size(), 300);
        QCOMPARE(streamed, 300);
        const ops::KeyFacts& key = found.keys.front();
        QCOMPARE(key.name(), "follows:0");
        QCOMPARE(key.instance, servers_.serverOf("follows:0").address());
        QVERIFY(key.type == ops::KeyType::Set && key.size == 2 && key.encoding && key.bytes > 50 && !key.user);
        QVERIFY(key.ttl > Millis(800'000) && !found.keys.back().ttl);
        QCOMPARE(ops::searchKeys(*fleet_, {"ur:{*"}).keys.at(0).user, "a}b");

        const auto few = ops::searchKeys(*fleet_, {.most = 10});
        QVERIFY(few.limited && few.keys.size() == 10);
        const std::stop_source stop;
        const auto stopped =
            ops::searchKeys(*fleet_, {.stop = stop.get_token(), .onFound = [&](auto) { stop.request_stop(); }});
        QVERIFY(stopped.cancelled && stopped.keys.size() < 300);
    }

    void findsAKeyThatLiesOffTheRing() {
        std::vector<TestServer*> others;
        for (std::size_t i = 0; i < servers_.size(); ++i) {
            if (&servers_.server(i) != &servers_.serverOf("k")) {
                others.push_back(&servers_.server(i));
            }
        }
        others[0]->call({"SADD", "k", "a"});
        QCOMPARE(allPages("k", {}), Texts{"a"});
        others[1]->call({"SADD", "k", "b", "c"});
        VERIFY_FAILS(facts("k"), InvalidInput, "is on both");
        QCOMPARE(ops::readKeyFacts(*fleet_, {"k", others[1]->address()}).size, 2);
        QCOMPARE(ops::searchKeys(*fleet_, {"k"}).keys.size(), 2);
    }

    void doesNotTakeASilentShardForAnEmptyOne() {
        TestFleet servers(2);
        servers.server(1).kill();
        const auto fleet = servers.open();
        VERIFY_FAILS(ops::readKeyFacts(*fleet, {servers.userOn(0)}), Unreachable, servers.server(1).address());
        QCOMPARE(ops::searchKeys(*fleet, {}).failures.size(), 1);
    }

    void pagesThroughASet() {
        fillSet(*fleet_, "s", 1500);
        callByKey(*fleet_, {"SADD", "s", std::string("a*\0\xff", 4), "ab"});
        Texts names = allPages("s", {.count = 100});
        std::ranges::sort(names);
        QCOMPARE(names, sortedMembers(*fleet_, "s"));
        QCOMPARE(allPages("s", {.contains = "a*"}), Texts{std::string("a*\0\xff", 4)});
        QCOMPARE(ops::memberScore(facts("s"), "ab"), 1.0);
        QVERIFY(!ops::memberScore(facts("s"), "a"));
        QCOMPARE(allPages("missing", {}), Texts());
    }

    void pagesThroughASortedSet() {
        callByKey(*fleet_, {"ZADD", "z", "-inf", "low", "0.1", "b", "0.1", "a", "1e300", "high"});
        QCOMPARE(allPages("z", {.count = 2}), (Texts{"low", "a", "b", "high"}));
        QCOMPARE(allPages("z", {.descending = true, .count = 3}), (Texts{"high", "b", "a", "low"}));
        QCOMPARE(allPages("z", {.contains = "h", .count = 1}), Texts{"high"});
        QVERIFY(!ops::readMembers(facts("z"), {.count = 4}).next);
        QCOMPARE(ops::memberScore(facts("z"), "low"), -std::numeric_limits<double>::infinity());
        QCOMPARE(ops::formatScore(0.1), "0.1");
        QCOMPARE(ops::formatScore(1'700'000'000'000), "1700000000000");
        VERIFY_FAILS(ops::parseScore("nan"), InvalidInput, "'nan'");
    }

    void opensAMillionMembersWithoutFetchingThem() {
        TestServer& server = servers_.serverOf("big");
        server.call({"EVAL", "for i = 1, 1000000 do redis.call('SADD', KEYS[1], i) end", "1", "big"});
        const auto sent = [&] {
            return redis::Info(server.call({"INFO", "stats"}).text()).number("total_net_output_bytes").value_or(0);
        };
        const std::int64_t before = sent();
        const ops::KeyFacts key = facts("big");
        const ops::MembersPage page = ops::readMembers(key, {});
        QCOMPARE(key.size, 1'000'000);
        QVERIFY(page.next && page.members.size() >= 200);
        QVERIFY(sent() - before < 20'000);

        const std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS(ops::readMembers(key, {.contains = "none"}, stop.get_token()), Cancelled, "stopped");
    }

    void previewsOtherTypes() {
        callByKey(*fleet_, {"SET", "text", std::string(100'000, 'x')});
        callByKey(*fleet_, {"HSET", "hash", "field", "value"});
        callByKey(*fleet_, {"XADD", "stream", "1-1", "a", "1", "b", "2"});
        Texts push{"RPUSH", "list"};
        push.resize(500, "item");
        callByKey(*fleet_, push);

        const ops::KeyPreview text = ops::previewKey(facts("text"));
        QVERIFY(!text.whole && text.entries.at(0).value.size() == 4096);
        const ops::KeyPreview list = ops::previewKey(facts("list"));
        QVERIFY(!list.whole && list.entries.size() == 100);
        const ops::KeyPreview hash = ops::previewKey(facts("hash"));
        QVERIFY(hash.whole && hash.entries.at(0).place == "field");
        QCOMPARE(ops::previewKey(facts("stream")).entries.at(0).value, "a: 1, b: 2");
        VERIFY_FAILS(ops::readMembers(facts("hash"), {}), WrongType, "key 'hash' holds the wrong type: a hash");
    }
};

} // namespace unread::test

using unread::test::KeyViewTest;
UNREAD_SUITE(KeyViewTest)
#include "key_view_test.moc"
