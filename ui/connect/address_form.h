#pragma once

#include "ui/connect/spec_form.h"

class QPlainTextEdit;

namespace unread::ui {

class LoginForm;

/// The addresses of a group of servers, and how to log in to them.
class AddressForm : public SpecForm {
    Q_OBJECT

public:
    AddressForm(FleetSpec spec, ServerGroup group);

    void store(FleetSpec& spec) const override;
    /// Takes a password that stands in the URLs out of sight, to the login that it is for: this form's, or that of
    /// the sentinels if they are given. With `saved`, a lone word before the `@` counts as one too, unless that fleet
    /// has it as a user or the login has a password.
    void hidePassword(LoginForm* sentinels, const FleetSpec* saved = nullptr);
    void setEndpoints(const std::vector<redis::Endpoint>& endpoints);

Q_SIGNALS:
    void pasted();

private:
    ServerGroup group_;
    QPlainTextEdit* urls_;
    LoginForm* login_;
};

} // namespace unread::ui
