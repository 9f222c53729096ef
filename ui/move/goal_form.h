#pragma once

#include "ops/operations/move_goal.h"
#include "ui/widgets/card.h"

class QCheckBox;
class QComboBox;

namespace unread::ui {

class AddressForm;

/// What a fleet should become: its scheme, its servers and its key names. It starts as the fleet is.
class GoalForm : public Card {
    Q_OBJECT

public:
    explicit GoalForm(const ops::Fleet& fleet);

    /// Throws InvalidInput, naming the field.
    [[nodiscard]] ops::MoveGoal goal() const;
    /// Puts the cursor on a new line under the addresses.
    void startAnotherAddress();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] std::optional<Scheme> scheme() const;
    void editNetwork();

    FleetSpec servers_;
    QComboBox* scheme_;
    AddressForm* addresses_;
    QCheckBox* ourKeys_;
};

} // namespace unread::ui
