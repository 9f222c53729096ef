#include "support/suite.h"
#include "ui/widgets/table_model.h"

#include <QAbstractItemModelTester>

#include <random>

namespace unread::test {

class TableModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void staysSortedAndKeepsHeldRowsThroughRandomRefreshes() {
        using Row = std::pair<int, std::optional<std::int64_t>>;
        ui::RowModel<Row> model({{{"Figure"}, [](const Row& row) { return ui::countCell(row.second); }}}, nullptr,
                                [](const Row& row) { return QString::number(row.first); });
        const QAbstractItemModelTester tester(&model);
        model.sort(0, Qt::DescendingOrder);
        std::mt19937 random(7);
        for (int round = 0; round < 200; ++round) {
            std::map<int, QPersistentModelIndex> held;
            for (int row = 0; row < model.rowCount(); ++row) {
                held[model.at(row).first] = model.index(row, 0);
            }
            std::vector<Row> rows;
            for (int key = 0; key < 12; ++key) {
                if (random() % 3 > 0) {
                    rows.emplace_back(key,
                                      random() % 5 > 0 ? std::optional<std::int64_t>(random() % 2000) : std::nullopt);
                }
            }
            model.setRows(rows);
            QCOMPARE(model.rowCount(), std::ssize(rows));
            for (int row = 1; row < model.rowCount(); ++row) {
                QVERIFY(model.at(row - 1).second >= model.at(row).second);
            }
            for (const auto& [key, index] : held) {
                QCOMPARE(index.isValid(), std::ranges::count(rows, key, &Row::first) == 1);
                QVERIFY(!index.isValid() || model.at(index.row()).first == key);
            }
        }
    }
};

UNREAD_SUITE(TableModelTest)

} // namespace unread::test

#include "table_model_test.moc"
