#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/health/alerts/thresholds.h"
#include "ops/health/watch/webhook_format.h"
#include "ops/jobs/job.h"

namespace unread::ops {

/// A saved cleanup, and when to start it unasked.
struct CleanupRule {
    bool enabled = false;
    std::optional<double> watermark = 0.90;          ///< When any instance reaches this share of maxmemory.
    std::optional<std::chrono::minutes> timeOfDay{}; ///< After local midnight.
    Millis coolDown = std::chrono::hours(1);         ///< From one start to the next.
    double below = 0.70;
    std::optional<Millis> minIdle{};  ///< Spares lists that had a new id more recently.
    std::vector<std::string> types{}; ///< Empty for all.
    bool repair = false;

    [[nodiscard]] JobSpec job(std::string reason) const;
    /// Throws InvalidInput if it is on and names a type that the fleet lacks, and so would fail when it is needed.
    void requireTypesOf(const Settings& settings) const;
    bool operator==(const CleanupRule&) const = default;
};

/// The service's database, and how it is sampled. An empty `url` means that there is none.
struct SavedDatabase {
    enum class PasswordFrom : std::uint8_t { Keyring, Prompt };

    std::string url{};
    std::string query{};
    std::optional<PasswordFrom> passwordFrom{};
    std::string passwordVariable{};
    Millis auditEvery = std::chrono::minutes(3);
    std::int64_t auditSample = 400;

    [[nodiscard]] std::string keyringEntry() const { return "database/" + url; }
    /// Whether its password is still to come from the keyring or a prompt.
    [[nodiscard]] bool lacksPassword(const Fleet& fleet) const;
    /// With its password. Throws InvalidInput if that cannot be had.
    [[nodiscard]] DatabaseSpec login(const Fleet& fleet) const;
    bool operator==(const SavedDatabase&) const = default;
};
inline constexpr EnumNames<SavedDatabase::PasswordFrom, 2> passwordFromNames{"source", {"keyring", "prompt"}};
/// Stands in for the keyring or a prompt.
inline constexpr const char* databasePasswordVariable = "UNREAD_DATABASE_PASSWORD";

/// What the operator has set for watching one fleet.
struct WatchRules {
    static constexpr int formatVersion = 1;

    Thresholds thresholds{};
    std::string webhook{}; ///< An http or https URL, or empty. Its path is often a secret, so it is never printed.
    CleanupRule cleanup{};
    std::optional<WebhookFormat> webhookFormat{};
    std::string webhookSecret{};
    SavedDatabase database{};

    [[nodiscard]] WebhookTarget webhookTarget() const { return {webhook, webhookFormat, webhookSecret}; }

    /// Throws InvalidInput.
    void validate() const;
    bool operator==(const WatchRules&) const = default;
};

/// Where the console and the command line both keep that fleet's rules.
[[nodiscard]] QString rulesPath(const FleetSpec& fleet);
/// The defaults if there is no such file. Throws InvalidInput, naming the file and the setting.
[[nodiscard]] WatchRules loadRules(const QString& path);
[[nodiscard]] std::string formatRules(const WatchRules& rules);
/// Throws InvalidInput, also over a file that cannot be loaded, or Storage. Only its owner can read the file.
void saveRules(const QString& path, const WatchRules& rules);

/// Reads "03:30". Throws InvalidInput.
[[nodiscard]] std::chrono::minutes parseTimeOfDay(std::string_view text);
[[nodiscard]] std::string formatTimeOfDay(std::chrono::minutes time);

} // namespace unread::ops
