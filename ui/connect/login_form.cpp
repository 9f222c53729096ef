#include "ui/connect/login_form.h"

#include "ops/fleet/keyring.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {

LoginForm::LoginForm(FleetSpec spec, SecretSlot slot, const QString& name)
    : slot_(slot), user_(makeLineEdit(name + "User", tr("Optional"))), password_(makeLineEdit(name + "Password")),
      variable_(makeLineEdit(name + "Variable", tr("Its name"))),
      source_(
          makeComboBox(name + "Source", {tr("No password"), tr("Keyring"), tr("Ask each time"), tr("Environment")})) {
    password_->setEchoMode(QLineEdit::Password);
    QWidget* passwordField = field(tr("Password"), password_);
    QWidget* variableField = field(tr("Variable"), variable_);
    setLayout(fieldRow({field(tr("User"), user_), passwordField, variableField, field(tr("Password from"), source_)}));
    source_->setToolTip(tr("A password is never written to the fleet file."));
    variableField->hide();
    connect(source_, &QComboBox::currentIndexChanged, this, [=, this] {
        passwordField->setHidden(source() == Source::Environment);
        variableField->setHidden(source() != Source::Environment);
        if (source() == Source::None || source() == Source::Environment) {
            password_->clear();
        }
    });
    connect(password_, &QLineEdit::textChanged, this, [this](const QString& typed) {
        if (!typed.isEmpty() && (source() == Source::None || source() == Source::Environment)) {
            source_->setCurrentIndex(static_cast<int>(Source::Keyring));
        }
    });

    user_->setText(qs(spec.credentials(slot).user));
    setPassword(spec.credentials(slot).password);
    if (const auto secret = spec.secrets.find(slot); secret != spec.secrets.end()) {
        source_->setCurrentIndex(static_cast<int>(secret->second.kind) + 1);
        givenVariable_ = qs(secret->second.variable);
        variable_->setText(givenVariable_);
        if (source() == Source::Keyring && password_->text().isEmpty()) {
            platform::readKeyring(ops::keyringEntry(spec, slot), this,
                                  [this](const std::optional<std::string>& stored) {
                                      if (stored && source() == Source::Keyring && password_->text().isEmpty()) {
                                          setPassword(*stored);
                                      }
                                  });
        }
    }
}

void LoginForm::store(FleetSpec& spec) const {
    spec.credentials(slot_) = {typedText(user_), password_->text().toStdString()};
    spec.secrets.erase(slot_);
    if (source() == Source::None) {
        return;
    }
    SecretSource secret{static_cast<SecretSource::Kind>(source_->currentIndex() - 1)};
    if (source() == Source::Environment) {
        // This name goes into the file, so a password that was typed here by mistake must not pass.
        const QString variable = variable_->text().trimmed().remove('$');
        if (variable.isEmpty() || (variable != givenVariable_ && qEnvironmentVariableIsEmpty(qPrintable(variable)))) {
            throw badField(variable_, tr("one of that name is not set in the console's environment"));
        }
        secret.variable = variable.toStdString();
    }
    spec.secrets[slot_] = secret;
}

void LoginForm::setPassword(const std::string& password) {
    password_->setText(qs(password));
}

LoginForm::Source LoginForm::source() const {
    return static_cast<Source>(source_->currentIndex());
}

} // namespace unread::ui
