#pragma once

#include "ops/lists/planner/planner.h"
#include "ui/widgets/card.h"

class QComboBox;
class QLineEdit;

namespace unread::ui {

/// What to plan for: lists, typed or as a census counted them; the settings; and the instances.
class PlanForm : public Card {
    Q_OBJECT

public:
    explicit PlanForm(const Config& config);

    /// These fill in what the user has not changed.
    void offerCensus(ops::Workload counted, std::int64_t types);
    void offerCapacity(const ops::Capacity& capacity);

    /// Throws InvalidInput, naming the field.
    [[nodiscard]] ops::PlanRequest request() const;

Q_SIGNALS:
    void changed();

private:
    enum Sizes : std::uint8_t { Even, Skewed, Counted };

    void adapt();

    Config config_;
    std::optional<ops::Workload> counted_;
    std::map<std::string, std::int64_t> limits_;
    bool sizesChosen_ = false;
    QComboBox* sizes_;
    QLineEdit* users_;
    QLineEdit* types_;
    QLineEdit* ids_;
    QLineEdit* growth_;
    QLineEdit* retention_;
    QLineEdit* cap_;
    QLineEdit* errorRate_;
    QLineEdit* instances_;
    QLineEdit* mebibytes_;
    QLineEdit* fill_;
    QLineEdit* imbalance_;
    Label* explanation_;
};

} // namespace unread::ui
