#include "ops/health/doctor/doctor.h"

#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "redis/parallel.h"

#include <algorithm>

namespace unread::ops {
namespace {

struct Check {
    std::string_view name;
    std::string_view subject;
    checks::Outcome (*run)(const checks::Evidence&);
};

constexpr std::array allChecks{
    Check{"instance-down", "Instances that do not answer", checks::instanceDown},
    Check{"writes-refused", "Instances that refuse writes", checks::writesRefused},
    Check{"memory-pressure", "Memory near its limit", checks::memoryPressure},
    Check{"evicting", "Keys lost to eviction", checks::evicting},
    Check{"eviction-policy", "A policy that can evict counts", checks::evictionPolicy},
    Check{"idle-timeout", "Idle connections closed too soon", checks::idleTimeout},
    Check{"mixed-versions", "Different server versions", checks::mixedVersions},
    Check{"open-slot", "Cluster slots left migrating", checks::openSlot},
    Check{"shard-skew", "Far more data on one instance", checks::shardSkew},
    Check{"abandoned-key", "Temporary keys of killed jobs", checks::abandonedKey},
    Check{"big-set", "Sets far beyond the badge's cap", checks::bigSet},
    Check{"overfull-filter", "Filters too full to see new ids", checks::overfullFilter},
    Check{"filter-geometry", "Filters unlike the settings", checks::filterGeometry},
    Check{"stuck-badge", "Ids remembered, count lost", checks::stuckBadge},
    Check{"no-expiry", "Lists that never expire", checks::noExpiry},
    Check{"misplaced-list", "Lists where the ring does not look", checks::misplacedList},
    Check{"damaged-list", "Wrong types and damaged values", checks::damagedList},
    Check{"bad-counter", "Counters below zero", checks::badCounter},
    Check{"leftover-writer", "An old writer still starting sets", checks::leftoverWriter},
    Check{"settings-mismatch", "Settings unlike the service's", checks::settingsMismatch},
    Check{"lost-record", "Shards without the fleet's record", checks::lostRecord},
    Check{"wrong-ring", "Shards or a ring unlike the service's", checks::wrongRing},
    Check{"no-lists", "Lists that the settings do not match", checks::noLists},
    Check{"unknown-type", "Types that the settings lack", checks::unknownType},
    Check{"encoded-ids", "Ids stored in another encoding", checks::encodedIds},
};

checks::Answers ask(Fleet& fleet, const InstanceStatus& instance) {
    const auto node = [&]() -> redis::Node& { return fleet.instance(instance.address); };
    return {attempt([&] {
                const auto seconds =
                    parseNumber<std::int64_t>(node().call({"CONFIG", "GET", "timeout"}).field("timeout").value_or(""));
                if (!seconds) {
                    throw Error(ErrorKind::Denied, instance.address + " does not reveal its timeout setting");
                }
                return std::chrono::seconds(*seconds);
            }),
            attempt([&] { return readSlowLog(node()); }), attempt([&] {
                const bool owner = instance.role == redis::Role::Primary &&
                                   fleet.keyspace().client(instance.store).mode() == redis::Mode::Cluster;
                return owner ? node().call({"CLUSTER", "NODES"}).text() : std::string();
            })};
}

std::map<std::string, checks::Answers> askAll(Fleet& fleet, const FleetStatus& status) {
    std::map<std::string, checks::Answers> answers;
    std::mutex mutex;
    inParallel(status.instances.size(), [&](std::size_t i) {
        if (const InstanceStatus& instance = status.instances[i]; instance.answers()) {
            checks::Answers given = ask(fleet, instance);
            const std::lock_guard lock(mutex);
            answers.emplace(instance.address, std::move(given));
        }
    });
    return answers;
}

/// One finding for each group of checks that had the same gaps.
std::vector<DoctorFinding> admissions(const std::vector<CheckResult>& results) {
    std::map<std::vector<std::string>, std::vector<std::string>> groups;
    for (const CheckResult& result : results) {
        if (!result.gaps.empty()) {
            groups[result.gaps].push_back(result.name);
        }
    }
    std::vector<DoctorFinding> findings;
    for (const auto& [gaps, names] : groups) {
        findings.push_back({"not-checked",
                            {Severity::Info, "Could not run in full: " + someOf(names), gaps,
                             "Such faults may be there unseen. Remove the cause and check again."}});
    }
    return findings;
}

} // namespace

std::vector<const InstanceStatus*> checks::informed(const Evidence& evidence, Outcome& outcome) {
    std::vector<const InstanceStatus*> instances;
    for (const InstanceStatus& instance : evidence.status.instances) {
        if (instance.info) {
            instances.push_back(&instance);
        } else {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->what() : instance.address + " gave no INFO");
        }
    }
    return instances;
}

const Census* checks::scanned(const Evidence& evidence, Outcome& outcome) {
    if (!evidence.census.ok()) {
        outcome.gaps.emplace_back(evidence.census.error().what());
        return nullptr;
    }
    const Census& census = *evidence.census.value();
    for (const Error& failure : census.failures) {
        outcome.gaps.emplace_back(failure.what());
    }
    if (census.countersUnscanned) {
        outcome.gaps.emplace_back(
            "The counter store is behind a proxy, so lists that have only a counter were not seen");
    }
    if (census.sampled || census.cancelled) {
        outcome.gaps.push_back((census.cancelled ? "The census was stopped after " : "The census was a sample of ") +
                               formatCount(std::ssize(census.table), "list"));
    }
    return &census;
}

bool Diagnosis::critical() const {
    return !findings.empty() && findings.front().concern.severity == Severity::Critical;
}

Diagnosis diagnose(Fleet& fleet, const Result<std::shared_ptr<const Census>>& census, const Thresholds& thresholds,
                   const std::stop_token& stop) {
    const FleetStatus status = readFleetStatus(fleet);
    FleetCheck settings = checkFleet(fleet, Write::Keys);
    settings.add(census.ok() ? census.value()->mismatches : std::vector<Mismatch>());
    const checks::Evidence evidence{fleet, thresholds,         status, askAll(fleet, status), census,
                                    stop,  std::move(settings)};
    Diagnosis diagnosis{.time = systemTime()};
    if (census.ok()) {
        diagnosis.censusTime = census.value()->takenAt;
    }
    for (const Check& check : allChecks) {
        const auto ran = attempt([&] { return check.run(evidence); });
        if (stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled, "the checks were cancelled");
        }
        const checks::Outcome outcome = ran.ok() ? ran.value() : checks::Outcome{.gaps = {ran.error().what()}};
        const CheckState state = !outcome.concerns.empty() ? CheckState::Found
                                 : !outcome.gaps.empty()   ? CheckState::Incomplete
                                 : outcome.applies         ? CheckState::Passed
                                                           : CheckState::NotApplicable;
        diagnosis.checks.push_back({std::string(check.name), std::string(check.subject), state, outcome.gaps});
        for (Concern concern : outcome.concerns) {
            if (concern.fix) {
                concern.fix->reason = std::string(check.name) + ": " + concern.message;
            }
            diagnosis.findings.push_back({std::string(check.name), std::move(concern)});
        }
    }
    std::ranges::move(admissions(diagnosis.checks), std::back_inserter(diagnosis.findings));
    std::ranges::stable_sort(diagnosis.findings, std::greater(),
                             [](const DoctorFinding& finding) { return finding.concern.severity; });
    return diagnosis;
}

} // namespace unread::ops
