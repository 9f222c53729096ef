#include "ops/operations/id_list.h"
#include "ops/operations/operations.h"
#include "support/job_fixture.h"
#include "support/suite.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class ExplainTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<std::string>;
    const ListId list_{"ann", "trade"};

    static Ids idsFrom(std::int64_t first, std::int64_t count) {
        Ids ids;
        for (std::int64_t i = 0; i < count; ++i) {
            ids.push_back(idOf(first + i));
        }
        return ids;
    }

    static Ids pasted(std::string text, std::string type = "trade") {
        LineReader lines(std::move(text), "paste");
        return readIds(lines, {"7", std::move(type)});
    }

    IdComparison compare(const JobFixture& rig, const Ids& unread) const {
        return explainList(*rig.fleet, list_, unread).ids.value_or(IdComparison());
    }

    /// Gives the count afterwards.
    static std::int64_t correct(const JobFixture& rig, const Correction& correction) {
        (void)Operations(rig.fleet, {.journal = rig.journalPath()}).correct(correction, "");
        return rig.store().count("ann", "trade");
    }

private Q_SLOTS:
    void findsTheMissingAndTheExtra_data() {
        QTest::addColumn<Scheme>("scheme");
        for (const Scheme scheme : allSchemes) {
            QTest::newRow(std::string(schemeNames(scheme)).c_str()) << scheme;
        }
    }

    void findsTheMissingAndTheExtra() {
        QFETCH(const Scheme, scheme);
        const JobFixture rig(2, scheme);
        fill(rig.store(), "ann", "trade", 7);
        const Ids unread = idsFrom(3, 6);
        const IdComparison ids = compare(rig, unread);
        QCOMPARE(ids.counted, idsFrom(3, 4));
        QCOMPARE(ids.missing, idsFrom(7, 2));
        QCOMPARE(ids.extra, 3);
        QCOMPARE(ids.extraIds.size(), traitsOf(scheme).listsIds ? 3U : 0U);
        QCOMPARE(explainList(*rig.fleet, list_, unread).verdict.english(),
                 "The badge reads 7 and should read 6: it is too high.");
        QCOMPARE(ids.corrections.size(), traitsOf(scheme).listsIds ? 2U : 1U);
        QCOMPARE(ids.corrections.back().kind,
                 traitsOf(scheme).listsIds ? Correction::Kind::RetractExtra : Correction::Kind::Rebuild);

        if (ids.corrections.size() > 1) {
            QCOMPARE(correct(rig, ids.corrections[0]), 9);
            VERIFY_FAILS(correct(rig, ids.corrections[1]), Busy, "explain it again");
        }
        QCOMPARE(correct(rig, compare(rig, unread).corrections.at(0)), 6);
        const IdComparison after = compare(rig, unread);
        QCOMPARE(after.counted, unread);
        QVERIFY(after.badgeIsRight && after.extra == 0 && after.corrections.empty());
    }

    void idsThatAClearForgotAreNotRecordedTwice_data() { findsTheMissingAndTheExtra_data(); }

    void idsThatAClearForgotAreNotRecordedTwice() {
        QFETCH(const Scheme, scheme);
        JobFixture rig(1, scheme);
        fill(rig.store(), "ann", "trade", 5);
        fill(rig.store(), "bob", "trade", 5);
        const JobReport job = rig.run(clearing({.users = {"ann"}}));
        fill(rig.store(), "ann", "trade", 2, 5);
        const IdComparison right = compare(rig, idsFrom(0, 7));
        QCOMPARE(right.missing.size(), 5U);
        QVERIFY(right.badgeIsRight && right.extra == 0 && right.corrections.empty());
        const IdComparison low = compare(rig, idsFrom(0, 8));
        QCOMPARE(low.corrections.size(), 1U);
        QCOMPARE(correct(rig, low.corrections[0]), 8);

        const Operations operations(rig.fleet, {.journal = rig.journalPath()});
        QCOMPARE(operations.jobsOf("ann", "trade").touched.at(1).name, job.name);
        QVERIFY(operations.jobsOf("ann", "item").touched.empty());
        QVERIFY(operations.jobsOf("bob").touched.empty());
        QVERIFY(operations.jobsOf("an").touched.empty());
    }

    void recordingNeverTakesABadgePastTheDatabase() {
        JobFixture rig(1, Scheme::Bloom);
        fill(rig.store(), "ann", "trade", 4);
        VERIFY_DONE(rig.run(clearing()));
        fill(rig.store(), "ann", "trade", 56, 4);
        for (const Correction& correction : compare(rig, idsFrom(0, 60)).corrections) {
            QCOMPARE(correct(rig, correction), 60);
        }
        QCOMPARE(rig.store().count("ann", "trade"), 60);
    }

    void aBadgeAtTheCapIsLeftAlone() {
        const JobFixture rig(1, Scheme::Packed);
        fill(rig.store(), "ann", "trade", 150);
        const IdComparison ids = compare(rig, idsFrom(0, 150));
        QVERIFY(ids.badgeIsRight && ids.corrections.empty());
    }

    void aBigSetIsPagedThrough() {
        const JobFixture rig(1, Scheme::Set);
        fill(rig.store(), "ann", "trade", 12'000);
        const IdComparison ids = compare(rig, idsFrom(11'990, 20));
        QCOMPARE(ids.counted.size(), 10U);
        QCOMPARE(ids.extra, 11'990);
        QCOMPARE(ids.extraIds.size(), IdComparison::mostExtraNamed);
    }

    void aRebuildOnAFullServerLosesNothing() {
        JobFixture rig(1, Scheme::Packed);
        fill(rig.store(), "ann", "trade", 5);
        rig.servers.server().makeFull();
        VERIFY_FAILS(correct(rig, compare(rig, idsFrom(0, 2)).corrections.at(0)), Busy, "memory");
        QCOMPARE(rig.store().count("ann", "trade"), 5);
    }

    void aPackedEntryHasItsDays() {
        const JobFixture rig(1, Scheme::Packed);
        const Timestamp earlier = systemTime() - std::chrono::days(3);
        (void)rig.store().record(std::vector<Message>{
            {"ann", "trade", "a", earlier}, {"ann", "trade", "b", earlier}, {"ann", "trade", "c"}});
        const auto days = explainList(*rig.fleet, list_, {}).days;
        QCOMPARE(days.size(), 2U);
        QCOMPARE(days[0].ids, 2);
        QCOMPARE(days[1].ids, 1);
        QVERIFY(days[0].begins == std::chrono::floor<std::chrono::days>(earlier));
        QVERIFY(days[0].expires == days[0].begins + std::chrono::days(8));
    }

    void idsAreReadAsPeoplePasteThem() {
        for (const char* text :
             {"11\n12\n", "\uFEFF11\r\n\r\n 12 \r\n11", "11, 12", "11\n12\nTotal", "id,amount\n11,5\n12,6\nTotal,11",
              "User,Type,ID\n7,trade,11\n8,trade,13\n7,item,14\n7,trade,12\n合计,,4", "```csv\nid\n11\n12\n```",
              "```\n11\n12\n```", "11，12", "{11,12}", "[11,\n12]", "bizId\n11\n12\n2 rows selected.",
              " order_no\n---------\n 11\n 12\n(2 行记录)", "[\"11\",\"12\"]", "('11', '12')", "[\n  11,\n  12\n]\n",
              "Unread orders\nuser_id;Order ID\n7;11\n7;12\n", " biz_id \n--------\n     11\n     12\n(2 rows)\n",
              "+----+---+\n| id | n |\n+----+---+\n| 11 | a |\n| 12 | b |\n+----+---+\n2 rows in set (0.00 sec)\n"}) {
            QVERIFY2(pasted(text) == (Ids{"11", "12"}), text);
        }
        QCOMPARE(pasted("'order 1'\n\"a,b\""), (Ids{"order 1", "a,b"}));
        QCOMPARE(pasted("id\n"), Ids());
        VERIFY_FAILS(pasted("type,id\nTRADE,11"), InvalidInput, "has types such as 'TRADE'");
        VERIFY_FAILS(pasted("user,id\nu7,11"), InvalidInput, "has users such as 'u7'");
        QCOMPARE(pasted("type,id\ncount,11\nTotal,1", "count"), Ids{"11"});
        VERIFY_FAILS(pasted("user,id\n7.0,11"), InvalidInput, "rewritten the user");
        VERIFY_FAILS(pasted("order_no\n11\n12"), InvalidInput, "line 1: 'order_no' is the only one without a digit");
        VERIFY_FAILS(pasted("id,biz_id\n1,11"), InvalidInput, "id, biz_id could each hold the ids");
        VERIFY_FAILS(pasted("7,11\n7,12"), InvalidInput, "may be several cells");
        VERIFY_FAILS(pasted("1 2 3"), InvalidInput, "may be several cells");
        VERIFY_FAILS(pasted("order_no\no-1\no-2"), InvalidInput, "may be a heading");
        VERIFY_FAILS(pasted("o-1\nsome_id\no-2"), InvalidInput, "'o-1' above it");
        VERIFY_FAILS(pasted("11\n5.288E+14"), InvalidInput, "line 2");
    }
};

UNREAD_SUITE(ExplainTest)
#include "explain_test.moc"
