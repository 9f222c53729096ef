#pragma once

#include "unread/config.h"

namespace unread {

/// Whose password.
enum class SecretSlot : std::uint8_t { Servers, ServerSentinels, Counters, CounterSentinels };
inline constexpr EnumNames<SecretSlot, 4> secretSlotNames{
    "secret", {"servers", "sentinels", "counter store", "counter store's sentinels"}};

/// Where a password comes from. A fleet file that we write never holds one.
struct SecretSource {
    enum class Kind : std::uint8_t { Keyring, Prompt, Environment };

    Kind kind = Kind::Prompt;
    std::string variable{}; ///< For Environment.

    bool operator==(const SecretSource&) const = default;
};

/// What a fleet file says.
struct FleetSpec {
    std::string name{};
    std::string color{}; ///< `#rrggbb`, or empty for one that the console picks.
    Config config{};
    std::map<SecretSlot, SecretSource> secrets{};
    std::optional<Millis> poolIdle{}; ///< How long the service's pool keeps an idle connection.

    /// The name, or without one the first address.
    [[nodiscard]] std::string displayName() const;
    /// Stays the same while the servers and the key layout do. The journal, history and keyring file things under it.
    [[nodiscard]] std::string identity() const;

    /// Throws InvalidInput for the counter store's slots if there is none.
    redis::Credentials& credentials(SecretSlot slot);
    /// Fills in the passwords that come from the environment. Throws InvalidInput for a variable that is not set.
    void readEnvironmentSecrets();
    /// The slots whose password is still to come from the keyring or a prompt.
    [[nodiscard]] std::vector<SecretSlot> missingSecrets() const;

    bool operator==(const FleetSpec&) const = default;
};

/// A fleet of these servers with every setting at its default.
[[nodiscard]] FleetSpec fleetFromUrls(const std::vector<std::string>& urls);

/// Addresses or URLs as people paste them: one a line, or between commas, semicolons or spaces, with or without
/// quotes and list brackets. An error says which of them is bad.
[[nodiscard]] std::vector<redis::Endpoint> parsePastedUrls(std::string_view text);

} // namespace unread
