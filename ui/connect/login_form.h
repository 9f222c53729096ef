#pragma once

#include "ui/connect/spec_form.h"

class QComboBox;

namespace unread::ui {

/// A user, a password, and where the password is to come from next time.
class LoginForm : public SpecForm {
    Q_OBJECT

public:
    /// `name` starts the object names of its fields.
    LoginForm(FleetSpec spec, SecretSlot slot, const QString& name);

    void store(FleetSpec& spec) const override;
    void setPassword(const std::string& password);
    /// Whether a password is typed, or is to come from somewhere.
    [[nodiscard]] bool hasPassword() const { return source() != Source::None; }

private:
    enum class Source : std::uint8_t { None, Keyring, Prompt, Environment };

    [[nodiscard]] Source source() const;

    SecretSlot slot_;
    QString givenVariable_;
    QLineEdit* user_;
    QLineEdit* password_;
    QLineEdit* variable_;
    QComboBox* source_;
};

} // namespace unread::ui
