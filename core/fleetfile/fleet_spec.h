#pragma once

#include "unread/servers/shared_settings.h"

#include <set>

namespace unread {

/// Whose password.
enum class SecretSlot : std::uint8_t { Servers, ServerSentinels, Counters, CounterSentinels };
inline constexpr EnumNames<SecretSlot, 4> secretSlotNames{
    "secret", {"servers", "sentinels", "counter store", "counter store's sentinels"}};

/// Whose password, for messages: "servers".
[[nodiscard]] Phrase describe(SecretSlot slot);

/// Where a password comes from. A fleet file that we write never holds one.
struct SecretSource {
    enum class Kind : std::uint8_t { Keyring, Prompt, Environment };

    Kind kind = Kind::Prompt;
    std::string variable{}; ///< For Environment.

    bool operator==(const SecretSource&) const = default;
};

/// Which settings a fleet file has written out. The others may come from the servers.
struct StatedSettings {
    std::set<Setting> settings{};
    std::optional<double> errorRate{}; ///< Kept, since the filter's size follows from it and the cap.

    /// Writing a default out does not make another fleet.
    bool operator==(const StatedSettings& /*other*/) const { return true; }
};

/// What a fleet file says.
struct FleetSpec {
    std::string name{};
    std::string color{}; ///< `#rrggbb`, or empty for one that the console picks.
    Config config{};
    std::map<SecretSlot, SecretSource> secrets{};
    std::optional<Millis> poolIdle{}; ///< How long the service's pool keeps an idle connection.
    StatedSettings stated{};
    std::string id{}; ///< Of a published fleet, once its servers have been asked. No file holds it.

    /// Whether the file writes that setting out, or a program has given it another value than the default.
    [[nodiscard]] bool states(Setting setting) const;

    /// The name, or without one the first address.
    [[nodiscard]] std::string displayName() const;
    /// Stays the same while the servers' addresses and the key layout do. The keyring files passwords under it.
    [[nodiscard]] std::string identity() const;
    /// What the journal, history and rules are filed under: the id, or without one the identity.
    [[nodiscard]] std::string storageKey() const { return id.empty() ? identity() : id; }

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
