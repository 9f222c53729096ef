#include "ops/operations/connection_check.h"
#include "ops/settings/key_survey.h"
#include "redis/ring.h"
#include "support/suite.h"
#include "support/test_fleet.h"

namespace unread::test {
namespace {

using ops::SampledKey;
using Patterns = std::map<KeyKind, std::string>;

std::vector<std::string> surveyNames(const QString& list) {
    std::vector<std::string> names;
    for (const QString& name : list.split(' ', Qt::SkipEmptyParts)) {
        names.push_back(name.toStdString());
    }
    return names;
}

SampledKey sampledAs(KeyKind kind, std::string name) {
    return {.name = std::move(name),
            .redisType = kind == KeyKind::Set ? "set" : "string",
            .holdsInteger = kind == KeyKind::Counter,
            .binary = kind == KeyKind::Filter};
}

/// What else a shared server holds, in numbers far above the lists'.
std::vector<SampledKey> unrelatedKeys() {
    std::vector<SampledKey> keys;
    for (int i = 0; i < 400; ++i) {
        const std::string id = std::to_string(700000 + i * 13);
        keys.push_back(sampledAs(KeyKind::Set, "follows:" + id));
        keys.push_back(sampledAs(KeyKind::Set, "tags:" + id));
        keys.push_back(sampledAs(KeyKind::Counter, "views:page:" + id));
        keys.push_back(sampledAs(KeyKind::Filter, "session:" + id));
        keys.push_back({.name = "cart:" + id + ":items", .redisType = "hash"});
    }
    return keys;
}

} // namespace

class KeySurveyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void proposesTheTemplatesThatMadeTheKeys_data() {
        QTest::addColumn<QString>("set");
        QTest::addColumn<QString>("bloom");
        QTest::addColumn<QString>("counter");
        QTest::addColumn<QString>("types");
        QTest::addColumn<QString>("user");
        const char* usual = "item refund trade";
        QTest::newRow("usual") << "unread:<user>:<type>"
                               << "bf:<user>:<type>"
                               << "cnt:<user>:<type>" << usual << "88%1";
        QTest::newRow("sets only") << "unread:<user>:<type>"
                                   << ""
                                   << "" << usual << "%1";
        QTest::newRow("filters only") << ""
                                      << "bf:<user>:<type>"
                                      << "cnt:<user>:<type>" << usual << "u%1";
        QTest::newRow("type first") << "unread:<type>:<user>"
                                    << ""
                                    << "cnt:<type>:<user>" << usual << "88%1";
        QTest::newRow("no telling word") << "m:<user>:<type>"
                                         << ""
                                         << "n:<user>:<type>" << usual << "88%1";
        QTest::newRow("underscores") << "msg_unread_<user>_<type>"
                                     << ""
                                     << "msg_num_<user>_<type>" << usual << "88%1";
        QTest::newRow("dots") << "push.unread.<type>.<user>"
                              << ""
                              << "" << usual << "88%1";
        QTest::newRow("mixed separators") << "unread:<user>_<type>"
                                          << ""
                                          << "" << usual << "88%1";
        QTest::newRow("hash tags") << "unread:{<user>}:<type>"
                                   << ""
                                   << "cnt:{<user>}:<type>" << usual << "88%1";
        QTest::newRow("suffixes") << "u:<user>:<type>:ids"
                                  << "u:<user>:<type>:bf"
                                  << "u:<user>:<type>:n" << usual << "88%1";
        QTest::newRow("nested") << "unread:<user>:<type>"
                                << ""
                                << "unread:count:<user>:<type>" << usual << "88%1";
        QTest::newRow("word between") << "user:<user>:unread:<type>"
                                      << ""
                                      << "" << usual << "88%1";
        QTest::newRow("version") << "app:v2:unread:<user>:<type>"
                                 << ""
                                 << "" << usual << "88%1";
        QTest::newRow("separator in users") << "unread:<user>:<type>"
                                            << ""
                                            << "cnt:<user>:<type>" << usual << "%1:77%1";
        QTest::newRow("and type first") << "unread:<type>:<user>"
                                        << ""
                                        << "" << usual << "%1:77%1";
        QTest::newRow("mail addresses") << "unread:<type>:<user>"
                                        << ""
                                        << "" << usual << "a%1@example.com";
        QTest::newRow("uuids") << "unread:<user>:<type>"
                               << ""
                               << "" << usual << "3f%1-a%1b-4c%1";
        QTest::newRow("numbered types") << "unread:<user>:<type>"
                                        << ""
                                        << "cnt:<user>:<type>"
                                        << "1 2 3"
                                        << "8800%1";
        QTest::newRow("separator in types") << "unread_<user>_<type>"
                                            << ""
                                            << ""
                                            << "item order_paid"
                                            << "88%1";
        QTest::newRow("two-word types") << "unread:<user>:<type>"
                                        << ""
                                        << ""
                                        << "new_item order_paid"
                                        << "88%1";
        QTest::newRow("one type") << "unread:<user>:<type>"
                                  << ""
                                  << "cnt:<user>:<type>"
                                  << "trade"
                                  << "88%1";
        QTest::newRow("no type") << "app:unread:<user>"
                                 << ""
                                 << "app:cnt:<user>"
                                 << "unread"
                                 << "88%1";
        QTest::newRow("Chinese") << "未读:<user>:<type>"
                                 << ""
                                 << "计数:<user>:<type>"
                                 << "交易 物流"
                                 << "88%1";
    }

