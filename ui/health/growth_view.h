#pragma once

#include "ops/health/history/history.h"
#include "ops/support/async.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

class QPushButton;

namespace unread::ui {

class Banner;
class Card;
class Segments;
class Session;
class StateView;
class TimeAxis;
class TimeChart;

/// Memory by type and by scheme, from one stored census to the next, over a period of choice.
class GrowthView : public QWidget {
    Q_OBJECT

public:
    explicit GrowthView(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// One type or scheme, with a figure for each census.
    struct Part {
        QString name{};
        Color color = Color::Series1;
        std::vector<std::int64_t> bytes{};
        std::int64_t lists = 0; ///< In the last.
    };

    struct Half {
        Card* card;
        TimeChart* chart;
        RowModel<Part>* model;
    };

    Half makeHalf(const QString& name, const QString& title, const QString& noun);

    void reload();
    void exportTo(const QString& path);
    void present(const std::vector<ops::CensusTotals>& totals);
    static void presentHalf(const Half& half, std::vector<Part> parts, const std::vector<ops::CensusTotals>& totals);

    Session& session_;
    TimeAxis* axis_;
    Half types_;
    Half schemes_;
    StateView* view_;
    Segments* period_;
    QPushButton* export_;
    Banner* outcome_;
    std::vector<ops::CensusTotals> shown_;
    ops::LatestTask reading_{this};
    ops::LatestTask exporting_{this};
};

} // namespace unread::ui
