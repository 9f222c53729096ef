#include "ops/health/doctor/doctor.h"

#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "words/doctor.h"

#include <algorithm>

namespace unread::ops {
namespace {

struct Check {
    std::string_view name;
    words::Wording<0> subject;
    checks::Outcome (*run)(const checks::Evidence&);
};

constexpr std::array allChecks{
    Check{"instance-down", words::instanceDownCheck, checks::instanceDown},
    Check{"writes-refused", words::writesRefusedCheck, checks::writesRefused},
    Check{"data-lost", words::dataLostCheck, checks::dataLost},
    Check{"no-persistence", words::noPersistenceCheck, checks::noPersistence},
    Check{"memory-pressure", words::memoryPressureCheck, checks::memoryPressure},
    Check{"evicting", words::evictingCheck, checks::evicting},
    Check{"eviction-policy", words::evictionPolicyCheck, checks::evictionPolicy},
    Check{"idle-timeout", words::idleTimeoutCheck, checks::idleTimeout},
    Check{"mixed-versions", words::mixedVersionsCheck, checks::mixedVersions},
    Check{"open-slot", words::openSlotCheck, checks::openSlot},
    Check{"shard-skew", words::shardSkewCheck, checks::shardSkew},
    Check{"abandoned-key", words::abandonedKeyCheck, checks::abandonedKey},
    Check{"big-set", words::bigSetCheck, checks::bigSet},
    Check{"overfull-filter", words::overfullFilterCheck, checks::overfullFilter},
    Check{"filter-geometry", words::filterGeometryCheck, checks::filterGeometry},
    Check{"stuck-badge", words::stuckBadgeCheck, checks::stuckBadge},
    Check{"no-expiry", words::noExpiryCheck, checks::noExpiry},
    Check{"misplaced-list", words::misplacedListCheck, checks::misplacedList},
    Check{"damaged-list", words::damagedListCheck, checks::damagedList},
    Check{"bad-counter", words::badCounterCheck, checks::badCounter},
    Check{"leftover-writer", words::leftoverWriterCheck, checks::leftoverWriter},
    Check{"settings-mismatch", words::settingsMismatchCheck, checks::settingsMismatch},
    Check{"lost-record", words::lostRecordCheck, checks::lostRecord},
    Check{"wrong-ring", words::wrongRingCheck, checks::wrongRing},
    Check{"no-lists", words::noListsCheck, checks::noLists},
    Check{"unknown-type", words::unknownTypeCheck, checks::unknownType},
    Check{"encoded-ids", words::encodedIdsCheck, checks::encodedIds},
};

checks::Answers ask(Fleet& fleet, const InstanceStatus& instance) {
    const auto node = [&]() -> redis::Node& { return fleet.instance(instance.address); };
    return {attempt([&] {
                const auto seconds =
                    parseNumber<std::int64_t>(node().call({"CONFIG", "GET", "timeout"}).field("timeout").value_or(""));
                if (!seconds) {
                    throw Error(ErrorKind::Denied, words::timeoutHidden(instance.address));
                }
                return std::chrono::seconds(*seconds);
            }),
            attempt([&] { return readSlowLog(node()); }), attempt([&] {
                const bool owner = instance.role == redis::Role::Primary &&
                                   fleet.keyspace().client(instance.store).mode() == redis::Mode::Cluster;
                return owner ? node().call({"CLUSTER", "NODES"}).text() : std::string();
            }),
            attempt([&] {
                return node().call({"CONFIG", "GET", "save"}).field("save").value_or("");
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
std::vector<DoctorFinding> gapFindings(const std::vector<CheckResult>& results) {
    std::vector<std::pair<std::vector<Phrase>, std::vector<std::string>>> groups;
    for (const CheckResult& result : results) {
        if (const auto same = std::ranges::find(groups, result.gaps, [](const auto& group) { return group.first; });
            same != groups.end()) {
            same->second.push_back(result.name);
        } else if (!result.gaps.empty()) {
            groups.push_back({result.gaps, {result.name}});
        }
    }
    std::vector<DoctorFinding> findings;
    for (const auto& [gaps, names] : groups) {
        findings.push_back(
            {"not-checked", {Severity::Info, words::notCheckedInFull(someOf(names)), gaps, words::checkAgain}});
    }
    return findings;
}

} // namespace

std::vector<const InstanceStatus*> checks::instancesWithInfo(const Evidence& evidence, Outcome& outcome) {
    std::vector<const InstanceStatus*> instances;
    for (const InstanceStatus& instance : evidence.status.instances) {
        if (instance.info) {
            instances.push_back(&instance);
        } else {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->phrase()
                                                       : words::gaveNoInfo(instance.address));
        }
    }
    return instances;
}

const Census* checks::censusIfAny(const Evidence& evidence, Outcome& outcome) {
    if (!evidence.census.ok()) {
        outcome.gaps.emplace_back(evidence.census.error().phrase());
        return nullptr;
    }
    const Census& census = *evidence.census.value();
    for (const Error& failure : census.failures) {
        outcome.gaps.emplace_back(failure.phrase());
    }
    if (census.countersUnscanned) {
        outcome.gaps.emplace_back(words::countersBehindProxy);
    }
    if (census.sampled || census.cancelled) {
        outcome.gaps.push_back(
            (census.cancelled ? words::censusStopped : words::censusSampled)(std::ssize(census.table)));
    }
    return &census;
}

bool Diagnosis::critical() const {
    return !findings.empty() && findings.front().concern.severity == Severity::Critical;
}

Concern Diagnosis::remedied(Concern alert) const {
    const auto found = alert.needsRoom && alert.lists ? reliefs.find(alert.lists->instances.front()) : reliefs.end();
    if (found == reliefs.end()) {
        return alert;
    }
    const auto& relief = found->second;
    alert = relief ? relief->appliedTo(std::move(alert)) : alert;
    alert.needsRoom = false;
    return alert;
}

Diagnosis diagnose(Fleet& fleet, const Result<std::shared_ptr<const Census>>& census, const Thresholds& thresholds,
                   const std::stop_token& stop, std::span<const Alert> alerts, const LossFinder& findLosses) {
    const FleetStatus status = readFullStatus(fleet);
    FleetCheck settings = checkFleet(fleet, Write::Keys);
    settings.add(census.ok() ? census.value()->mismatches : std::vector<Mismatch>());
    const checks::Evidence evidence{
        fleet, thresholds, status, askAll(fleet, status), census, stop, std::move(settings), attempt([&] {
            return findLosses ? findLosses(status) : std::vector<DataLoss>();
        })};
    Diagnosis diagnosis{.time = systemTime()};
    if (census.ok()) {
        diagnosis.censusTime = census.value()->takenAt;
    }
    const auto lookForRoom = [&](const Concern& concern) {
        if (concern.needsRoom && concern.lists && !diagnosis.reliefs.contains(concern.lists->instances.front())) {
            const std::string& instance = concern.lists->instances.front();
            diagnosis.reliefs[instance] =
                census.ok() ? findRelief(*census.value(), fleet.keyspace(), instance) : std::nullopt;
        }
    };
    std::ranges::for_each(alerts, lookForRoom, &Alert::concern);
    for (const Check& check : allChecks) {
        const auto ran = attempt([&] { return check.run(evidence); });
        if (stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::checksCancelled);
        }
        const checks::Outcome outcome = ran.ok() ? ran.value() : checks::Outcome{.gaps = {ran.error().phrase()}};
        const CheckState state = !outcome.concerns.empty() ? CheckState::Found
                                 : !outcome.gaps.empty()   ? CheckState::Incomplete
                                 : outcome.applies         ? CheckState::Passed
                                                           : CheckState::NotApplicable;
        diagnosis.checks.push_back({std::string(check.name), check.subject, state, outcome.gaps});
        for (Concern concern : outcome.concerns) {
            if (concern.fix) {
                concern.fix->reason = std::string(check.name) + ": " + concern.message.english();
            }
            lookForRoom(concern);
            diagnosis.findings.push_back({std::string(check.name), diagnosis.remedied(std::move(concern))});
        }
    }
    std::ranges::move(gapFindings(diagnosis.checks), std::back_inserter(diagnosis.findings));
    std::ranges::stable_sort(diagnosis.findings, std::greater(),
                             [](const DoctorFinding& finding) { return finding.concern.severity; });
    return diagnosis;
}

} // namespace unread::ops
