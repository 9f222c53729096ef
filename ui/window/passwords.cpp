#include "ui/window/passwords.h"

#include "ops/fleet/keyring.h"
#include "ops/operations/connection_check.h"
#include "ui/connect/password_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/text.h"
#include "ui/window/main_window.h"

#include <QStatusBar>
#include <QTimer>

namespace unread::ui {
namespace {

constexpr int keyringNoticeMillis = 15'000;
/// A keyring that takes longer is stuck, or has put up a question of its own.
constexpr Millis usualKeyringTime{1500};

} // namespace

Passwords::Passwords(MainWindow& window) : QObject(&window), window_(window) {
    window.setSecretsStep([this](FleetSpec spec, const Done& done) {
        ++opening_;
        complete(std::move(spec), done);
    });
    connect(&window, &MainWindow::sessionChanged, this, [this](Session* session) {
        ++opening_;
        if (session != nullptr) {
            watchForRefusal(*session);
        }
    });
}

void Passwords::remember(FleetSpec spec) {
    for (const auto& [slot, source] : spec.secrets) {
        const std::string& password = spec.credentials(slot).password;
        if (source.kind != SecretSource::Kind::Keyring || password.empty()) {
            continue;
        }
        inMemory_[ops::keyringEntry(spec, slot)] = password;
        platform::writeKeyring(ops::keyringEntry(spec, slot), password, this, [this](bool stored) {
            if (!stored) {
                window_.statusBar()->showMessage(
                    tr("%1 The password is kept only until the console closes.").arg(qs(ops::whyNoKeyring())),
                    keyringNoticeMillis);
            }
        });
    }
}

void Passwords::forget(const FleetSpec& spec) {
    for (const auto& [slot, source] : spec.secrets) {
        inMemory_.erase(ops::keyringEntry(spec, slot));
    }
    ops::clearKeyring(spec);
}

void Passwords::complete(FleetSpec spec, const Done& done) {
    const auto missing = spec.missingSecrets();
    if (missing.empty()) {
        done(std::move(spec));
        return;
    }
    // Sentinels come after their servers among the slots, but the servers are reached only through them.
    const SecretSlot slot = missing.back();
    const Done goOn = [this, done](FleetSpec filled) { complete(std::move(filled), done); };
    const auto useOrAsk = [=, this, opening = opening_](const std::optional<std::string>& known) {
        if (opening != opening_) {
            return;
        }
        if (!known || known->empty()) {
            ask(spec, slot,
                platform::builtWithKeyring()
                    ? tr("The system keyring is not available, or does not hold this password.")
                    : qs(ops::whyNoKeyring()),
                goOn);
            return;
        }
        FleetSpec filled = spec;
        filled.credentials(slot).password = *known;
        goOn(std::move(filled));
    };
    if (spec.secrets.at(slot).kind == SecretSource::Kind::Prompt) {
        ask(spec, slot, tr("This fleet asks for its password each time. It is kept in memory only."), goOn);
    } else if (const auto known = inMemory_.find(ops::keyringEntry(spec, slot)); known != inMemory_.end()) {
        useOrAsk(known->second);
    } else {
        // The prompt does not wait for a slow keyring, but gives way if that has the password after all.
        auto* patience = new QTimer(this);
        patience->setSingleShot(true);
        patience->callOnTimeout(this, [useOrAsk] { useOrAsk({}); });
        patience->start(usualKeyringTime);
        platform::readKeyring(ops::keyringEntry(spec, slot), this,
                              [=, this, opening = opening_](const std::optional<std::string>& found) {
                                  const bool inTime = patience->isActive();
                                  delete patience;
                                  if (inTime) {
                                      useOrAsk(found);
                                  } else if (found && !found->empty() && opening == opening_ && prompt_ &&
                                             prompt_->isVisible() && promptSlot_ == slot) {
                                      prompt_->reject();
                                      useOrAsk(found);
                                  }
                              });
    }
}

void Passwords::ask(const FleetSpec& spec, SecretSlot slot, const QString& why, const Done& done) {
    auto* dialog = new PasswordDialog(spec, slot, why, &window_);
    prompt_ = dialog;
    promptSlot_ = slot;
    connect(dialog, &PasswordDialog::entered, this, [this, done](const FleetSpec& filled) {
        remember(filled);
        done(filled);
    });
    dialog->open();
}

/// A stored password may be out of date, and a fleet given by its URLs may turn out to need one.
void Passwords::watchForRefusal(Session& session) {
    auto* watch = new QObject(this);
    connect(&session, &QObject::destroyed, watch, &QObject::deleteLater);
    connect(&session.poller(), &ops::StatusPoller::changed, watch, [this, &session, watch] {
        const auto refusals = ops::findPasswordRefusals(session.spec().config, session.status());
        if (refusals.empty()) {
            return;
        }
        session.poller().disconnect(watch);
        const auto& [slot, reason] = *refusals.begin();
        ask(session.given(), slot, sentence(reason),
            [this, file = session.file()](FleetSpec spec) { window_.openFleet(std::move(spec), file); });
    });
}

} // namespace unread::ui
