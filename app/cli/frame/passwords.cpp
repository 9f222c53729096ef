#include "cli/frame/passwords.h"

#include "ops/fleet/keyring.h"

#include <QEventLoop>
#include <QFile>

#include <unistd.h>

namespace unread::cli {
namespace {

std::optional<std::string> passwordFromKeyring(const FleetSpec& spec, SecretSlot slot) {
    std::optional<std::string> found;
    QEventLoop loop;
    ops::readKeyring(spec, slot, &loop, [&](std::optional<std::string> password) {
        found = std::move(password);
        loop.quit();
    });
    loop.exec();
    return found;
}

std::string passwordFromTerminal(const FleetSpec& spec, SecretSlot slot) {
    const std::string whose = "the " + std::string(secretSlotNames(slot)) + " of " + printable(spec.displayName());
    // Without a terminal getpass would take a line of standard input, which may be a log.
    const bool hasTerminal = QFile("/dev/tty").open(QIODevice::ReadOnly);
    const char* typed = hasTerminal ? getpass(("Password for " + whose + ": ").c_str()) : nullptr;
    if (typed == nullptr) {
        throw Error(ErrorKind::InvalidInput,
                    "there is no terminal to ask for the password for " + whose +
                        (slot == SecretSlot::Servers ? "; set UNREAD_PASSWORD, or name" : "; name") +
                        " a variable with password_env in the fleet file");
    }
    return typed;
}

} // namespace

void supplyPasswords(FleetSpec& spec, PasswordOptions options) {
    const std::string standIn = options.ask ? "" : qgetenv("UNREAD_PASSWORD").toStdString();
    if (options.ask || (options.fromUrls && !standIn.empty())) {
        spec.secrets[SecretSlot::Servers] = {SecretSource::Kind::Prompt};
    }
    spec.readEnvironmentSecrets();
    for (const SecretSlot slot : spec.missingSecrets()) {
        std::optional<std::string> password;
        if (slot == SecretSlot::Servers && !standIn.empty()) {
            password = standIn;
        } else if (spec.secrets.at(slot).kind == SecretSource::Kind::Keyring) {
            password = passwordFromKeyring(spec, slot);
        }
        spec.credentials(slot).password = password ? *password : passwordFromTerminal(spec, slot);
    }
}

} // namespace unread::cli
