#pragma once

#include "ops/health/history/history.h"
#include "ops/support/async.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

namespace unread::ui {

class Card;
class Session;
class StateView;
class TimeAxis;
class TimeChart;

/// Memory by type and by scheme, from one stored census to the next.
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
    void present(const std::vector<ops::CensusTotals>& totals);
    static void presentHalf(const Half& half, std::vector<Part> parts, const std::vector<ops::CensusTotals>& totals);

    Session& session_;
    TimeAxis* axis_;
    Half types_;
    Half schemes_;
    StateView* view_;

    ops::LatestTask reading_{this};
};

} // namespace unread::ui
