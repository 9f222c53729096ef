#pragma once

#include "fleetfile/fleet_spec.h"

#include <QString>

namespace unread::ops {

struct SavedFleet {
    QString path;
    Result<FleetSpec> spec; ///< Without passwords.
};

/// The fleet files in the `fleets` folder of configFolder(), by name.
[[nodiscard]] std::vector<SavedFleet> savedFleets();

/// Whether the file is one of those. It does not ask the disk.
[[nodiscard]] bool isSavedFleet(const QString& path);

/// A path in that folder for a new fleet of that name. It names no existing file.
[[nodiscard]] QString newFleetPath(std::string_view name);

/// Writes the fleet file, without passwords. Throws InvalidInput for a spec that is not valid, or Storage.
void saveFleet(const FleetSpec& spec, const QString& path);

/// Deletes a fleet file. Throws Storage.
void removeFleet(const QString& path);

/// Whether the settings say that the group's URLs are those of sentinels.
[[nodiscard]] bool namesSentinels(const redis::ServerOptions& group);

/// Makes that the slot's password, in place of any inside the URLs that it is for.
void setPassword(FleetSpec& spec, SecretSlot slot, const std::string& password);

/// Moves a password that was pasted inside URLs to the group's credentials, where a SecretSource can stand for it.
/// Throws InvalidInput if the URLs of one group have different passwords.
void liftPasswords(FleetSpec& spec);

/// Takes the lone word in `redis://WORD@host` for the password, as redis-cli does, unless `saved` has it as a user.
void takeLoneWordsAsPasswords(redis::ServerOptions& group, const redis::ServerOptions& saved);

} // namespace unread::ops
