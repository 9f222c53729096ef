#include "core/move/move_fixture.h"
#include "ops/lists/census/census.h"
#include "ops/settings/key_survey.h"
#include "support/cli_fleet.h"
#include "support/key_fixture.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// Services that keep sorted sets, lists, hashes or bare counters of their own.
class ShapesTest : public QObject {
    Q_OBJECT

    static constexpr int users = 30;
    /// Ann's list takes several pages.
    static constexpr int annsCount = 1300;

    /// Synthetic lists on two shards, which are placed by key. User N has N + 1 unread.
    struct Service {
        Service() {
            QFETCH_GLOBAL(const QString, name);
            QFETCH_GLOBAL(const QString, pattern);
            shape = storedSchemeNames.parse(name.toStdString());
            type = shape == Scheme::Hash ? "c7" : "inbox";
            keyPattern = pattern.toStdString();
            const KeyKind kind = traitsOf(shape).holder;
            arguments = fileOf(servers, "shard_by = 'key'\n" +
                                            std::string(shape == Scheme::Hash ? "" : "[unread]\ntypes = ['inbox']\n") +
                                            "[keys]\n" + std::string(keyKindNames(kind)) + " = '" + keyPattern + "'\n");
            spec = loadFleetFile(arguments.last().toStdString());
            ops::Fleet fleet(spec);
            for (int user = 0; user < users; ++user) {
                give(fleet, std::to_string(user), user + 1);
            }
            give(fleet, "ann", annsCount);
        }

        [[nodiscard]] std::string keyOf(const std::string& user) const {
            return QString::fromStdString(keyPattern).replace("<user>", QString::fromStdString(user)).toStdString();
        }

        /// Message N came N minutes ago. A list holds its first id twice.
        void give(ops::Fleet& fleet, const std::string& user, int count) const {
            Texts words = shape == Scheme::Hash      ? Texts{"HSET", keyOf(user), type, std::to_string(count)}
                          : shape == Scheme::Counter ? Texts{"SET", keyOf(user), std::to_string(count)}
                          : shape == Scheme::List    ? Texts{"RPUSH", keyOf(user), idOf(1)}
                                                     : Texts{"ZADD", keyOf(user)};
            for (int number = 1; hasIds() && number <= count; ++number) {
                if (shape == Scheme::SortedSet) {
                    words.push_back(std::to_string(unixMillis(start - 1min * number)));
                }
                words.push_back(idOf(number));
            }
            callByKey(fleet, words);
        }

        [[nodiscard]] bool hasIds() const { return shape == Scheme::SortedSet || shape == Scheme::List; }
        [[nodiscard]] auto dump() {
            return std::pair(servers.server(0).dumpBesideJobLog(), servers.server(1).dumpBesideJobLog());
        }