    void proposesTheTemplatesThatMadeTheKeys() {
        QFETCH(QString, set);
        QFETCH(QString, bloom);
        QFETCH(QString, counter);
        QFETCH(QString, types);
        QFETCH(QString, user);
        Patterns patterns{{KeyKind::Set, set.toStdString()},
                          {KeyKind::Filter, bloom.toStdString()},
                          {KeyKind::Counter, counter.toStdString()}};
        std::erase_if(patterns, [](const auto& entry) { return entry.second.empty(); });
        const auto names = surveyNames(types);
        for (auto sample : {std::vector<SampledKey>(), unrelatedKeys()}) {
            const auto unrelated = std::ssize(sample);
            // As in a sample of a big keyspace, no user is met twice.
            int number = 100;
            for (const auto& [kind, pattern] : patterns) {
                for (std::size_t i = 0; i < 60; ++i) {
                    const auto name = user.arg(++number).toStdString();
                    sample.push_back(sampledAs(kind, KeyTemplate(pattern).expand(name, names[i % names.size()])));
                }
            }
            const auto proposal = ops::proposeLayout(sample);
            QVERIFY(proposal.templates);
            for (const auto& [kind, pattern] : proposal.templates->patterns) {
                QCOMPARE(pattern, patterns.contains(kind) ? patterns.at(kind) : "");
            }
            QCOMPARE(proposal.templates->patterns.size(), patterns.size());
            QCOMPARE(proposal.types, names);
            QCOMPARE(ops::previewLayout(sample, proposal.templates, proposal.types).other, unrelated);
        }
    }

    void readsAHandfulOfKeys() {
        std::vector<SampledKey> sample;
        for (const auto& name : surveyNames("unread:42:trade unread:42:item unread:42:refund unread:7:trade")) {
            sample.push_back(sampledAs(KeyKind::Set, name));
        }
        const auto proposal = ops::proposeLayout(sample);
        QVERIFY(proposal.templates);
        QCOMPARE(proposal.templates->patterns.at(KeyKind::Set), "unread:<user>:<type>");
    }

    void tiesSetsAndFiltersOfDifferentTypesByTheirCounters() {
        std::vector<SampledKey> sample;
        for (int user = 8800; user < 8820; ++user) {
            const std::string name = std::to_string(user);
            sample.push_back(sampledAs(KeyKind::Set, "unread:" + name + ":trade"));
            sample.push_back(sampledAs(KeyKind::Counter, "cnt:" + name + ":trade"));
            sample.push_back(sampledAs(KeyKind::Filter, "bf:" + name + ":item"));
            sample.push_back(sampledAs(KeyKind::Counter, "cnt:" + name + ":item"));
        }
        const auto proposal = ops::proposeLayout(sample);
        QCOMPARE(proposal.types, surveyNames("item trade"));
        QCOMPARE(ops::previewLayout(sample, proposal.templates, proposal.types).other, 0);
    }

