#pragma once

#include "ui/connect/spec_form.h"

class QButtonGroup;
class QCheckBox;

namespace unread::ui {

/// A fleet's name and colour, and whether it is read-only.
class NameForm : public SpecForm {
    Q_OBJECT

public:
    explicit NameForm(const FleetSpec& spec);

    void store(FleetSpec& spec) const override;
    void makeReadOnly();

private:
    [[nodiscard]] QWidget* makeSwatches(const QString& chosen);

    QLineEdit* name_;
    QButtonGroup* colors_;
    QCheckBox* readOnly_;
};

} // namespace unread::ui
