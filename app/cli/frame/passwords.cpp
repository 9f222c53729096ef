#include "cli/frame/passwords.h"

#include "ops/fleet/keyring.h"

#include <QEventLoop>
#include <QFile>

#include <unistd.h>

namespace unread::cli {
namespace {

std::optional<std::string> passwordFromKeyring(const std::string& entry) {
    std::optional<std::string> found;
    QEventLoop loop;
    platform::readKeyring(entry, &loop, [&](std::optional<std::string> password) {
        found = std::move(password);
        loop.quit();
    });
    loop.exec();
    return found;
}

std::string passwordFromTerminal(const std::string& whose, const std::string& otherwise) {
    // Without a terminal getpass would take a line of standard input, which may be a log.
    const bool hasTerminal = QFile("/dev/tty").open(QIODevice::ReadOnly);
    const char* typed = hasTerminal ? getpass(("Password for " + whose + ": ").c_str()) : nullptr;
    if (typed == nullptr) {
        throw Error(ErrorKind::InvalidInput,
                    "there is no terminal to ask for the password for " + whose + "; " + otherwise);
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
            password = passwordFromKeyring(ops::keyringEntry(spec, slot));
        }
        const std::string whose = "the " + std::string(secretSlotNames(slot)) + " of " + printable(spec.displayName());
        const std::string otherwise = std::string(slot == SecretSlot::Servers ? "set UNREAD_PASSWORD, or " : "") +
                                      "name a variable with password_env in the fleet file";
        spec.credentials(slot).password = password ? *password : passwordFromTerminal(whose, otherwise);
    }
}

void supplyPassword(const ops::SavedDatabase& database, ops::Fleet& fleet) {
    if (!database.lacksPassword(fleet)) {
        return;
    }
    const bool kept = database.passwordFrom == ops::SavedDatabase::PasswordFrom::Keyring;
    const auto found = kept ? passwordFromKeyring(database.keyringEntry()) : std::nullopt;
    const std::string otherwise = std::string("set ") + ops::databasePasswordVariable;
    fleet.setDatabasePassword(database.url, found ? *found : passwordFromTerminal("the service's database", otherwise));
}

bool storeInKeyring(const std::string& entry, const std::string& password) {
    QEventLoop loop;
    platform::writeKeyring(entry, password, &loop, [&](bool stored) { loop.exit(stored ? 0 : 1); });
    return loop.exec() == 0;
}

} // namespace unread::cli
