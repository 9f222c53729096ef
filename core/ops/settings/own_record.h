#pragma once

#include "ops/fleet/fleet.h"

// The record of a fleet with exactly these key names and shards. Its servers may also hold another fleet's.
namespace unread::ops {

/// The latest copy, on the servers or on this machine. Throws if there is none, and a shard has not answered.
[[nodiscard]] std::optional<FleetRecord> latestRecord(Fleet& fleet, const FleetFacts& facts);

/// The record to follow `latest`. For a fleet that has none, it has the settings that its file and writers give now.
[[nodiscard]] FleetRecord nextRecord(Fleet& fleet, const FleetFacts& facts, std::optional<FleetRecord> latest);

/// Runs `publish` again if somebody else has published meanwhile, or the connection was cut.
void retryPublishing(const std::function<void()>& publish);

/// Publishes the fleet's record as `change` leaves it, on the shards that answer.
void republish(Fleet& fleet, const std::function<void(FleetRecord&)>& change);

} // namespace unread::ops
