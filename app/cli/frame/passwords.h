#pragma once

#include "fleetfile/fleet_spec.h"

namespace unread::cli {

struct PasswordOptions {
    bool ask = false;      ///< Ask for the servers' password, wherever else it might come from.
    bool fromUrls = false; ///< There is no fleet file to say whether the servers have one.
};

/// Fills in every password from the environment, the keyring or the terminal, as the spec says. `UNREAD_PASSWORD`
/// stands in for the servers' keyring entry or prompt. Throws InvalidInput if one cannot be had.
void supplyPasswords(FleetSpec& spec, PasswordOptions options);

} // namespace unread::cli
