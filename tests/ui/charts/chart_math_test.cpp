#include "ops/health/history/history.h"
#include "support/suite.h"
#include "ui/fleet/trends.h"

#include <cmath>

namespace unread::test {

class ChartMathTest : public QObject {
    Q_OBJECT

    static QString labelsUpTo(ui::Unit unit, double high) {
        QStringList labels;
        for (const ui::Tick& tick : ui::roundTicks(unit, 0, ui::roundTop(unit, high, 4), 4)) {
            labels.append(tick.label);
        }
        return labels.join('|');
    }

private Q_SLOTS:
    void ticksAreRound() {
        QCOMPARE(labelsUpTo(ui::Unit::Bytes, 1 << 30), "0|256 MiB|512 MiB|768 MiB|1 GiB");
        QCOMPARE(labelsUpTo(ui::Unit::Count, 1730), "0|500|1k|1.5k|2k");
        QCOMPARE(labelsUpTo(ui::Unit::Count, 0), "0|1");
        QCOMPARE(labelsUpTo(ui::Unit::Ratio, 0.93), "0%|25%|50%|75%|100%");
        QCOMPARE(labelsUpTo(ui::Unit::Milliseconds, 0.3), "0|0.1 ms|0.2 ms|0.3 ms");
    }

    void thinningKeepsPeaksAndGaps() {
        QList<QPointF> points;
        for (int x = 0; x < 10'000; ++x) {
            points.append(QPointF(x, x == 1234 ? 900 : x == 7000 ? std::nan("") : x % 7));
        }
        const auto runs = ui::thinnedRuns(points, 0, 10'000, 100);
        QCOMPARE(runs.size(), 2U);
        QVERIFY(runs[0].size() + runs[1].size() <= 204);
        QVERIFY(runs[0].contains(QPointF(1234, 900)));
        QVERIFY(runs[0].back().x() < 7000 && runs[1].front().x() > 7000);
    }

    void aLateLookIsNoDipButAnOutageIsAGap() {
        const auto at = [](int second, bool afterGap = false) {
            return ops::HistoryPoint{.time = Timestamp(std::chrono::seconds(second)),
                                     .usedBytes = 1,
                                     .operationsPerSecond = 10,
                                     .afterGap = afterGap};
        };
        const ops::HistoryRange range{
            Millis(1000), {{"a:1", {at(1), at(2), at(3), at(60, true)}}, {"b:1", {at(1), at(3), at(60, true)}}}};
        const ui::Trends trends = ui::trendsOf(range, {});
        QCOMPARE(trends.operations.size(), 5);
        QCOMPARE(trends.operations[1], QPointF(2000, 20));
        QVERIFY(std::isnan(trends.operations[3].y()));
        QVERIFY(std::isnan(trends.memory.at("b:1")[2].y()));
        QCOMPARE(ui::trendsOf(range, "b:1").operations[0].y(), 10);
    }
};

UNREAD_SUITE(ChartMathTest)

} // namespace unread::test

#include "chart_math_test.moc"
