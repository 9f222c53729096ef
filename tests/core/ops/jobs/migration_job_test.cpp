#include "ops/lists/census/pins.h"
#include "support/job_fixture.h"
#include "support/suite.h"
#include "unread/list_editor.h"

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class MigrationJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void allTwelveDirectionsKeepBadgesAndCanBeUndone() {
        JobFixture rig;
        for (const Scheme source : allSchemes) {
            for (const Scheme target : allSchemes) {
                if (source == target) {
                    continue;
                }
                rig.servers.flush();
                SchemeChoices(rig.fleet->keyspace()).setDefaultScheme(source);
                fill(rig.store(), "few", "trade", 3);
                fill(rig.store(), "few", "item", 99);
                fill(rig.store(), "many", "trade", 600);
                const ListFigures badges = badgesOf(*rig.fleet);
                const ListFigures contents = contentsOf(*rig.fleet);

                const JobReport waiting = rig.preview(migrating(target));
                QCOMPARE(waiting.totals.waiting, traitsOf(source).listsIds ? 0 : 3);
                const JobReport done = rig.run(migrating(target, {}, true));
                VERIFY_DONE(done);
                QCOMPARE(done.totals.changed, 3);
                QCOMPARE(badgesOf(*rig.fleet), badges);
                // A count without ids needs a counter.
                const bool countOnly = target == Scheme::Set && !traitsOf(source).listsIds;
                QCOMPARE(rig.list("few", "trade").scheme, countOnly ? Scheme::SetCounter : target);
                QCOMPARE(rig.store().contains("few", "trade", idOf(1)), traitsOf(source).listsIds);

                const JobReport undone = rig.run(undoing(done));
                VERIFY_DONE(undone);
                QCOMPARE(undone.totals.changed, 3);
                QCOMPARE(contentsOf(*rig.fleet), contents);
                QCOMPARE(SchemeChoices(rig.fleet->keyspace()).defaultScheme().scheme, source);
            }
        }
    }

    void thePreviewChangesNothingAndEstimatesMemory_data() {
        QTest::addColumn<JobSpec>("spec");
        QTest::addColumn<int>("longestList");
        QTest::newRow("clear") << clearing() << 1000;
        QTest::newRow("to packed") << migrating(Scheme::Packed) << 1000;
        QTest::newRow("to bloom") << migrating(Scheme::Bloom) << 1000;
        QTest::newRow("small sets to packed") << migrating(Scheme::Packed) << 5;
        QTest::newRow("small sets to bloom") << migrating(Scheme::Bloom) << 5;
        QTest::newRow("to set-counter") << migrating(Scheme::SetCounter) << 5;
    }

    void thePreviewChangesNothingAndEstimatesMemory() {
        QFETCH(JobSpec, spec);
        QFETCH(int, longestList);
        JobFixture rig(1);
        rig.populate(300, longestList);
        const auto stored = rig.servers.server().dump();
        const JobReport preview = rig.preview(spec);
        QVERIFY(!preview.applied() && !preview.id && preview.duration > Millis(0));
        QVERIFY(rig.servers.server().dump() == stored);
        QVERIFY(rig.journal.jobs(rig.fleet->spec()).empty());

        const JobReport done = rig.run(spec);
        VERIFY_DONE(done);
        QCOMPARE(done.totals.changed, preview.totals.changed);
        const auto ratio = [](std::int64_t a, std::int64_t b) {
            return static_cast<double>(a) / static_cast<double>(b);
        };
        const double memory = ratio(preview.totals.bytesFreed, done.totals.bytesFreed);
        QVERIFY2(std::abs(memory - 1) <= 0.10, qPrintable(QString::number(memory)));
        const double journal = ratio(preview.journalBytes, done.journalBytes);
        QVERIFY2(journal > 0.6 && journal < 1.5, qPrintable(QString::number(journal)));
        if (done.totals.bytesFreed < 0) {
            VERIFY_CONTAINS(preview.warnings.at(0), "more memory");
        }
    }

    void pinsAndTheDefaultFollowTheSelection() {
        JobFixture rig;
        SchemeChoices choices(rig.fleet->keyspace());
        const auto pins = [&] {
            std::string all;
            for (const SchemeChoice& pin : listPins(*rig.fleet).pins) {
                all += pin.user + "=" + pin.value + " ";
            }
            return all;
        };
        fill(rig.store(), "a", "trade", 2);
        fill(rig.store(), "b", "trade", 2);
        rig.run(migrating(Scheme::Bloom, {.users = {"a", "a", "nobody"}}));
        QCOMPARE(pins(), "a=bloom nobody=bloom ");
        rig.run(migrating(Scheme::Packed, {.users = {"b"}, .types = {"trade"}}));
        QCOMPARE(rig.list("b", "trade").scheme, Scheme::Packed);
        rig.run(migrating(Scheme::Set, {.users = {"nobody"}}));
        QCOMPARE(pins(), "a=bloom ");
        QVERIFY(!choices.defaultScheme().stored);

        const JobReport all = rig.run(migrating(Scheme::Packed));
        QCOMPARE(all.totals, (JobTotals{.matched = 2, .skipped = 2, .waiting = 1}));
        QCOMPARE(pins(), "");
        QCOMPARE(choices.defaultScheme().scheme, Scheme::Packed);
        rig.store().markRead("a");
        rig.store().record("a", "trade", "1");
        QCOMPARE(rig.list("a", "trade").scheme, Scheme::Packed);

        rig.run(undoing(all));
        QCOMPARE(pins(), "a=bloom ");
        QVERIFY(!choices.defaultScheme().stored);
    }

    void waitsForWritersOfADefaultThatWasJustSet() {
        JobFixture rig(1);
        rig.servers.spec.config.settings.defaultRefresh = Millis(400);
        const auto fleet = rig.servers.open(Scheme::Set);
        SchemeChoices(fleet->keyspace()).setDefaultScheme(Scheme::Packed);
        JobControl control;
        QCOMPARE_GE(runJob(*fleet, migrating(Scheme::Packed), nullptr, control).duration.count(), 400);
    }

    void saysThatPackedRoundsLifetimesUp() {
        VERIFY_CONTAINS(traitsOf(migrating(Scheme::Packed)).keeps, "A lifetime may grow");
        VERIFY_CONTAINS(traitsOf(migrating(Scheme::Bloom)).keeps, "badge and lifetime stays");
    }

    void namesTheUsersWhoHaveNoLists() {
        JobFixture rig;
        fill(rig.store(), "a", "trade", 50);
        QVERIFY(rig.preview(migrating(Scheme::Packed, {.users = {"a"}})).warnings.empty());
        const JobReport report = rig.preview(migrating(Scheme::Packed, {.users = {"uid", "a", "a\u00a0", "uid"}}));
        VERIFY_CONTAINS(report.warnings.at(0), "2 users of those named: 'a\u00a0', 'uid'");
    }

    void selectionsPickTheirLists() {
        JobFixture rig;
        const std::string first = rig.servers.userOn(0);
        const std::string second = rig.servers.userOn(1);
        fill(rig.store(), first, "trade", 50);
        fill(rig.store(), first, "item", 5);
        fill(rig.servers.open(Scheme::Bloom)->store(), second, "trade", 200);
        rig.servers.server(0).call({"EXPIRE", "ur:{" + first + "}:s:item", "3600"});
        const auto matched = [&](Selection selection) {
            return rig.preview(clearing(std::move(selection))).totals.matched;
        };
        QCOMPARE(matched({}), 3);
        QCOMPARE(matched({.users = {first}}), 2);
        QCOMPARE(matched({.lists = {{first, "item"}, {second, "item"}}}), 1);
        QCOMPARE(matched({.types = {"trade"}}), 2);
        QCOMPARE(matched({.schemes = {Scheme::Bloom}}), 1);
        QCOMPARE(matched({.instances = {rig.servers.server(0).url()}}), 2);
        QCOMPARE(matched({.users = {first, second}, .minSize = 50}), 2);
        QCOMPARE(matched({.minFill = 0.6}), 1);
        QCOMPARE(matched({.minIdle = std::chrono::days(3)}), 1);
        VERIFY_FAILS(matched({.types = {"trad"}}), InvalidInput, "unknown type");
        VERIFY_FAILS(matched({.instances = {"127.0.0.1:1"}}), InvalidInput, "no instance");
    }

    void aListIsChangedWhereItWasFound() {
        JobFixture rig;
        const std::string key = "ur:{" + rig.servers.userOn(0) + "}:";
        fill(rig.store(), rig.servers.userOn(0), "trade", 2);
        rig.servers.server(1).call({"SADD", key + "s:trade", "1", "2", "3"});
        const JobReport done = rig.run(clearing());
        QCOMPARE(done.totals.changed, 2);
        QCOMPARE(rig.servers.server(0).call({"GET", key + "c:trade"}).text(), "2");
        QCOMPARE(rig.servers.server(1).call({"GET", key + "c:trade"}).text(), "3");
        QCOMPARE(rig.run(undoing(done)).totals.changed, 2);
        QCOMPARE(rig.servers.server(1).integer({"SCARD", key + "s:trade"}), 3);
    }

    void aFullServerTakesAShrinkingMigrationAndRefusesAGrowingOne() {
        JobFixture rig(1);
        fill(rig.store(), "big", "trade", 5000);
        fill(rig.store(), "small", "trade", 1);
        rig.servers.server().makeFull();
        const JobReport report = rig.run(migrating(Scheme::Bloom, {.users = {"big", "small"}}));
        QCOMPARE(report.state, JobState::Incomplete);
        QCOMPARE(report.totals.changed, 1);
        QCOMPARE(report.remarks.at(0).list.user, "small");
        VERIFY_CONTAINS(report.remarks.at(0).text, "maxmemory");
        QCOMPARE(rig.store().count("big", "trade"), 5000);
        QCOMPARE(listPins(*rig.fleet).pins.size(), 2U);
    }
};

UNREAD_SUITE(MigrationJobTest)
#include "migration_job_test.moc"
