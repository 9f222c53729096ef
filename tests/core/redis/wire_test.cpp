#include "redis/hashing.h"
#include "redis/info.h"
#include "redis/ring.h"
#include "support/source_files.h"
#include "support/suite.h"
#include "support/test_fleet.h"

using namespace unread;
using namespace unread::test;
using namespace std::string_literals;

/// What needs no server: URLs, the ring, replies and text.
class WireTest : public QObject {
    Q_OBJECT

    static redis::ServerOptions shards(int count) {
        redis::ServerOptions options;
        options.endpoints.resize(static_cast<std::size_t>(count));
        return options;
    }

private Q_SLOTS:
    void readsUrls() {
        const std::map<std::string, std::string> canonical{
            {"redis://cache", "redis://cache:6379"},
            {" cache:7000\r\n", "redis://cache:7000"},
            {"REDISS://ops:pw@cache:1/15", "rediss://ops@cache:1/15"},
            {"redis://:pw@cache/", "redis://cache:6379"},
            {"valkey://[::1]:7000/0", "redis://[::1]:7000"},
            {"[::1]", "redis://[::1]:6379"},
            {"redis://a%40b:pw@cache", "redis://a%40b@cache:6379"},
            {"/run/redis.sock", "unix:///run/redis.sock"},
            {"unix://ops:pw@/run/redis.sock?db=2", "unix://ops@/run/redis.sock?db=2"},
        };
        for (const auto& [typed, url] : canonical) {
            QCOMPARE(redis::parseUrl(typed).url(), url);
            QCOMPARE(redis::parseUrl(url).url(), url);
        }
        QCOMPARE(redis::parseUrl("redis://ops:p@s:s/w%25@cache").credentials.password, "p@s:s/w%"s);
    }

    void refusesBadUrlsWithoutQuotingThem() {
        const std::map<std::string, std::string> causes{
            {"", "no host"},
            {"http://:hunter2@cache", "scheme"},
            {"redis://ops:hunter2", "port"},
            {"redis://:hunter2@cache:0", "port"},
            {"redis://:hunter2@cache:65536", "port"},
            {"redis://cache/hunter2", "database"},
            {"redis://cache/-1", "database"},
            {"redis://cache?password=hunter2", "host name"},
            {"redis://:hunter2%@cache", "%25"},
            {"::1:6379", "brackets"},
            {"[hunter2]:1", "IPv6"},
            {"unix://hunter2.sock", "absolute"},
            {"-oProxyCommand", "host name"},
            {std::string(5000, 'a'), "4096"},
        };
        for (const auto& [url, cause] : causes) {
            const Error error = thrownBy([text = url] { return redis::parseUrl(text); });
            VERIFY_CONTAINS(error.what(), cause);
            QVERIFY(!holdsText(error.what(), "hunter2"));
        }
    }

    void ringMatchesJedis() {
        const redis::Ring three(shards(3));
        const redis::Ring thirty(shards(30));
        const auto rows = dataRows("jedis-ring.tsv");
        QCOMPARE(rows.size(), 45U);
        for (const auto& row : rows) {
            QCOMPARE(std::to_string(three.shardOf(row.at(0))), row.at(1));
            QCOMPARE(std::to_string(thirty.shardOf(row.at(0))), row.at(2));
        }
    }

    void namedShardsOwnTheirPoints() {
        redis::ServerOptions options = shards(3);
        options.shardNames = {"a", "b", "c"};
        options.shardWeights = {1, 2, 1};
        const redis::Ring later(options);
        options.ringNaming = redis::RingNaming::Jedis29;
        const redis::Ring earlier(options);
        for (int point = 0; point < 320; ++point) {
            QCOMPARE(later.shardOf("b*" + std::to_string(point)), 1U);
            QCOMPARE(earlier.shardOf("b*2" + std::to_string(point)), 1U);
        }
    }

    void slotsFollowHashTags() {
        QCOMPARE(redis::clusterSlot("123456789"), 0x31C3U);
        QCOMPARE(redis::clusterSlot("a{123456789}b{c}"), 0x31C3U);
        QVERIFY(redis::clusterSlot("{}123456789") != redis::clusterSlot("{}other"));
        QCOMPARE(redis::clusterSlot("x" + redis::hashTagBeside("unread:7")), redis::clusterSlot("unread:7"));
    }

    void parsesRepliesByteByByte() {
        redis::ReplyParser parser;
        std::optional<redis::Reply> reply;
        for (const char byte : "*4\r\n:-7\r\n$3\r\na\0b\r\n$-1\r\n*2\r\n-ERR no\r\n*0\r\n"s) {
            QVERIFY(!reply);
            parser.feed({&byte, 1});
            reply = parser.next();
        }
        QVERIFY(reply);
        QCOMPARE(reply->at(0).integer(), -7);
        QCOMPARE(reply->at(1).text(), "a\0b"s);
        QVERIFY(reply->at(2).isNil() && reply->at(3).at(0).isFailure() && reply->at(3).at(1).array().empty());
        VERIFY_FAILS(reply->at(0).text(), Protocol, "string");
        VERIFY_FAILS(reply->at(4), Protocol, "short");
    }

    void refusesWhatIsNotResp2() {
        for (const char* bytes :
             {"HTTP/1.1 400 Bad Request\r\n", "*2000000000\r\n", ",1.5\r\n", "#t\r\n", "*2\r\n#t\r\n:1\r\n",
              "*1\r\n*1\r\n*1\r\n*1\r\n*1\r\n*1\r\n*1\r\n*1\r\n*1\r\n:1\r\n"}) {
            redis::ReplyParser parser;
            parser.feed(bytes);
            VERIFY_FAILS(parser.next(), Protocol, "the ");
        }
    }

    void readsInfoByName() {
        const redis::Info info("# Server\r\nredis_version:7.2.4\r\nvalkey_version:9.1.0\r\nserver_mode:cluster\r\n"
                               "used_memory:100\r\nmem_not_counted_for_evict:30\r\nmaxmemory:0\r\n"
                               "db2:keys=5,expires=1,subexpiry=0\r\n");
        QCOMPARE(info.product(), "Valkey 9.1.0");
        QCOMPARE(info.mode(), "cluster");
        QCOMPARE(info.usedBytes(), 70);
        QVERIFY(!info.maxBytes() && !info.number("evicted_keys") && info.isAtLeast(7, 2) && !info.isAtLeast(7, 4));
        QCOMPARE(info.keyCount(2), 5);
    }

    void showsAnyBytesReversibly() {
        QCOMPARE(printable("未读\n\xff"), "未读\\x0a\\xff"s);
        for (const auto& bytes : {"\\x41"s, "a\0b"s, "\xe2\x80"s, "\\"s, "\\\\x"s, "😀"s}) {
            QCOMPARE(fromPrintable(printable(bytes)), bytes);
        }
    }
};

UNREAD_SUITE(WireTest)
#include "wire_test.moc"
