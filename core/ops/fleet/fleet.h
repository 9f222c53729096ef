#pragma once

#include "fleetfile/server_settings.h"
#include "unread/store.h"

#include <atomic>

namespace unread::ops {

class SnapshotServer;

/// The RDB files that stand in for a fleet's servers.
struct Snapshots {
    static constexpr std::size_t mostExpiredNamed = 10'000;

    std::vector<std::shared_ptr<SnapshotServer>> servers{};
    Timestamp taken{}; ///< The oldest.
    /// The keys that have expired since, and so are missing, by type. Those of no one type count under "".
    std::map<std::string, std::int64_t> expiredByType{};
    std::vector<std::string> expiredKeys{}; ///< The first of them.
    std::int64_t expired = 0;
};

/// How a fleet was described, and what its servers added when it was opened.
struct FleetResolution {
    FleetSpec given{};
    FleetFacts facts{};
    std::map<Setting, SettingOrigin> origins{};
    std::vector<std::string> replicasLeftOut{};
    std::optional<FleetRecord> lastRecord{}; ///< As last seen from this machine, whether or not a server has it now.
    /// Other addresses under which this machine has known its instances, each with the present one.
    std::map<std::string, std::string, std::less<>> formerAddresses{};
    std::shared_ptr<const Snapshots> snapshots{}; ///< Null for real servers.
};

/// An open fleet: what every operation takes. Thread-safe; share it with workers through a shared_ptr.
class Fleet {
public:
    /// Takes the spec as it is, and sends nothing. Programs use openFleet(), which asks the servers first.
    explicit Fleet(FleetSpec spec, Clock clock = systemTime)
        : resolution_{spec}, spec_(std::move(spec)), store_(spec_.config, std::move(clock), Announce::No) {}

    /// For openFleet(), before the fleet is shared. `spec` must have the same configuration.
    void setResolution(FleetResolution resolution, FleetSpec spec) {
        resolution_ = std::move(resolution);
        spec_ = std::move(spec);
    }

    [[nodiscard]] const FleetResolution& resolution() const { return resolution_; }
    [[nodiscard]] const FleetSpec& spec() const { return spec_; }
    [[nodiscard]] const Config& config() const { return spec_.config; }
    [[nodiscard]] const Settings& settings() const { return spec_.config.settings; }
    Store& store() { return store_; }
    Keyspace& keyspace() { return store_.keyspace(); }

    /// From now on, no write is refused because the servers contradict the settings.
    void trustSettings() { trusted_ = true; }
    [[nodiscard]] bool trustsSettings() const { return trusted_; }

    /// The other fleet of a move, if that has been opened from this one.
    [[nodiscard]] std::shared_ptr<Fleet> otherFleet() const {
        const std::lock_guard lock(mutex_);
        return other_;
    }
    void setOtherFleet(std::shared_ptr<Fleet> other) {
        const std::lock_guard lock(mutex_);
        other_.swap(other);
    }

    /// The password of the service's database at that URL, once it has been typed or read from the keyring.
    [[nodiscard]] std::optional<std::string> databasePassword(const std::string& url) const {
        const std::lock_guard lock(mutex_);
        return databaseLogin_.first == url ? std::optional(databaseLogin_.second) : std::nullopt;
    }
    void setDatabasePassword(std::string url, std::string password) {
        const std::lock_guard lock(mutex_);
        databaseLogin_ = {std::move(url), std::move(password)};
    }

    /// The node of either store with that address, replicas included. Throws InvalidInput if there is none.
    redis::Node& instance(std::string_view address);

private:
    FleetResolution resolution_;
    FleetSpec spec_;
    Store store_;
    std::atomic<bool> trusted_ = false;
    mutable std::mutex mutex_;
    std::shared_ptr<Fleet> other_;
    std::pair<std::string, std::string> databaseLogin_;
};

} // namespace unread::ops
