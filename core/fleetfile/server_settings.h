#pragma once

#include "fleetfile/fleet_spec.h"
#include "unread/servers/fleet_record.h"

namespace unread {

/// Where a setting's value comes from, in the order in which they are tried.
enum class SettingOrigin : std::uint8_t { File, Record, Writers, Default };
inline constexpr EnumNames<SettingOrigin, 4> settingOriginNames{"origin", {"file", "record", "writers", "default"}};

struct ResolvedSpec {
    FleetSpec spec{};
    std::map<Setting, SettingOrigin> origins{};
};

/// Fills in what `given` does not state: from the fleet's record, or else from its writers if they all agree.
[[nodiscard]] ResolvedSpec resolveSettings(FleetSpec given, const FleetFacts& facts);

/// The spec without the addresses that `facts` show to be replicas of others in it.
[[nodiscard]] FleetSpec withoutReplicas(FleetSpec given, const FleetFacts& facts);

/// Whether it is a writer of the lists that those settings describe. Another fleet may share the servers.
[[nodiscard]] bool writesTo(const SharedSettings& ours, const FleetFacts& facts, const Announcement& writer);
/// The live writers of the lists that `config` describes.
[[nodiscard]] std::vector<Announcement> writersOf(const Config& config, const FleetFacts& facts);

/// For a service: asks the servers, and does both of the above. Throws if no server answers, or if the fleet's record
/// may have been evicted and `given` leaves open a setting on which badges depend.
[[nodiscard]] FleetSpec withServerSettings(FleetSpec given);

} // namespace unread
