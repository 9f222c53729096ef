#pragma once

#include "ui/connect/spec_form.h"

class QComboBox;

namespace unread::ui {

class Label;

/// How the service counts: scheme, retention, cap and filters.
class SettingsForm : public SpecForm {
    Q_OBJECT

public:
    explicit SettingsForm(const FleetSpec& spec);

    void store(FleetSpec& spec) const override;
    void fillIn(const Settings& settings);

private:
    [[nodiscard]] BloomGeometry geometry() const;
    void explain();

    QComboBox* scheme_;
    QLineEdit* retention_;
    QComboBox* expiry_;
    QLineEdit* cap_;
    QLineEdit* poolIdle_;
    QComboBox* hash_;
    QLineEdit* errorRate_;
    QLineEdit* bits_;
    QLineEdit* hashes_;
    Label* schemeHint_;
    Label* filterHint_;
};

} // namespace unread::ui
