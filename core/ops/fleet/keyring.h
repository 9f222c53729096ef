#pragma once

#include "fleetfile/fleet_spec.h"

#include <QObject>

#include <functional>

namespace unread::ops {

/// The name that a password is filed under.
[[nodiscard]] std::string keyringEntry(FleetSpec spec, SecretSlot slot);

/// The system keyring, for the main thread. Each call answers once, through the event loop, unless `context` goes
/// first. A keyring that is missing, locked or silent gives an empty answer: ask for the password then.
void readKeyring(const std::string& entry, QObject* context,
                 std::function<void(std::optional<std::string> password)> done);

void writeKeyring(const std::string& entry, const std::string& password, QObject* context,
                  const std::function<void(bool stored)>& done);

void clearKeyring(const std::string& entry);
/// Removes every password of that fleet, if the keyring holds any.
void clearKeyring(const FleetSpec& spec);

} // namespace unread::ops