        const Timestamp start = systemTime();
        TestFleet servers{2};
        Scheme shape = Scheme::SortedSet;
        std::string type;
        std::string keyPattern;
        QStringList arguments;
        FleetSpec spec;
    };

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("pattern");
        const auto add = [](Scheme shape, const char* pattern) {
            const std::string name(storedSchemeNames(shape));
            QTest::newRow(name.c_str()) << QString::fromStdString(name) << pattern;
        };
        add(Scheme::SortedSet, "uid:<user>:notifications:unread");
        add(Scheme::List, "feed:<user>:unseen");
        add(Scheme::Hash, "unread:<user>");
        add(Scheme::Counter, "badge:<user>");
    }

    void areCountedByACensusAndByInspect() {
        Service service;
        ops::Fleet fleet(service.spec);
        const auto census = ops::takeCensus(fleet, {});
        QCOMPARE(census->problems, 0);
        QCOMPARE(census->byScheme.at(service.shape).lists, users + 1);
        QCOMPARE(census->users.value, users + 1);
        for (ops::ListTable::Index index = 0; index < census->table.size(); ++index) {
            const ops::ListRow row = census->table[index];
            QCOMPARE(row.count, row.user == "ann" ? annsCount : std::stoi(std::string(row.user)) + 1);
            QVERIFY(row.type == service.type);
        }
        QCOMPARE(census->badgesAtCap, 1);
        QCOMPARE(census->usersAtCap, 1);
        QCOMPARE(census->badges.at(2), 4);
        QCOMPARE(census->ages.total(), service.shape == Scheme::SortedSet ? annsCount + users * (users + 1) / 2 : 0);

        QCOMPARE(firstList(service.arguments, "ann")["count"], annsCount);
        QCOMPARE(fleet.store().count("7", service.type), 8);
        QCOMPARE(fleet.store().total("nobody"), 0);
        VERIFY_EXIT(runOn(service.arguments, "plan"), 0);
        QCOMPARE(findingsOf(service.arguments, "damaged-list"), "");
    }

    void areProposedFromTheirKeys() {
        Service service;
        const auto proposal = ops::proposeLayout(ops::sampleKeys(*service.servers.open()));
        QVERIFY(proposal.templates);
        QVERIFY(proposal.templates->shape() == service.shape);
        FleetSpec proposed = service.spec;
        proposed.config.keys = proposal.templates;
        proposed.config.settings.types = proposal.types;
        QCOMPARE(ops::Fleet(proposed).store().total("7"), 8);
    }

    void areNeverWritten() {
        Service service;
        const auto before = service.dump();
        for (const char* command : {"migrate --all --to timed", "clear --all", "cleanup --all"}) {
            const CliResult refused = runOn(service.arguments, command + QString(" --apply"));
            QVERIFY(refused.status != 0);
            VERIFY_CONTAINS(refused.out + refused.err, "only the service's own code changes");
        }
        ops::Fleet fleet(service.spec);
        VERIFY_FAILS(fleet.store().record("7", service.type, "new"), Unsupported, "own code");
        VERIFY_FAILS(fleet.store().markRead("7", service.type), Unsupported, "own code");
        QVERIFY(service.dump() == before);
    }

    void aKeyOfAnotherTypeHasNoCount() {
        Service service;
        ops::Fleet fleet(service.spec);
        callByKey(fleet, {"SADD", service.keyOf("odd"), "x"});
        QCOMPARE(ops::takeCensus(fleet, {})->problems, 1);
        QVERIFY(!attempt([&] { return fleet.store().count("odd", service.type); }).ok());
    }

    void areHeldAgainstAnExport() {
        Service service;
        std::string rows = "user,type,id,time\n";
        for (int user = 0; user < users; ++user) {
            // User 7 has a message that Redis lacks.
            for (int number = 1; number <= user + (user == 7 ? 2 : 1); ++number) {
                rows += std::to_string(user) + "," + service.type + "," + idOf(number) + "," +
                        std::to_string(unixMillis(service.start - 1min * number) / 1000) + "\n";
            }
        }
        const QString wrong = scratchFile("", "wrong.csv");
        const CliResult found = runOn(service.arguments, "audit " + scratchFile(rows) + " --as-of now --csv " + wrong);
        VERIFY_EXIT(found, 1);
        const QString listed = QString::fromStdString(contentsOf(wrong));
        QCOMPARE(listed.count('\n'), 3);
        QVERIFY2(listed.contains("\n7,") && listed.contains("\nann,"), qPrintable(listed));
    }

    void keepTheirLifetimesAndLeaveOtherValuesAlone() {
        Service service;
        ops::Fleet fleet(service.spec);
        const std::string lastRead = std::to_string(unixMillis(service.start) / 1000);
        if (service.shape == Scheme::Counter) {
            callByKey(fleet, {"SET", "badge:7:last_read", lastRead});
        } else if (service.shape == Scheme::Hash) {
            callByKey(fleet, {"HSET", "unread:7", "updated_at", lastRead});
        }
        callByKey(fleet, {"EXPIRE", service.keyOf("7"), "3600"});
        QCOMPARE(ops::takeCensus(fleet, {})->lists.value, users + 1);
        TestFleet fresh;
        fresh.spec.config.settings.types = service.spec.config.settings.types;
        const MoveFiles move(service.spec, inScheme(fresh.spec, Scheme::Timed));
        move.take("copy --apply --full-speed");
        move.take("switch --apply");
        move.take("finish --apply --drop-old");
        Operator after(fresh.spec);
        QCOMPARE(after.store().total("7"), 8);
        QVERIFY(after.list("7", service.type).ttl > 50min && after.list("7", service.type).ttl <= 1h);
        QCOMPARE(callByKey(fleet, {"EXISTS", "badge:7:last_read"}).integer(), service.shape == Scheme::Counter ? 1 : 0);
    }

    void moveToEverySchemeThatIsBounded() {
        Service service;
        for (const Scheme scheme : {Scheme::Packed, Scheme::Timed}) {
            TestFleet fresh(3);
            fresh.spec.config.settings.types = service.spec.config.settings.types;
            const MoveFiles move(service.spec, inScheme(fresh.spec, scheme));
            move.take("copy --apply --full-speed");
            QCOMPARE(move.take("compare")["different"], 0);
            Operator after(fresh.spec);
            for (int user = 0; user < users; ++user) {
                QCOMPARE(after.store().count(std::to_string(user), service.type), user + 1);
            }
            QCOMPARE(after.store().badge(after.store().count("ann", service.type)), "99+");
            QCOMPARE(after.list("7", service.type).scheme, scheme);
            QCOMPARE(after.store().contains("7", service.type, idOf(3)), service.hasIds());
            if (scheme == Scheme::Packed) {
                move.take("back --apply");
                continue;
            }
            move.take("switch --apply");
            const int dropped = move.take("finish --apply --drop-old")["dropped"]["job"].toInt();
            for (const std::size_t shard : {0U, 1U}) {
                QCOMPARE(keysMatching(service.servers.server(shard), service.keyOf("*")), 0);
            }
            VERIFY_EXIT(runCli({"--fleet", move.from, "undo", QString::number(dropped), "--apply"}), 0);
            QCOMPARE(firstList(service.arguments, "ann")["count"], annsCount);
            QCOMPARE(firstList(service.arguments, "7")["count"], 8);
            if (service.shape == Scheme::SortedSet) {
                // The times came along, so a read up to three and a half minutes ago leaves the three newest.
                after.store().markRead("7", service.type, service.start - 210s);
                QCOMPARE(after.store().count("7", service.type), 3);
            }
        }
    }
};

UNREAD_SUITE(ShapesTest)
#include "shapes_test.moc"
