#pragma once

#include "fleetfile/fleet_spec.h"
#include "platform/keyring.h"

namespace unread::ops {

/// The name that a password is filed under.
[[nodiscard]] std::string keyringEntry(FleetSpec spec, SecretSlot slot);

/// Removes every password of that fleet, if the keyring holds any.
void clearKeyring(const FleetSpec& spec);

/// Why the keyring took no password, as a sentence.
[[nodiscard]] Phrase whyNoKeyring();

} // namespace unread::ops
