#include "ops/fleet/keyring.h"

#include "words/wording.h"

namespace unread::ops {

std::string keyringEntry(FleetSpec spec, SecretSlot slot) {
    // One set of servers may be saved twice: for an account that watches, and for one that operates.
    const std::string& userInUrl = spec.config.servers.endpoints.at(0).credentials.user;
    return spec.identity() + "/" + std::string(secretSlotNames(slot)) + "/" + userInUrl + "/" +
           spec.credentials(slot).user;
}

void clearKeyring(const FleetSpec& spec) {
    for (const auto& [slot, source] : spec.secrets) {
        if (source.kind == SecretSource::Kind::Keyring) {
            platform::clearKeyring(keyringEntry(spec, slot));
        }
    }
}

Phrase whyNoKeyring() {
    return platform::builtWithKeyring()
               ? WORDING("keyringUnavailable", "The system keyring is not available.")
               : WORDING("builtWithoutKeyring", "This build has no keyring, as it was made without QtKeychain.");
}

} // namespace unread::ops
