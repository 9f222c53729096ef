#pragma once

#include "ops/fleet/fleet.h"
#include "ops/health/watch/rules.h"

namespace unread::cli {

struct PasswordOptions {
    bool ask = false;      ///< Ask for the servers' password, wherever else it might come from.
    bool fromUrls = false; ///< There is no fleet file to say whether the servers have one.
};

/// Fills in every password from the environment, the keyring or the terminal, as the spec says. `UNREAD_PASSWORD`
/// stands in for the servers' keyring entry or prompt. Throws InvalidInput if one cannot be had.
void supplyPasswords(FleetSpec& spec, PasswordOptions options);

/// Gives the fleet the saved database's password from the keyring or the terminal, if it lacks one. Throws likewise.
void supplyPassword(const ops::SavedDatabase& database, ops::Fleet& fleet);
/// Whether the keyring has taken it.
[[nodiscard]] bool storeInKeyring(const std::string& entry, const std::string& password);

} // namespace unread::cli
