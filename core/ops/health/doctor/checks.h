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
    std::optional<AuditSummary> audit;
};

/// What one check has to say.
struct CheckResult {
    std::vector<Concern> concerns{};
    std::vector<Phrase> gaps{};
    bool applies = true;
};

/// The instances that gave INFO. Each of the others becomes a gap.
[[nodiscard]] std::vector<const InstanceStatus*> instancesWithInfo(const Evidence& evidence, CheckResult& outcome);
/// The census, if there is one. Whatever it missed becomes a gap.
[[nodiscard]] const Census* censusIfAny(const Evidence& evidence, CheckResult& outcome);
/// A concern for each mismatch of those kinds, with the census's gaps.
[[nodiscard]] CheckResult mismatches(const Evidence& evidence, std::initializer_list<MismatchKind> kinds);

CheckResult instanceDown(const Evidence& evidence);
CheckResult writesRefused(const Evidence& evidence);
CheckResult dataLost(const Evidence& evidence);
CheckResult wrongBadges(const Evidence& evidence);
CheckResult noPersistence(const Evidence& evidence);
CheckResult memoryPressure(const Evidence& evidence);
CheckResult evicting(const Evidence& evidence);
CheckResult evictionPolicy(const Evidence& evidence);
CheckResult idleTimeout(const Evidence& evidence);
CheckResult mixedVersions(const Evidence& evidence);
CheckResult openSlot(const Evidence& evidence);
CheckResult shardSkew(const Evidence& evidence);
CheckResult abandonedKey(const Evidence& evidence);

CheckResult bigSet(const Evidence& evidence);
CheckResult overfullFilter(const Evidence& evidence);
CheckResult filterGeometry(const Evidence& evidence);
CheckResult stuckBadge(const Evidence& evidence);
CheckResult noExpiry(const Evidence& evidence);
CheckResult misplacedList(const Evidence& evidence);
CheckResult damagedList(const Evidence& evidence);
CheckResult badCounter(const Evidence& evidence);
CheckResult leftoverWriter(const Evidence& evidence);

CheckResult settingsMismatch(const Evidence& evidence);
CheckResult lostRecord(const Evidence& evidence);
CheckResult wrongRing(const Evidence& evidence);
CheckResult noLists(const Evidence& evidence);
CheckResult unknownType(const Evidence& evidence);
CheckResult encodedIds(const Evidence& evidence);
CheckResult timesIgnored(const Evidence& evidence);

} // namespace unread::ops::checks
