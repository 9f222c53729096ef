#include "fleetfile/fleet_file.h"
#include "redis/hashing.h"
#include "redis/ring.h"
#include "support/source_files.h"
#include "support/suite.h"
#include "unread/servers/fleet_record.h"

using namespace unread;
using namespace unread::test;

class EncodingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesStringsAsJavaDoes() {
        const std::string text("a\0é😀\"\n\x1F/", 12);
        QCOMPARE(QByteArray::fromStdString(encoded(Encoding::Jdk, text)).toHex(),
                 "aced000574000f61c080c3a9eda0bdedb880220a1f2f");
        QCOMPARE(encoded(Encoding::Json, text), "\"a\\u0000é😀\\\"\\n\\u001F/\"");
        for (const Encoding encoding : {Encoding::Plain, Encoding::Json, Encoding::Jdk}) {
            QCOMPARE(decoded(encoding, encoded(encoding, text)), text);
        }
        QCOMPARE(decoded(Encoding::Json, "\"\\u00e9\\ud83d\\ude00\\/\""), "é😀/");
        for (const char* other : {"1001", "\"", "\"a\"b\"", "\"a\\\"", "\"\\u12\""}) {
            QVERIFY(!decoded(Encoding::Json, other) && !decoded(Encoding::Jdk, other));
        }
    }

    void theRingsAreThoseOfJedis() {
        for (const auto& row : dataRows("jedis-rings.tsv")) {
            redis::ServerOptions options =
                fleetFromUrls({"127.0.0.1:1", "127.0.0.1:2", "127.0.0.1:3", "127.0.0.1:4"}).config.servers;
            options.ringNaming = redis::ringNamingNames.parse(row.at(1));
            options.shardWeights = {1, 3, 2, 1};
            if (row.at(2) == "named") {
                options.shardNames = {"alpha", "beta", "gamma", "delta"};
            }
            const redis::Ring ring(options);
            std::string shards;
            for (int user = 0; user < 100; ++user) {
                shards += std::to_string(ring.shardOf("用户" + std::to_string(user)));
            }
            QCOMPARE(shards, row.at(3));
        }
    }

    void dividingRingsTakeAnyUser() {
        QCOMPARE(redis::crc32("123456789"), 0xCBF43926U);
        redis::ServerOptions options = fleetFromUrls({"127.0.0.1:1", "127.0.0.1:2", "127.0.0.1:3"}).config.servers;
        options.ringNaming = redis::RingNaming::Modulo;
        QCOMPARE(redis::Ring(options).find("100000000000000000000000000001"), 2U);
        QVERIFY(!redis::Ring(options).find("ann") && !redis::Ring(options).find("-4"));
    }

    void aRecordHoldsEverySettingWithAnyBytes() {
        const FleetSpec spec = parseFleetFile(
            "[servers]\nurls = ['127.0.0.1:1', '127.0.0.1:2']\nring = 'ketama'\nshard_by = 'key'\n"
            "shard_names = ['a b', 'c,%']\nshard_weights = [2, 1]\n"
            "[unread]\ntypes = [\"a\\nb\", 'x=y,']\nscheme = 'set'\nretention = '90m'\nexpiry = 'fixed'\ncap = 7\n"
            "[bloom]\nhash = 'jedis-murmur'\n[keys]\nset = 's: <user>,<type>'\nnames = 'jdk'\nids = 'json'",
            "fleet.toml");
        const FleetRecord record{"0123456789abcdef", "推送 prod", systemTime(), sharedSettingsOf(spec.config), {1, 2}};
        QVERIFY(decodeRecord(encodeRecord(record) + " later=field") == record);
        QVERIFY(withSettings(fleetFromUrls({"127.0.0.1:1", "127.0.0.1:2"}).config, record.settings) == spec.config);
        QVERIFY(parseFleetFile(formatFleetFile(spec), "fleet.toml") == spec);
        VERIFY_FAILS(decodeRecord("1 id=../../../../../x shard=1 shards=1"), Damaged, "damaged");
    }

    void aSavedFileStatesOnlyWhatWasStated() {
        const FleetSpec spec = parseFleetFile("[servers]\nurls = ['127.0.0.1:1']\n[unread]\ncap = 100", "fleet.toml");
        const FleetSpec saved = parseFleetFile(formatFleetFile(spec), "fleet.toml");
        QVERIFY(saved.states(Setting::Cap) && !saved.states(Setting::Retention) && !saved.states(Setting::FilterSize));
    }
};

UNREAD_SUITE(EncodingTest)
#include "encoding_test.moc"
