#pragma once

#include "ops/fleet/status/instance_details.h"
#include "ops/fleet/status/status.h"
#include "ops/health/doctor/doctor.h"
#include "ops/settings/fleet_check.h"

namespace unread::ops::checks {

/// What one instance that is up said, beyond its status.
struct Answers {
    Result<std::chrono::seconds> idleTimeout;
    Result<std::vector<SlowCommand>> slowLog;
    Result<std::string> clusterNodes; ///< Empty unless it is a cluster's primary.
    Result<std::string> savePoints;
};

/// All that the checks look at.
struct Evidence {
    Fleet& fleet;
    const Thresholds& thresholds;
    FleetStatus status;
    std::map<std::string, Answers> answers; ///< By address.
    const Result<std::shared_ptr<const Census>>& census;
    std::stop_token stop;
    FleetCheck settings; ///< With what the census has shown.
    Result<std::vector<DataLoss>> losses;
};

/// What one check has to say.
struct Outcome {
    std::vector<Concern> concerns{};
    std::vector<Phrase> gaps{};
    bool applies = true;
};

/// The instances that gave INFO. Each of the others becomes a gap.
[[nodiscard]] std::vector<const InstanceStatus*> instancesWithInfo(const Evidence& evidence, Outcome& outcome);
/// The census, if there is one. Whatever it missed becomes a gap.
[[nodiscard]] const Census* censusIfAny(const Evidence& evidence, Outcome& outcome);
/// A concern for each mismatch of those kinds, with the census's gaps.
[[nodiscard]] Outcome mismatches(const Evidence& evidence, std::initializer_list<MismatchKind> kinds);

Outcome instanceDown(const Evidence& evidence);
Outcome writesRefused(const Evidence& evidence);
Outcome dataLost(const Evidence& evidence);
Outcome noPersistence(const Evidence& evidence);
Outcome memoryPressure(const Evidence& evidence);
Outcome evicting(const Evidence& evidence);
Outcome evictionPolicy(const Evidence& evidence);
Outcome idleTimeout(const Evidence& evidence);
Outcome mixedVersions(const Evidence& evidence);
Outcome openSlot(const Evidence& evidence);
Outcome shardSkew(const Evidence& evidence);
Outcome abandonedKey(const Evidence& evidence);

Outcome bigSet(const Evidence& evidence);
Outcome overfullFilter(const Evidence& evidence);
Outcome filterGeometry(const Evidence& evidence);
Outcome stuckBadge(const Evidence& evidence);
Outcome noExpiry(const Evidence& evidence);
Outcome misplacedList(const Evidence& evidence);
Outcome damagedList(const Evidence& evidence);
Outcome badCounter(const Evidence& evidence);
Outcome leftoverWriter(const Evidence& evidence);

Outcome settingsMismatch(const Evidence& evidence);
Outcome lostRecord(const Evidence& evidence);
Outcome wrongRing(const Evidence& evidence);
Outcome noLists(const Evidence& evidence);
Outcome unknownType(const Evidence& evidence);
Outcome encodedIds(const Evidence& evidence);

} // namespace unread::ops::checks
