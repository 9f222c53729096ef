#pragma once

#include "ops/lists/planner/planner.h"

#include <QWidget>

namespace unread::ui {

class Banner;
class BarChart;
class Card;
class Label;
class LineChart;

/// A plan: the recommendation, each scheme's memory now and as users grow, and the chance of missing a message.
class PlanView : public QWidget {
    Q_OBJECT

public:
    PlanView();

    void setPlan(const ops::Plan& plan);

private:
    void showMemory(const ops::Plan& plan);
    void showGrowth(const ops::Plan& plan);
    void showMisses(const ops::Plan& plan);

    Banner* advice_;
    Banner* saving_;
    BarChart* memory_;
    LineChart* growth_;
    LineChart* misses_;
    Card* memoryCard_;
    Card* growthCard_;
    Card* missesCard_;
    Label* notes_;
};

} // namespace unread::ui
