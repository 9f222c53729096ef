#pragma once

#include "ops/health/doctor/doctor.h"
#include "ui/widgets/card.h"

class QGridLayout;

namespace unread::ui {

class StateView;

/// Every check of the doctor, and how it came out.
class CheckList : public Card {
    Q_OBJECT

public:
    CheckList();

    void setDiagnosis(const ops::Diagnosis& diagnosis);

private:
    struct Row {
        IconLabel* sign;
        Label* subject;
        Label* outcome;
    };

    QGridLayout* grid_;
    StateView* view_;
    std::vector<Row> rows_;
};

} // namespace unread::ui
