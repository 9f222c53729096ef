#include "redis/hashing.h"
#include "support/source_files.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_reader.h"

#include <random>

using namespace unread;
using namespace unread::test;

class BloomTest : public QObject {
    Q_OBJECT

    TestFleet servers_;
    const BloomGeometry java_ = BloomGeometry::sizedFor(100, 0.0001, BloomHash::JedisMurmur);

    std::shared_ptr<ops::Fleet> openWith(const BloomGeometry& geometry) {
        servers_.spec.config.settings.bloom = geometry;
        return servers_.open(Scheme::Bloom);
    }

    static BloomFilter filterOf(ops::Fleet& fleet, const std::string& user) {
        return ListReader(fleet.keyspace()).filter({user, "trade"}).value();
    }

    static std::set<std::uint32_t> bitsOf(const BloomFilter& filter) {
        std::set<std::uint32_t> bits;
        for (std::uint32_t offset = 0; offset < filter.geometry.bits; ++offset) {
            if (filter.bit(offset)) {
                bits.insert(offset);
            }
        }
        return bits;
    }

private Q_SLOTS:
    void init() { servers_.flush(); }

    void sizesFilters() {
        QVERIFY(BloomGeometry::sizedFor(100, 0.0001, BloomHash::Sha1) == (BloomGeometry{1918, 14, BloomHash::Sha1}));
        QVERIFY(java_ == (BloomGeometry{1917, 14, BloomHash::JedisMurmur}));
        VERIFY_FAILS(BloomGeometry::sizedFor(100, std::nan(""), BloomHash::Sha1), InvalidInput, "error_rate");
    }

    void setsTheSameBitsAsJedis() {
        const auto fleet = openWith(java_);
        const auto rows = dataRows("jedis-murmur.tsv");
        QCOMPARE(rows.size(), 30U);
        for (const auto& row : rows) {
            const std::string& id = row.at(0);
            QCOMPARE(std::to_string(static_cast<std::int32_t>(redis::murmur2(id, 0))), row.at(1));
            std::vector<std::uint32_t> offsets;
            for (const auto& cell : std::span(row).subspan(3)) {
                offsets.push_back(parseNumber<std::uint32_t>(cell).value());
            }
            QCOMPARE(java_.offsets(id), offsets);
            fleet->store().record(id, "trade", id);
            QCOMPARE(bitsOf(filterOf(*fleet, id)), std::set(offsets.begin(), offsets.end()));
        }
    }

    void theScriptsAndTheLibraryHashAlike() {
        std::mt19937 random(7);
        for (const BloomGeometry& geometry : {BloomGeometry(), java_, BloomGeometry{99991, 64, BloomHash::Sha1}}) {
            const auto fleet = openWith(geometry);
            for (std::size_t length = 1; length < 40; ++length) {
                std::string id(length, '\0');
                std::ranges::generate(id, [&] { return static_cast<char>(random()); });
                fleet->store().record("u", "trade", id);
                const auto offsets = geometry.offsets(id);
                QCOMPARE(bitsOf(filterOf(*fleet, "u")), std::set(offsets.begin(), offsets.end()));
                fleet->store().markRead("u");
            }
        }
    }

    /// Filters that a server filled, probed with the library's hash, which the test above shows to be the same.
    void missesAsOftenAsItsNominalRate() {
        const auto fleet = openWith({});
        std::vector<BloomFilter> filters;
        for (int user = 0; user < 400; ++user) {
            fill(fleet->store(), std::to_string(user), "trade", 100, user * 100);
            filters.push_back(filterOf(*fleet, std::to_string(user)));
        }
        constexpr int probes = 25'000;
        int misses = 0;
        for (int probe = 0; probe < probes; ++probe) {
            const auto offsets = BloomGeometry().offsets(idOf(1'000'000 + probe));
            const std::uint32_t* const end = offsets.data() + offsets.size();
            for (const BloomFilter& filter : filters) {
                const std::uint32_t* offset = offsets.data();
                while (offset != end && filter.bit(*offset)) {
                    ++offset;
                }
                misses += offset == end ? 1 : 0;
            }
        }
        const double rate = misses / (400.0 * probes);
        qInfo("measured error rate: %.3g", rate);
        QVERIFY(std::abs(rate / 0.0001 - 1) <= 0.15);
    }

    void isCreatedAtFullSize() {
        openWith({})->store().record("u", "trade", "a");
        QCOMPARE(servers_.server().integer({"STRLEN", "ur:{u}:b:trade"}), 252);
    }

    void aChangeOfSettingsNeverMisreadsAFilter() {
        fill(openWith({})->store(), "u", "trade", 50);
        for (const BloomGeometry& other :
             {java_, BloomGeometry{64, 2}, BloomGeometry{1918, 7}, BloomGeometry{9000, 20}}) {
            const auto fleet = openWith(other);
            fill(fleet->store(), "u", "trade", 60);
            QCOMPARE(fleet->store().count("u", "trade"), 60);
            QVERIFY(filterOf(*fleet, "u").geometry == BloomGeometry());
            fleet->store().record("new", "trade", "a");
            QVERIFY(filterOf(*fleet, "new").geometry == other);
            fleet->store().markRead("new");
        }
    }

    void anOverfullFilterShowsIt() {
        const auto fleet = openWith({});
        fill(fleet->store(), "u", "trade", 1500);
        const ListInfo info = ListReader(fleet->keyspace()).read({"u", "trade"});
        QVERIFY(info.fillRatio > 0.99 && info.count > 100 && info.count < 1000);
    }
};

UNREAD_SUITE(BloomTest)
#include "bloom_test.moc"
