#include "ops/lists/census/census_query.h"
#include "ops/lists/census/list_table_builder.h"
#include "support/suite.h"

#include <random>

#include <QJsonDocument>

using namespace unread;
using namespace unread::ops;

class CensusQueryTest : public QObject {
    Q_OBJECT

    static std::vector<ListInfo> randomLists() {
        std::mt19937_64 random(7);
        const auto below = [&](std::uint64_t limit) { return static_cast<std::int64_t>(random() % limit); };
        std::vector<ListInfo> lists;
        for (int i = 0; i < 6000; ++i) {
            ListInfo list{{std::to_string(below(3000)), "type" + std::to_string(below(1500))},
                          allSchemes.at(random() % 4)};
            list.count = below(50) == 0 ? below(1ULL << 40U) : below(200);
            list.setSize = list.scheme == Scheme::Set ? std::optional(below(70'000)) : std::nullopt;
            list.fillRatio =
                list.scheme == Scheme::Bloom ? std::optional(static_cast<double>(below(101)) / 100) : std::nullopt;
            list.estimatedBytes = below(2) == 0 ? 312 : below(9'000'000);
            list.ttl = below(9) == 0 ? std::nullopt : std::optional(Millis(below(604'800) * 1000));
            list.ttl = below(20) == 0 ? Millis(below(1ULL << below(35)) * 1000) : list.ttl;
            lists.push_back(list);
        }
        return lists;
    }

    static Census randomCensus() {
        ListTableBuilder builder;
        std::ranges::for_each(randomLists(), [&](const ListInfo& list) { builder.add(list); });
        return {std::move(builder).finish()};
    }

    static std::optional<double> figure(const ListRow& row, ListColumn column) {
        switch (column) {
        case ListColumn::User:
            return parseNumber<int>(row.user);
        case ListColumn::Count:
            return row.count;
        case ListColumn::SetSize:
            return row.setSize;
        case ListColumn::FillRatio:
            return row.fillRatio;
        case ListColumn::Ttl:
            return row.ttl ? std::optional<double>(row.ttl->count()) : std::nullopt;
        default:
            return row.estimatedBytes;
        }
    }

private Q_SLOTS:
    void theTableGivesBackWhatItTookOnce() {
        ListTableBuilder builder;
        ListInfo list{{std::string("a\0\xff", 3), "trade"}, Scheme::Bloom, 5'000'000'000};
        list.fillRatio = 0.35;
        list.lacksLifetime = true;
        QVERIFY(builder.add(list));
        QVERIFY(!builder.add(list));
        list.misplaced = true;
        list.count = 3;
        QVERIFY(builder.add(list));
        const ListTable table = std::move(builder).finish();
        QCOMPARE(table.userCount(), 1U);
        QCOMPARE(table.listsOf(list.id.user).size(), 2U);
        QCOMPARE(table[0].count, 5'000'000'000);
        QCOMPARE(table[1].count, 3);
        QVERIFY(table[1].user == list.id.user && table[1].fillRatio == 0.35 && table[1].misplaced);
        QVERIFY(table[1].lacksLifetime && !table[1].ttl && !table[1].setSize && !table[1].bytesMeasured);
    }

    void figuresOfEverySizeComeBackUnderTheirUser() {
        std::map<std::string, std::vector<ListInfo>> byUser;
        for (const ListInfo& list : randomLists()) {
            if (auto& own = byUser[list.id.user]; std::ranges::count(own, list.id, &ListInfo::id) == 0) {
                own.push_back(list);
            }
        }
        const ListTable table = randomCensus().table;
        std::int64_t usersWith150 = 0;
        for (const auto& [user, lists] : byUser) {
            const auto rows = table.listsOf(user);
            QCOMPARE(rows.size(), lists.size());
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const auto all = [](const ListRow& row) {
                    return std::tuple(row.user, row.type, row.scheme, row.count, row.setSize, row.fillRatio,
                                      row.estimatedBytes, row.ttl);
                };
                QVERIFY(all(table[rows[i]]) == all(rowOf(lists[i])));
            }
            usersWith150 += std::ranges::any_of(lists, [](const ListInfo& list) { return list.count >= 150; }) ? 1 : 0;
        }
        QCOMPARE(table.usersWithCountOf(150), usersWith150);
        QVERIFY(table.listsOf("nobody").empty());
    }

    void sortsByEveryFigureWithTheUnknownLast() {
        const Census census = randomCensus();
        for (const ListColumn column : {ListColumn::User, ListColumn::Count, ListColumn::SetSize, ListColumn::FillRatio,
                                        ListColumn::Bytes, ListColumn::Ttl}) {
            for (const bool descending : {false, true}) {
                std::vector<ListTable::Index> expected(census.table.size());
                std::iota(expected.begin(), expected.end(), 0);
                std::ranges::stable_sort(expected, {}, [&](ListTable::Index index) {
                    const auto value = figure(census.table[index], column);
                    return std::pair(!value, value.value_or(0) * (descending ? -1 : 1));
                });
                QCOMPARE(queryCensus(census, {}, {column, descending}).rows, expected);
                for (const std::size_t most : {5900U, 3000U, 40U, 2U, 0U}) {
                    const CensusView first = queryCensus(census, {}, {column, descending, most});
                    expected.resize(most);
                    QCOMPARE(first.rows, expected);
                    QCOMPARE(first.matching(), std::ssize(census.table));
                }
            }
        }
        const auto byType = queryCensus(census, {}, {ListColumn::Type, false}).rows;
        QVERIFY(std::ranges::is_sorted(byType, {}, [&](ListTable::Index index) { return census.table[index].type; }));
    }

    void filtersAndTotals() {
        const Census census = randomCensus();
        const CensusView view = queryCensus(census, {.minFill = 0.5, .fillBelow = 0.55}, {});
        std::size_t expected = 0;
        std::map<std::string_view, std::int64_t> bytesByUser;
        for (ListTable::Index i = 0; i < census.table.size(); ++i) {
            const ListRow row = census.table[i];
            expected += row.fillRatio >= 0.5 && row.fillRatio < 0.545 ? 1U : 0U;
            bytesByUser[row.user] += row.estimatedBytes;
        }
        QVERIFY(expected > 20);
        QCOMPARE(view.rows.size(), expected);

        const auto biggest = std::ranges::max_element(bytesByUser, {}, [](const auto& entry) { return entry.second; });
        const auto top = biggestUsers(census, {}, 3);
        QCOMPARE(top.size(), 3U);
        QCOMPARE(top[0].user, std::string(biggest->first));
        const CensusView own = queryCensus(census, {.users = {top[0].user}}, {});
        QCOMPARE(own.bytes, biggest->second);
        QCOMPARE(own.users, 1);
        QVERIFY(queryCensus(Census(), {}, {}).rows.empty());
    }

    void aSelectionSurvivesTheJournalAndRefusesNonsense() {
        const Selection selection{.users = {std::string("\0\xff\\x41\"用", 10)},
                                  .types = {"trade"},
                                  .schemes = {Scheme::Set, Scheme::Packed},
                                  .instances = {"[::1]:6379"},
                                  .minSize = 500,
                                  .minFill = 0.25,
                                  .minIdle = std::chrono::days(3)};
        const auto stored = QJsonDocument(selection.toJson()).toJson();
        QVERIFY(Selection::fromJson(QJsonDocument::fromJson(stored).object()) == selection);
        QCOMPARE((Selection{.schemes = {Scheme::Set}, .instances = {"a:1"}, .minSize = 500}.describe()),
                 "set lists of 500 or more on a:1");
        VERIFY_FAILS(Selection{.minFill = 60}.validate(), InvalidInput, "between 0 and 1");
        VERIFY_FAILS(Selection{.users = {""}}.validate(), InvalidInput, "user");
    }
};

UNREAD_SUITE(CensusQueryTest)
#include "census_query_test.moc"