    void proposesNothingForUnrelatedKeys() {
        QVERIFY(!ops::proposeLayout(unrelatedKeys()).templates);
        QVERIFY(!ops::proposeLayout({}).templates);
    }

    void knowsOurOwnLayout() {
        TestFleet servers;
        const auto fleet = servers.open(Scheme::Bloom);
        fill(servers.open()->store(), "44", "trade", 3);
        QCOMPARE(ops::previewLayout(ops::sampleKeys(*fleet), {}, {}).matched[KeyKind::Packed], 1);
        fill(fleet->store(), "42", "trade", 3);
        fill(fleet->store(), "43", "item", 3);
        const auto proposal = ops::proposeLayout(ops::sampleKeys(*fleet));
        QVERIFY(!proposal.templates);
        QCOMPARE(proposal.types, surveyNames("item trade"));
    }

    void findsHowARealRingIsSharded() {
        TestFleet servers(3);
        servers.spec.config.readOnly = true;
        const redis::Ring ring(servers.spec.config.servers);
        for (const auto shardBy : {redis::ShardBy::Key, redis::ShardBy::User}) {
            servers.flush();
            for (int i = 0; i < 40; ++i) {
                const std::string user = std::to_string(50000 + i);
                const std::string list = user + (i % 2 == 0 ? ":trade" : ":item");
                const auto write = [&](const char* verb, const std::string& key, const std::string& value) {
                    servers.server(ring.shardOf(shardBy == redis::ShardBy::Key ? key : user)).call({verb, key, value});
                };
                write("SADD", "unread:" + list, "1");
                write("SET", "bf:" + list, std::string("\0\x80\0", 3));
                write("SET", "cnt:" + list, "12");
                write("SET", "name:" + list, "plain text");
            }
            const auto sample = ops::sampleKeys(*servers.open());
            QCOMPARE(sample.size(), 160);
            const auto proposal = ops::proposeLayout(sample);
            QVERIFY(proposal.templates);
            QVERIFY(proposal.templates->patterns == Patterns({{KeyKind::Set, "unread:<user>:<type>"},
                                                              {KeyKind::Filter, "bf:<user>:<type>"},
                                                              {KeyKind::Counter, "cnt:<user>:<type>"}}));
            const Config suggested = ops::checkConnection(servers.spec).suggested.value();
            QCOMPARE(suggested.servers.shardBy, shardBy);
            QVERIFY(suggested.servers.endpoints == servers.spec.config.servers.endpoints);
            FleetSpec reordered = servers.spec;
            std::ranges::rotate(reordered.config.servers.endpoints, reordered.config.servers.endpoints.begin() + 1);
            QVERIFY(ops::checkConnection(reordered).suggested.value().servers == suggested.servers);
        }
    }

    void boundsTheSampleAndOutlivesADeadServer() {
        TestFleet servers(2);
        servers.server(0).call({"EVAL", "for i = 1, 20000 do redis.call('SET', 'k' .. i, i) end", "0"});
        servers.server(1).kill();
        const auto size = ops::sampleKeys(*servers.open()).size();
        QVERIFY(size >= 3000 && size < 4000);
        servers.server(0).kill();
        VERIFY_FAILS(ops::sampleKeys(*servers.open()), Unreachable, servers.server(0).address());
    }

    void previewsMatchesAndWrongTypes() {
        const std::vector sample{sampledAs(KeyKind::Set, "unread:a:b:trade"), sampledAs(KeyKind::Set, "unread:1:other"),
                                 sampledAs(KeyKind::Counter, "unread:2:trade")};
        const KeyTemplates templates{{{KeyKind::Set, "unread:<user>:<type>"}}};
        const auto preview = ops::previewLayout(sample, templates, {"trade"});
        QCOMPARE(preview.rows[0].parsed, ParsedKey(KeyKind::Set, "a:b", "trade"));
        QCOMPARE(preview.matched.at(KeyKind::Set), 1);
        QCOMPARE(preview.other, 1);
        QCOMPARE(preview.wrongType, 1);
        VERIFY_FAILS(ops::previewLayout(sample, KeyTemplates{{{KeyKind::Set, "unread:"}}}, {}), InvalidInput, "<user>");
    }
};

UNREAD_SUITE(KeySurveyTest)

} // namespace unread::test

#include "key_survey_test.moc"
